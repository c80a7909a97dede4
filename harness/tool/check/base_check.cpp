#include "check/base_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <samestep/text.hpp>

#include "check/continuity.hpp"
#include "suite/golden_file.hpp"
#include "util/glob.hpp"
#include "util/words.hpp"

namespace samestep::tool {
namespace {

/// Those that are still in use. The check itself holds the code to them.
std::set<std::uint64_t> standing_goldens(const Suite& suite) {
  std::set<std::uint64_t> digests;
  for (const std::string& name : suite.names()) {
    const Expected<GoldenSummary> golden = summarise(suite.location(name).golden_path());
    if (golden) digests.insert(golden->digest);
  }
  return digests;
}

void check_suite_against_base(const Matrix& matrix, const Suite& suite, const std::string& base,
                              Messages& messages) {
  const ContinuityCheck check(matrix, suite, base);
  const std::vector<Continuity> continuities = check.run({}, standing_goldens(suite));
  std::map<Continuity::Verdict, std::size_t> counts;
  for (const Continuity& found : continuities) {
    ++counts[found.verdict];
    if (found.verdict != Continuity::Verdict::broken) continue;
    messages.problems.push_back(
        {found.exit_code, concat({suite.simulation, "/", printable(found.previous.script), ": ",
                                  found.detail, "."})});
  }

  const std::size_t committed = check.history().committed_goldens().size();
  std::string note = fmt::format("{} has {} at commit {}", suite.simulation,
                                 counted(committed, "golden"), check.history().base_commit());
  if (committed != 0) {
    note += fmt::format(": {} unchanged, {} of a lower version, {} replayed and still matching",
                        committed - continuities.size(), counts[Continuity::Verdict::superseded],
                        counts[Continuity::Verdict::holds]);
  }
  messages.notes.push_back(note);
  for (const auto& [simulation, goldens] : check.history().simulations_gone()) {
    const std::string gone = fmt::format(
        "the simulation {} has {} at commit {}, and is gone. Its behaviour is no longer checked",
        simulation, counted(goldens, "golden"), check.history().base_commit());
    if (!matrix.suites().contains(simulation) && std::ranges::count(messages.notes, gone) == 0)
      messages.notes.push_back(gone);
  }
}

}  // namespace

void check_against_base(const Matrix& matrix, const std::string& base, Messages& messages) {
  for (const auto& [simulation, suite] : matrix.suites()) {
    if (is_selected(matrix.options().filter.simulations, simulation)) {
      check_suite_against_base(matrix, suite, base, messages);
    }
  }
}

}  // namespace samestep::tool
