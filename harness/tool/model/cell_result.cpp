#include "model/cell_result.hpp"

#include <samestep/text.hpp>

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

void CellResult::name_sources_from(const fs::path& folder) {
  const auto shorten = [&](std::vector<Location>& locations) {
    for (Location& location : locations)
      location.file = name_of_source(folder, path_of(location.file));
  };
  for (UnvariedRead& read : unvaried_reads) shorten(read.locations);
  if (!diagnosis) return;
  for (Cause& cause : diagnosis->causes) shorten(cause.locations);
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

std::string title_of(const Result& result) {
  return concat({result.simulation, result.script.empty() ? "" : "/", result.script,
                 result.is_trial() ? concat({" (", result.check, ")"}) : ""});
}

}  // namespace samestep::tool
