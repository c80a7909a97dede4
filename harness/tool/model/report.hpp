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

#include "model/hunt_record.hpp"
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
  bool is_against_a_recording = false;
  /// Whether no build of the present code gives the golden's state.
  bool may_be_a_code_change = false;

  /// The notes, and the next step if there is no cause to give one.
  [[nodiscard]] std::vector<std::string> notes_and_advice() const;
};

/// Why a check that was owed has no verdict, where the reason decides how it is reported.
enum class Omission : std::uint8_t {
  none,
  waived,
  /// `report` has no result from the preset.
  no_results,
  /// The script has no golden, and the other presets were compared with this one.
  is_the_reference,
};

struct CellResult : Result {
  fs::path log;
  std::optional<Diagnosis> diagnosis;
  /// For `rejoin`: the other presets whose snapshot it restored, or the one on which it failed.
  std::vector<std::string> saved_on;
  Omission omission = Omission::none;

  /// Each also sets the status and the reason.
  void waive(std::string_view why);
  void omit(Omission why);
  /// Files hold only the status and the reason.
  void recover_omission();
  /// The project's reason, if the result is waived or diverges as expected.
  [[nodiscard]] std::optional<std::string> exemption() const;
};

/// "pong/rally", or "pong/rally (rollback)"
std::string title_of(const Result& result);

/// Empty if there is no such trait.
std::string_view trait_value(const std::vector<Trait>& traits, std::string_view name);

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
  /// Where the project runs its trials, if this run had none for that reason.
  std::set<std::string> trials_elsewhere;
  /// From a CTest job: the trials that it has tests for, with only their names filled in.
  std::vector<Result> owed;
  /// Relative to the project.
  std::set<std::string> golden_folders;
  std::vector<PackedRunner> runners;
  /// What a command prints last, or in place of results.
  std::string answer;

  [[nodiscard]] ExitCode exit_code() const;
  /// The notes, and what was skipped as a whole.
  [[nodiscard]] std::vector<std::string> notes_and_skips() const;

  /// By simulation and script, and then in the order of `presets`.
  void sort_results();
};

}  // namespace samestep::tool
