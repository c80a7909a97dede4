// The parts of libc++ that are not in its headers.
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <algorithm>
#include <memory>
#include <new>
#include <string>
#include <unordered_map>

// As the standard has it, these end up in the forms that a program may replace.
void* operator new(size_t size, const std::nothrow_t&) noexcept { return operator new(size); }
void* operator new[](size_t size, const std::nothrow_t&) noexcept { return operator new(size); }
void* operator new[](size_t size) { return operator new(size); }
void operator delete[](void* memory) noexcept { operator delete(memory); }
void operator delete(void* memory, size_t) noexcept { operator delete(memory); }
void operator delete[](void* memory, size_t) noexcept { operator delete(memory); }

void* operator new[](size_t size, std::align_val_t to) { return operator new(size, to); }
void operator delete[](void* memory, std::align_val_t to) noexcept { operator delete(memory, to); }
void operator delete(void* memory, size_t, std::align_val_t to) noexcept {
  operator delete(memory, to);
}
void operator delete[](void* memory, size_t, std::align_val_t to) noexcept {
  operator delete(memory, to);
}

namespace std {

const nothrow_t nothrow{};

void __throw_bad_alloc() { __libcpp_verbose_abort("out of memory\n"); }
void terminate() noexcept { __libcpp_verbose_abort("std::terminate was called\n"); }

inline namespace __1 {

void __libcpp_verbose_abort(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
  abort();
}

size_t __next_prime(size_t least) {
  if (least == 0) return 0;
  for (size_t candidate = max<size_t>(least, 2);; ++candidate) {
    size_t divisor = 2;
    while (divisor * divisor <= candidate && candidate % divisor != 0) ++divisor;
    if (divisor * divisor > candidate) return candidate;
  }
}

__shared_count::~__shared_count() = default;
__shared_weak_count::~__shared_weak_count() = default;

void __shared_weak_count::__release_weak() noexcept {
  if (__shared_weak_owners_-- == 0) __on_zero_shared_weak();
}

__shared_weak_count* __shared_weak_count::lock() noexcept {
  if (__shared_owners_ == -1) return nullptr;
  ++__shared_owners_;
  return this;
}

const void* __shared_weak_count::__get_deleter(const type_info&) const noexcept { return nullptr; }

// Given a lambda, `sort` uses the algorithm in its header, and does not come back here.
template <class Compare, class Iterator>
void __sort(Iterator first, Iterator last, Compare) {
  sort(first, last, [](const auto& a, const auto& b) { return a < b; });
}

#define SAMESTEP_SORT(Type) template void __sort<__less<Type>&, Type*>(Type*, Type*, __less<Type>&);
SAMESTEP_SORT(char)
SAMESTEP_SORT(wchar_t)
SAMESTEP_SORT(signed char)
SAMESTEP_SORT(unsigned char)
SAMESTEP_SORT(short)
SAMESTEP_SORT(unsigned short)
SAMESTEP_SORT(int)
SAMESTEP_SORT(unsigned)
SAMESTEP_SORT(long)
SAMESTEP_SORT(unsigned long)
SAMESTEP_SORT(long long)
SAMESTEP_SORT(unsigned long long)
SAMESTEP_SORT(float)
SAMESTEP_SORT(double)
SAMESTEP_SORT(long double)

template class basic_string<char>;
template string operator+ <char, char_traits<char>, allocator<char>>(const char*, const string&);

}  // namespace __1
}  // namespace std
