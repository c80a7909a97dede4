#pragma once

#include <algorithm>
#include <cstring>
#include <numeric>
#include <vector>

#include "instruments.h"

namespace samestep_instruments {

/// As a default argument, it is the place of the call.
class Site {
 public:
  static constexpr Site here(const char* file = __builtin_FILE(), int line = __builtin_LINE(),
                             const char* function = __builtin_FUNCTION()) {
    Site site;
    site.file_ = file;
    site.line_ = line;
    site.function_ = function;
    return site;
  }

  [[nodiscard]] bool substitutes(const char* what) const {
    return samestep_substitutes(what, file_, line_) != 0;
  }

  void observe(const char* what, unsigned long long question, unsigned long long outcome) const {
    samestep_observe(what, file_, line_, function_, question, outcome);
  }

 private:
  const char* file_ = "";
  int line_ = 0;
  const char* function_ = "";
};

inline void fold(unsigned long long& digest, unsigned long long value) {
  digest = (digest + value + 1) * 0x9e3779b97f4a7c15U;
  digest ^= digest >> 32U;
}

inline unsigned long long bits_of(double value) {
  unsigned long long bits = 0;
  std::memcpy(&bits, &value, sizeof(bits));
  return bits;
}

/// All that a sort can know of `count` items: each one's rank, and which are tied.
template <class IsLess>
unsigned long long digest_of_ranks(std::size_t count, IsLess is_less) {
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::stable_sort(order.begin(), order.end(), is_less);
  unsigned long long digest = 0;
  for (std::size_t i = 0; i < count; ++i) {
    fold(digest, order[i] * 2 + (i != 0 && is_less(order[i - 1], order[i]) ? 1 : 0));
  }
  return digest;
}

}  // namespace samestep_instruments

#define SAMESTEP_HERE ::samestep_instruments::Site site = ::samestep_instruments::Site::here()

// Declares an algorithm again, for pointers and for class templates. Both are more specialised than
// the library's own, so a call takes them. A macro named `sort` would break the standard headers.
#define SAMESTEP_OVERLOAD(declare) \
  declare(T*, class T) declare(SAMESTEP_WRAPPED, template <class...> class Wrapper, class... Parts)
#define SAMESTEP_WRAPPED Wrapper<Parts...>
