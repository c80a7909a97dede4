// What qsort.h and rand.h declare.
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "site.hpp"

namespace {

using Comparison = int (*)(const void*, const void*);

std::uint32_t portable_random_state = 1;

/// An item that knows how to be compared, since `qsort` passes nothing else along.
struct Handle {
  const char* item;
  Comparison compare;
  bool breaks_ties;
};

int compare_handles(const void* left, const void* right) {
  const Handle& a = *static_cast<const Handle*>(left);
  const Handle& b = *static_cast<const Handle*>(right);
  const int order = a.compare(a.item, b.item);
  if (order != 0 || !a.breaks_ties || a.item == b.item) return order;
  return a.item < b.item ? -1 : 1;
}

}  // namespace

extern "C" void samestep_qsort(const char* file, int line, const char* function, void* items,
                               std::size_t count, std::size_t size, Comparison compare) {
  if (count == 0) return;
  char* const first = static_cast<char*>(items);
  const bool substitutes = samestep_substitutes("qsort", file, line) != 0;
  std::vector<Handle> handles(count);
  for (std::size_t i = 0; i < count; ++i) handles[i] = {first + i * size, compare, substitutes};
  std::qsort(handles.data(), count, sizeof(Handle), compare_handles);

  std::vector<char> sorted;
  unsigned long long digest = 0;
  for (const Handle& handle : handles) {
    sorted.insert(sorted.end(), handle.item, handle.item + size);
    samestep_instruments::fold(digest, static_cast<std::size_t>(handle.item - first) / size);
  }
  if (!substitutes && samestep_is_watching() != 0) {
    const auto is_less = [&](std::size_t a, std::size_t b) {
      return compare(first + a * size, first + b * size) < 0;
    };
    samestep_observe("qsort", file, line, function,
                     samestep_instruments::digest_of_ranks(count, is_less), digest);
  }
  std::memcpy(first, sorted.data(), sorted.size());
}

extern "C" int samestep_rand() {
  samestep_called_from("rand", SAMESTEP_CALLER);
  portable_random_state = portable_random_state * 747796405U + 2891336453U;
  return static_cast<int>(portable_random_state >> 17U);
}

extern "C" void samestep_srand(unsigned seed) { portable_random_state = seed; }
