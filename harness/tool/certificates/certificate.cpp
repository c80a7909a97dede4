#include "certificates/certificate.hpp"

#include <algorithm>
#include <array>

namespace samestep::tool {
namespace {

Certificate::Verdict verdict_on(const CellResult& result) {
  using Verdict = Certificate::Verdict;
  if (result.exemption()) return Verdict::qualified;
  if (result.status == Status::pass && result.is_trial() && !result.unvaried_reads.empty())
    return Verdict::qualified;
  // A trial that does not apply is on record as such.
  if (result.status == Status::skipped) return result.is_trial() ? Verdict::pass : Verdict::partial;
  if (result.is_trial()) return result.status == Status::pass ? Verdict::pass : Verdict::fail;
  const bool is_whole = result.frames_compared == result.frames + 1 && result.golden;
  return result.status == Status::pass && is_whole ? Verdict::pass : Verdict::fail;
}

}  // namespace

Certificate::Verdict Certificate::verdict() const {
  if (!errors.empty()) return Verdict::fail;
  Verdict lowest = simulations.empty() ? Verdict::fail : Verdict::pass;
  for (const CellResult& result : results) lowest = std::max(lowest, verdict_on(result));
  for (const CertifiedSimulation& simulation : simulations) {
    const bool was_compared = std::ranges::any_of(results, [&](const CellResult& result) {
      return result.simulation == simulation.name && result.frames_compared != 0;
    });
    if (!was_compared) lowest = std::max(lowest, Verdict::partial);
  }
  return lowest;
}

std::string_view verdict_name(Certificate::Verdict verdict) {
  constexpr std::array<std::string_view, 4> names{"pass", "qualified", "partial", "fail"};
  return names.at(static_cast<std::size_t>(verdict));
}

}  // namespace samestep::tool
