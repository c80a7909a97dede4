// In a file of its own, which the linker leaves out if the program has these.
#include <malloc.h>

#include <new>

void* operator new(size_t size, std::align_val_t alignment) {
  void* memory = _aligned_malloc(size + !size, static_cast<size_t>(alignment));
  if (memory == nullptr) std::__libcpp_verbose_abort("out of memory\n");
  return memory;
}

void operator delete(void* memory, std::align_val_t) noexcept { _aligned_free(memory); }
