#include "render/hunt_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <samestep/text.hpp>

#include "util/words.hpp"

namespace samestep::tool {
namespace {

std::string matches_text(std::uint64_t count) {
  return fmt::format("{} {}", count, count == 1 ? "match" : "matches");
}

std::string tally_line(const HuntTally& tally) {
  std::string line = fmt::format("{}: {}, {} on {}", tally.simulation, matches_text(tally.matches),
                                 counted(tally.frames, "frame"), fmt::join(tally.presets, ", "));
  line += tally.trials_on.empty() ? "; no trials"
                                  : fmt::format("; trials on {}", fmt::join(tally.trials_on, ", "));
  if (tally.refused != 0) line += fmt::format("; {} refused", tally.refused);
  if (tally.unexamined != 0)
    line += fmt::format("; {} more failed, and were not examined", tally.unexamined);
  if (tally.cleared != 0)
    line += fmt::format("; {} failed a trial only in a shared process", tally.cleared);
  return printable(line) + '\n';
}

Json tally_json(const HuntTally& tally) {
  return {{"simulation", tally.simulation},
          {"presets", tally.presets},
          {"trials_on", tally.trials_on},
          {"matches", decimal(tally.matches)},
          {"frames", decimal(tally.frames)},
          {"refused", decimal(tally.refused)},
          {"unexamined", decimal(tally.unexamined)},
          {"cleared", decimal(tally.cleared)}};
}

Json finding_json(const HuntFinding& finding) {
  return {{"simulation", finding.simulation},
          {"script", finding.script},
          {"file", utf8(finding.file)},
          {"frames", finding.frames},
          {"commands", finding.commands},
          {"match", decimal(finding.match)},
          {"duplicates", decimal(finding.duplicates)},
          {"minimal", finding.is_minimal},
          {"explain", finding.explain},
          {"adopt", finding.adopt}};
}

}  // namespace

std::string hunt_lines(const HuntOutcome& hunt, const Result& result) {
  constexpr std::size_t most_commands_shown = 10;
  constexpr std::size_t longest_command_shown = 100;
  for (const HuntFinding& finding : hunt.findings) {
    if (finding.simulation != result.simulation || finding.script != result.script) continue;
    std::string text =
        fmt::format("  saved  {}: {} in {}{}\n", shown(finding.file),
                    counted(finding.commands.size(), "command"), counted(finding.frames, "frame"),
                    finding.is_minimal ? "" : ", and it may shrink further");
    for (std::size_t i = 0; i < std::min(finding.commands.size(), most_commands_shown); ++i) {
      text += fmt::format("         {}\n", finding.commands[i].substr(0, longest_command_shown));
    }
    return text + fmt::format("  from   match {}{}\n  why    {}\n  adopt  {}\n", finding.match,
                              finding.duplicates == 0
                                  ? ""
                                  : fmt::format(", and {} more like it", finding.duplicates),
                              finding.explain, finding.adopt);
  }
  return {};
}

std::string hunt_summary(const HuntOutcome& hunt, bool passes) {
  if (hunt.tallies.empty()) return "FAIL  nothing was hunted\n";
  std::string text;
  for (const HuntTally& tally : hunt.tallies) text += tally_line(tally);
  return text + fmt::format("{}  {} with --seed {}\n", passes ? "PASS" : "FAIL",
                            counted(hunt.findings.size(), "finding"), hunt.seed);
}

Json hunt_json(const HuntOutcome& hunt) {
  return {{"seed", decimal(hunt.seed)},
          {"simulations", to_json_array(hunt.tallies, tally_json)},
          {"findings", to_json_array(hunt.findings, finding_json)}};
}

}  // namespace samestep::tool
