#include "util/glob.hpp"

#include <algorithm>
#include <cstddef>

namespace samestep::tool {

bool is_glob(std::string_view pattern) {
  return pattern.find_first_of("*?") != std::string_view::npos;
}

bool is_selected(const std::vector<std::string>& patterns, std::string_view name) {
  return patterns.empty() || std::ranges::any_of(patterns, [&](const std::string& pattern) {
           return glob_matches(pattern, name);
         });
}

}  // namespace samestep::tool
