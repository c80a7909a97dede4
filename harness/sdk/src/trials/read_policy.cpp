#include "read_policy.hpp"

#include <samestep/line_reader.hpp>
#include <samestep/text.hpp>

namespace samestep::detail {

Expected<ReadPolicy> ReadPolicy::read(Files& files, const std::string& path,
                                      std::string_view simulation) {
  ReadPolicy policy;
  if (path.empty()) return policy;
  Expected<LineReader> lines = LineReader::open(files, path);
  if (!lines) return lines.error();
  if (std::optional<Error> error = lines->read_signature("samestep-reads"))
    return std::move(*error);
  while (const std::optional<std::string_view> line = lines->next()) {
    if (line->empty()) continue;
    std::string_view rest = *line;
    const std::string_view key = take_until(rest, '\t');
    const std::string_view simulations = take_until(rest, '\t');
    const std::string_view name = take_until(rest, '\t');
    if (*line == "forbid-unvaried") {
      policy.forbids_unvaried_reads = true;
    } else if (key != "allow" || rest.empty()) {
      return lines->unexpected(
          line,
          "`forbid-unvaried`; or `allow`, a simulation, a name and a reason, with tabs between");
    } else if (glob_matches(simulations, simulation)) {
      policy.allowances.push_back({std::string(name), std::string(rest)});
    }
  }
  return policy;
}

}  // namespace samestep::detail
