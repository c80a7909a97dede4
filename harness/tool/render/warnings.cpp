#include "render/warnings.hpp"

#include <fmt/format.h>

#include <samestep/text.hpp>

namespace samestep::tool {
namespace {

Warning warning_of(const UndescribedMember& forgotten) {
  const std::string member = printable(forgotten.member);
  Warning warning{fmt::format("UNDESCRIBED  {}::{} changes in {}/{}, and is in no hash\n",
                              printable(forgotten.type), member, printable(forgotten.simulation),
                              printable(forgotten.script)),
                  std::nullopt};
  if (!forgotten.place.file.empty()) {
    warning.place = forgotten.place;
    warning.text += concat({"  ", printable(location_text(forgotten.place)), "\n"});
  }
  warning.text += concat({"  fix    describe it, or leave it out on purpose with ",
                          printable(forgotten.ignoring_code), "\n"});
  return warning;
}

}  // namespace

std::vector<Warning> warnings_of_reads(const MatrixResults& report) {
  std::vector<Warning> warnings;
  std::set<std::string> known;
  for (const CellResult& result : report.results) {
    for (const UnvariedRead& read : result.unvaried_reads) {
      if (!known.insert(concat({result.simulation, "\n", read.name, "\n", read.reason})).second)
        continue;
      const std::string who =
          concat({result.simulation, "/", result.script, " on ", result.preset});
      warnings.push_back(
          {unvaried_read_text(read, result.simulation, who),
           read.locations.empty() ? std::nullopt : std::optional(read.locations.front()),
           read.is_allowed});
    }
  }
  return warnings;
}

std::vector<Warning> warnings_of(const MatrixResults& report) {
  std::vector<Warning> warnings = warnings_of_reads(report);
  for (const UndescribedMember& member : report.undescribed) warnings.push_back(warning_of(member));
  return warnings;
}

}  // namespace samestep::tool
