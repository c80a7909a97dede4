#include "support/marked_lines.hpp"

#include <samestep/text.hpp>

#include "util/files.hpp"

namespace samestep::testing {

std::vector<MarkedLine> marked_lines_in(const fs::path& folder) {
  std::vector<MarkedLine> marked;
  for (const fs::directory_entry& file : fs::directory_iterator(folder)) {
    if (file.path().extension() != ".c" && file.path().extension() != ".cpp") continue;
    const std::string text = tool::read_text(file.path()).value();
    std::uint32_t number = 1;
    for (std::string_view rest = text; !rest.empty(); ++number) {
      const std::string_view line = take_until(rest, '\n');
      const std::size_t comment = line.find("  // ");
      if (comment == std::string_view::npos || line.find_first_not_of(' ') > comment) continue;
      marked.push_back({concat({file.path().filename().string(), ":", decimal(number)}),
                        std::string(line.substr(comment + 5))});
    }
  }
  return marked;
}

}  // namespace samestep::testing
