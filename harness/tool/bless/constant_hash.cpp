#include "bless/constant_hash.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <samestep/hasher.hpp>
#include <samestep/text.hpp>
#include <set>

namespace samestep::tool {
namespace {

bool is_allowed(const Matrix& matrix, const Suite& suite) {
  return std::ranges::any_of(matrix.builds(), [&](const PresetBuild& build) {
    return build.manifest && build.manifest->constant_hashes.contains(suite.simulation);
  });
}

/// Among the goldens that this run leaves as they are.
bool has_changing_golden(const Suite& suite, const Proposal& proposal) {
  std::set<std::string> others = suite.names();
  for (const Candidate& candidate : proposal.candidates) others.erase(candidate.location.name);
  const std::uint32_t version = proposal.candidates.front().golden.header.version;
  return std::ranges::any_of(others, [&](const std::string& name) {
    const Expected<GoldenSummary> golden = summarise(suite.location(name).golden_path());
    return golden && golden->header.version == version && !golden->only_hash &&
           suite.script_digest(name);
  });
}

}  // namespace

void refuse_constant_hash(const Matrix& matrix, const Suite& suite, const Proposal& proposal,
                          Messages& messages) {
  const std::vector<Candidate>& candidates = proposal.candidates;
  if (candidates.empty() || is_allowed(matrix, suite)) return;
  const auto is_constant = [](const Candidate& one) { return one.golden.only_hash.has_value(); };
  if (!std::ranges::all_of(candidates, is_constant) || has_changing_golden(suite, proposal)) {
    for (const Candidate& candidate : candidates) {
      if (!is_constant(candidate)) continue;
      messages.notes.push_back(fmt::format("the hash of {}/{} is the same on every frame",
                                           suite.simulation, candidate.location.name));
    }
    return;
  }

  const bool has_no_bytes = std::ranges::all_of(
      candidates, [](const Candidate& one) { return one.golden.only_hash == hash_text(""); });
  messages.problems.push_back(
      {ExitCode::stale,
       fmt::format("{} {} If it is meant, declare it in CMakeLists.txt:\n"
                   "  samestep_allow_constant_hash(SIMULATION {} REASON \"...\")",
                   ticked(suite.simulation),
                   has_no_bytes ? "describes no bytes, so its goldens would prove nothing. List "
                                  "its state in `describe`."
                                : "has a hash that never changes, so its goldens would prove "
                                  "nothing about `step`. List in `describe` what `step` changes, "
                                  "or bless a script in which something happens.",
                   suite.simulation)});
}

}  // namespace samestep::tool
