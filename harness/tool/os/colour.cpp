#include "os/colour.hpp"

#include <samestep/status.hpp>
#include <samestep/text.hpp>

#include "os/host.hpp"
#include "os/platform.hpp"

namespace samestep::tool {
namespace {

/// Empty for any other word.
std::string_view colour_of(std::string_view word) {
  constexpr std::string_view red = "\x1b[1;31m";
  constexpr std::string_view green = "\x1b[1;32m";
  constexpr std::string_view yellow = "\x1b[1;33m";
  if (word == "PASS" || word == "BLESSED") return green;
  if (word == "FAIL" || word == "error:") return red;
  if (word == "NOTE") return yellow;
  const std::string name = ascii_lower(word);
  const std::optional<Status> status = name == word ? std::nullopt : parse_status(name);
  if (!status) return {};
  return exit_code_of(*status) == ExitCode::conforms ? yellow : red;
}

}  // namespace

bool takes_escape_codes(int descriptor) {
  return terminal_columns(descriptor) != 0 && environment_variable("NO_COLOR").value_or("").empty();
}

std::string coloured(std::string_view text) {
  std::string painted;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    const std::string_view word = line.substr(0, line.find(' '));
    const std::string_view colour = colour_of(word);
    painted += concat({colour, word, colour.empty() ? "" : "\x1b[0m", line.substr(word.size())});
    text.remove_prefix(line.size());
  }
  return painted;
}

}  // namespace samestep::tool
