#include <samestep/text.hpp>

namespace samestep {

bool glob_matches(std::string_view pattern, std::string_view name) {
  std::size_t in_pattern = 0;
  std::size_t after_star = std::string_view::npos;
  std::size_t star_took_up_to = 0;
  for (std::size_t in_name = 0; in_name < name.size();) {
    const char wanted = in_pattern < pattern.size() ? pattern[in_pattern] : '\0';
    if (wanted == '*') {
      after_star = ++in_pattern;
      star_took_up_to = in_name;
    } else if (in_pattern < pattern.size() && (wanted == '?' || wanted == name[in_name])) {
      ++in_pattern;
      ++in_name;
    } else if (after_star != std::string_view::npos) {
      in_pattern = after_star;
      in_name = ++star_took_up_to;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', in_pattern) == std::string_view::npos;
}

}  // namespace samestep
