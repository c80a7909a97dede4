#pragma once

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

  void observe(const char* what, unsigned long long outcome) const {
    samestep_observe(what, file_, line_, function_, outcome);
  }

 private:
  const char* file_ = "";
  int line_ = 0;
  const char* function_ = "";
};

inline void fold(unsigned long long& digest, unsigned long long value) {
  digest = (digest + value + 1) * 0x100000001b3U;
}

}  // namespace samestep_instruments

#define SAMESTEP_HERE ::samestep_instruments::Site site = ::samestep_instruments::Site::here()

// Declares an algorithm again, for pointers and for class templates. Both are more specialised than
// the library's own, so a call takes them. A macro named `sort` would break the standard headers.
#define SAMESTEP_OVERLOAD(declare) \
  declare(T*, class T) declare(SAMESTEP_WRAPPED, template <class...> class Wrapper, class... Parts)
#define SAMESTEP_WRAPPED Wrapper<Parts...>
