// Everything that a command found. The text and the JSON are both rendered from it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <samestep/error.hpp>
#include <samestep/result.hpp>
#include <samestep/state.hpp>
#include <samestep/traits.hpp>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "report/hunt_record.hpp"
#include "util/files.hpp"

namespace samestep::tool {

/// A side is empty if it lacks the field.
struct FieldDifference {
  std::string path;
  std::optional<Field> expected;
  std::optional<Field> actual;
};

/// How far apart two states are on one frame.
struct ErrorSample {
  std::uint32_t frame = 0;
  /// How many differ.
  std::size_t fields = 0;
  /// The largest difference between two finite numbers, and its field.
  double largest_error = 0;
  std::string path;
};

/// What was learnt about a divergence beyond its frame.
struct Diagnosis {
  /// Where the expected values come from.
  std::string witness;
  /// The first of them, in described order.
  std::vector<FieldDifference> fields;
  std::size_t fields_total = 0;
  std::vector<Cause> causes;
  std::vector<std::string> notes;
  /// From the first bad frame on, if it was asked for.
  std::vector<ErrorSample> growth{};
  /// From `explain`: each as "what was changed: what came of it".
  std::vector<std::string> experiments{};
};

/// In place of a preset's name.
inline constexpr std::string_view recording_as_witness = "the recording";

/// For each script of a preset that `report` expected and has heard nothing from.
inline constexpr std::string_view no_results_reason =
    "no results were given for this preset. If its job failed, read that job's log.";

/// Begins the reason of a cell that is skipped for a waiver.
inline constexpr std::string_view waived_prefix = "waived: ";

struct CellResult : Result {
  fs::path log;
  std::optional<Diagnosis> diagnosis;
  /// For `rejoin`: the other presets whose snapshot it restored, or the one on which it failed.
  std::vector<std::string> saved_on;
};

/// "pong/rally", or "pong/rally (rollback)"
std::string title_of(const Result& result);

/// What is not known is empty: a bare runner knows no flags, and a skipped preset only its name.
struct PresetIdentity {
  std::string name;
  std::string target;
  std::string compiler;
  std::string compiler_path;
  std::optional<std::string> flags;
  std::optional<bool> emulated;
  std::vector<Trait> traits;
  /// From `doctor`: why the preset does not work here.
  std::string obstacle;

  /// "native", "emulated" or nothing.
  [[nodiscard]] std::string emulation() const;
};

/// A copy of one of the reference's runners, for another machine to get expected values from.
struct PackedRunner {
  fs::path executable;
  std::vector<std::string> launcher;
  std::vector<std::string> simulations;
};

/// What `bless` did to one golden, or would have done.
struct GoldenChange {
  enum class Kind : std::uint8_t { added, unchanged, updated, removed, orphaned, refused };

  std::string simulation;
  std::string script;
  Kind kind = Kind::unchanged;
  std::optional<std::uint32_t> first_changed_frame;
  std::string detail;
};

std::string_view kind_name(GoldenChange::Kind kind);

/// What a certificate is worth against the present suite.
struct CertificateStanding {
  enum class Standing : std::uint8_t { valid, stale, failing, damaged, missing };

  std::string file;
  Standing standing = Standing::valid;
  std::string platform{};
  /// What it is of, in one line.
  std::string statement{};
  std::vector<std::string> waivers{};
  /// Why it is not valid.
  std::vector<std::string> reasons{};
};

std::string_view standing_name(CertificateStanding::Standing standing);

/// Something wrong with the run as a whole.
struct Problem {
  ExitCode exit_code = ExitCode::could_not_run;
  std::string message;
};

struct Report {
  std::string command;
  /// Runs `check` in the same project; a script may be added. Empty if nothing here can.
  std::vector<std::string> invocation;
  bool invocation_takes_a_preset = true;
  /// What a trial needs to run again as it did.
  std::vector<std::string> trial_arguments;
  std::optional<std::string> revision;
  std::optional<std::uint64_t> suite_digest;
  std::vector<PresetIdentity> presets;
  std::vector<CellResult> results;
  std::vector<GoldenChange> changes;
  bool wrote_goldens = false;
  HuntRecord hunt;
  /// By `init`, relative to the project.
  std::vector<std::string> added_files;
  std::vector<std::string> changed_files;
  /// They decide the exit code of `verify` alone.
  std::vector<CertificateStanding> certificates;
  /// The id of the pack that was written.
  std::optional<std::uint64_t> pack;
  std::vector<Problem> problems;
  /// Worth knowing, and no failure.
  std::vector<std::string> notes;
  /// Relative to the project.
  std::set<std::string> golden_folders;
  std::vector<PackedRunner> runners;
  /// What a command prints last, or in place of results.
  std::string answer;

  [[nodiscard]] ExitCode exit_code() const;

  /// By simulation and script, and then in the order of `presets`.
  void sort_results();
};

}  // namespace samestep::tool
