// In a file of its own, which the linker leaves out if the program has these.
#include <stdlib.h>

#include <new>

void* operator new(size_t size) {
  void* memory = malloc(size + !size);
  if (memory == nullptr) std::__libcpp_verbose_abort("out of memory\n");
  return memory;
}

void operator delete(void* memory) noexcept { free(memory); }
