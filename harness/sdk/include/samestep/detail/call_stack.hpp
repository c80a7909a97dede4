// Places in the code, in a form that outlasts the process.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace samestep::detail {

struct CodeAddress {
  std::string file;
  std::uint64_t offset = 0;

  template <class V>
  void describe(V& v) {
    v("file", file);
    v("offset", offset);
  }
};

/// The innermost call first.
using CallStack = std::vector<CodeAddress>;

/// How many lines of a call stack a report shows.
inline constexpr std::size_t shown_calls = 3;

}  // namespace samestep::detail
