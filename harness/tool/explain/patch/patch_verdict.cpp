#include "explain/patch/patch_verdict.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace samestep::tool {
namespace {

bool is_of_one_cell(const Result& a, const Result& b) {
  return a.preset == b.preset && a.simulation == b.simulation && a.script == b.script &&
         a.check == b.check;
}

bool agrees(Status status) {
  return status == Status::pass || status == Status::unexpected_pass ||
         status == Status::goal_not_reached;
}

bool diverges(Status status) {
  return status == Status::diverged || status == Status::expected_divergence;
}

std::string signature_of(const Cause& cause, const Result& result) {
  std::string signature = concat({cause.kind, "\n", result.simulation});
  for (const Location& location : cause.locations) {
    if (location.role != "writer")
      signature += fmt::format("\n{}:{}", location.file, location.line);
  }
  return signature;
}

std::string failure_of(const CellResult& result) {
  if (result.status == Status::unexpected_pass)
    return "now matches, so remove its samestep_expect_divergence";
  if (result.status == Status::expected_divergence) return "diverges, as is declared";
  if (result.status != Status::diverged) return concat({"is ", status_name(result.status)});
  std::set<std::string> kinds;
  if (result.diagnosis) {
    for (const Cause& cause : result.diagnosis->causes) kinds.insert(cause.kind);
  }
  return kinds.empty() ? "diverges" : fmt::format("diverges ({})", fmt::join(kinds, ", "));
}

}  // namespace

std::vector<FoundCause> distinct_causes(const MatrixResults& results) {
  std::vector<FoundCause> found;
  std::set<std::string> signatures;
  for (const CellResult& result : results.results) {
    if (!result.diagnosis || (!diverges(result.status) && !result.is_trial())) continue;
    for (const Cause& cause : result.diagnosis->causes) {
      if (signatures.insert(signature_of(cause, result)).second) found.push_back({result, cause});
    }
  }
  return found;
}

bool is_removed(const FoundCause& found, const MatrixResults& patched) {
  const auto now = std::ranges::find_if(
      patched.results, [&](const CellResult& one) { return is_of_one_cell(one, found.result); });
  if (now == patched.results.end()) {
    // Away from the reference, a trial runs only while its preset diverges.
    return found.result.is_trial() && std::ranges::any_of(patched.results, [&](CellResult one) {
             one.preset = found.result.preset;
             return is_of_one_cell(one, found.result) && one.status == Status::pass;
           });
  }
  if (!diverges(now->status)) return agrees(now->status);
  const auto frame = found.cause.frame ? found.cause.frame : found.result.frame;
  if (now->frame > frame) return true;
  return now->diagnosis && !now->diagnosis->causes.empty() &&
         std::ranges::none_of(now->diagnosis->causes, [&](const Cause& cause) {
           return (cause.frame ? cause.frame : now->frame) <= frame &&
                  (cause.kind == found.cause.kind || cause.kind == info(CauseKind::unknown).name);
         });
}

const CellResult* first_broken(const MatrixResults& before, const MatrixResults& patched) {
  const auto plays = [](Status status) {
    return agrees(status) || diverges(status) || status == Status::skipped;
  };
  const auto broken = std::ranges::find_if(patched.results, [&](const CellResult& now) {
    return !plays(now.status) && std::ranges::none_of(before.results, [&](const CellResult& then) {
      return is_of_one_cell(then, now) && then.status == now.status;
    });
  });
  return broken == patched.results.end() ? nullptr : &*broken;
}

Words remaining_failures(const MatrixResults& results) {
  std::map<std::pair<std::string, std::string>, std::set<std::string>> presets;
  for (const CellResult& result : results.results) {
    if (exit_code_of(result.status) != ExitCode::conforms || diverges(result.status))
      presets[{title_of(result), failure_of(result)}].insert(result.preset);
  }
  Words sentences;
  for (const auto& [failure, names] : presets)
    sentences.push_back(
        fmt::format("on {}, {} {}", fmt::join(names, ", "), failure.first, failure.second));
  for (const Problem& problem : results.problems) sentences.push_back(problem.message);
  return sentences;
}

}  // namespace samestep::tool
