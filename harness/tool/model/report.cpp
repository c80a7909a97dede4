#include "model/report.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <map>
#include <samestep/text.hpp>
#include <tuple>

namespace samestep::tool {

namespace {

// These are stored in results and certificates, so they stay as they are.
constexpr std::string_view waived_prefix = "waived: ";
constexpr std::string_view no_results_reason =
    "no results were given for this preset. If its job failed, read that job's log.";

}  // namespace

void CellResult::waive(std::string_view why) {
  status = Status::skipped;
  reason = concat({waived_prefix, why});
  omission = Omission::waived;
}

void CellResult::omit(Omission why) {
  omission = why;
  status = why == Omission::no_results ? Status::missing : Status::skipped;
  reason = why == Omission::no_results
               ? no_results_reason
               : "there is no golden, so the other presets are compared with this one";
  frames_compared = 0;
}

void CellResult::recover_omission() {
  if (status == Status::skipped && reason.starts_with(waived_prefix)) omission = Omission::waived;
  if (status == Status::missing && reason == no_results_reason) omission = Omission::no_results;
}

std::optional<std::string> CellResult::exemption() const {
  if (status == Status::expected_divergence) return reason;
  if (omission == Omission::waived) return reason.substr(waived_prefix.size());
  return std::nullopt;
}

std::vector<std::string> Diagnosis::notes_and_advice() const {
  std::vector<std::string> all = notes;
  if (may_be_a_code_change && causes.empty()) {
    all.emplace_back(
        "to tell a changed simulation from a platform that differs, check the reference preset "
        "and one more. If the change was meant, raise the version and run `samestep bless`");
  }
  return all;
}

std::vector<std::string> Report::notes_and_skips() const {
  std::vector<std::string> all = notes;
  if (!trials_elsewhere.empty() && std::ranges::none_of(results, &Result::is_trial)) {
    all.push_back(fmt::format(
        "no trials were run: they run on {}, which is not selected. To run them on any preset, "
        "pass --trials to `check`",
        fmt::join(trials_elsewhere, ", ")));
  }
  return all;
}

std::string_view kind_name(GoldenChange::Kind kind) {
  constexpr std::array<std::string_view, 6> names{"new",     "unchanged", "changed",
                                                  "removed", "orphan",    "refused"};
  return names.at(static_cast<std::size_t>(kind));
}

std::string_view standing_name(CertificateStanding::Standing standing) {
  constexpr std::array<std::string_view, 5> names{"valid", "stale", "failing", "damaged",
                                                  "missing"};
  return names.at(static_cast<std::size_t>(standing));
}

std::string title_of(const Result& result) {
  return concat({result.simulation, result.script.empty() ? "" : "/", result.script,
                 result.is_trial() ? concat({" (", result.check, ")"}) : ""});
}

std::string_view trait_value(const std::vector<Trait>& traits, std::string_view name) {
  const auto found = std::ranges::find(traits, name, &Trait::name);
  return found == traits.end() ? std::string_view() : found->value;
}

std::string PresetIdentity::emulation() const {
  if (!emulated) return {};
  return *emulated ? "emulated" : "native";
}

ExitCode Report::exit_code() const {
  ExitCode code = ExitCode::conforms;
  for (const CellResult& result : results) code = worst(code, exit_code_of(result.status));
  for (const Problem& problem : problems) code = worst(code, problem.exit_code);
  for (const GoldenChange& change : changes) {
    if (change.kind == GoldenChange::Kind::refused) code = worst(code, ExitCode::stale);
  }
  if (command != "verify") return code;
  constexpr std::array<ExitCode, 5> by_standing{ExitCode::conforms, ExitCode::stale,
                                                ExitCode::diverged, ExitCode::malformed,
                                                ExitCode::stale};
  for (const CertificateStanding& certificate : certificates) {
    code = worst(code, by_standing.at(static_cast<std::size_t>(certificate.standing)));
  }
  return code;
}

void Report::sort_results() {
  std::map<std::string, std::size_t> position;
  for (const PresetIdentity& preset : presets) position.emplace(preset.name, position.size());
  std::ranges::stable_sort(results, {}, [&](const CellResult& result) {
    const auto trial = std::ranges::find(trial_names, result.check) - trial_names.begin();
    return std::tuple<const std::string&, const std::string&, std::size_t, std::ptrdiff_t>(
        result.simulation, result.script, position[result.preset], result.is_trial() ? trial : -1);
  });
}

}  // namespace samestep::tool
