#include "explain/patch/patch_search.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "explain/fix.hpp"
#include "explain/matrix_explanation.hpp"
#include "explain/patch/patch_file.hpp"
#include "explain/patch/patch_state.hpp"
#include "explain/patch/patch_verdict.hpp"

namespace samestep::tool {
namespace {

constexpr int most_rounds = 24;

/// The preset that the others were compared with.
std::string reference_of(const MatrixResults& explained) {
  for (const CellResult& result : explained.results) {
    if (result.diagnosis && std::ranges::count(explained.presets, result.diagnosis->witness,
                                               &PresetIdentity::name) != 0)
      return result.diagnosis->witness;
  }
  const auto played = std::ranges::find_if(
      explained.results, [](const CellResult& one) { return one.diagnosis.has_value(); });
  return played->preset;
}

/// A header that C may include is edited as C.
Unit::Language language_of(const fs::path& file, const std::string& text, bool project_has_c) {
  const bool looks_like_cpp = std::ranges::any_of(
      Words{"::", "template", "namespace ", "public:"},
      [&](const std::string& sign) { return text.find(sign) != std::string::npos; });
  return file.extension() == ".c" || (file.extension() == ".h" && project_has_c && !looks_like_cpp)
             ? Unit::Language::c
             : Unit::Language::cpp;
}

class PatchSearch {
 public:
  PatchSearch(const Matrix& matrix, const MatrixResults& explained,
              std::optional<std::chrono::seconds> budget)
      : matrix_(matrix),
        budget_(budget),
        copy_(matrix),
        reference_(reference_of(explained)),
        options_(matrix.options()),
        results_(explained),
        results_folder_(project_folder()) {
    options_.source_folder = copy_.copy_of(project_folder());
    options_.work_folder = copy_.folder() / "work";
    options_.build.fresh = false;
    if (options_.presets.empty()) options_.presets = {"*"};
    options_.presets.insert(options_.presets.begin(), reference_);
  }

  PatchOutcome run(const fs::path& file) {
    for (int round = 0; round < most_rounds; ++round) {
      if (!advance()) break;
    }
    outcome_.remaining = remaining_failures(results_);
    if (outcome_.mended.empty()) return outcome_;
    outcome_.is_filtered = !options_.filter.simulations.empty() || !options_.filter.scripts.empty();
    outcome_.presets = {reference_};
    for (const PresetIdentity& preset : results_.presets) {
      const auto has_played = [&](const CellResult& one) {
        return one.preset == preset.name && one.frames_compared != 0;
      };
      if (preset.name != reference_ && std::ranges::any_of(results_.results, has_played))
        outcome_.presets.push_back(preset.name);
    }
    compare_with_goldens();
    write_patch(file, copy_, state_.texts(project_folder()), outcome_);
    return outcome_;
  }

 private:
  struct Treatment {
    FoundCause found;
    Cure cure;
  };

  [[nodiscard]] const fs::path& project_folder() const { return matrix_.project().source_folder(); }

  /// Every cause's first cure at once, which is usually all that it takes; else one by one.
  bool advance() {
    read_sources();
    std::vector<Treatment> firsts;
    std::vector<Treatment> all;
    for (const FoundCause& found : distinct_causes(results_)) {
      const std::size_t first = all.size();
      for (const Cure& cure : cures_for(fault_of(found), sources_)) all.push_back({found, cure});
      if (first != all.size() && !rejected_.contains(key_of(all[first])))
        firsts.push_back(all[first]);
    }
    return (firsts.size() > 1 && try_out(firsts)) ||
           std::ranges::any_of(all, [&](const Treatment& one) {
             return !rejected_.contains(key_of(one)) && try_out({one});
           });
  }

  void read_sources() {
    const bool has_c = std::ranges::count(copy_.editable_files(), ".c", [](const fs::path& file) {
                         return file.extension();
                       }) != 0;
    for (const fs::path& file : copy_.editable_files()) {
      const std::string text =
          state_.sources.contains(file) ? state_.sources.at(file) : read_text(file).value_or("");
      sources_[file] = std::make_unique<const SourceFile>(text, language_of(file, text, has_c));
    }
  }

  [[nodiscard]] Fault fault_of(const FoundCause& found) const {
    Fault fault{found.cause, {}, {}, {}};
    for (Location& location : fault.cause.locations)
      location.file =
          utf8(copy_.original_of(fs::weakly_canonical(results_folder_ / path_of(location.file))));
    for (const FieldDifference& field : found.result.diagnosis->fields)
      fault.fields.push_back(field.path);
    const PresetBuild* build = matrix_.find_build(found.result.preset);
    if (const Runner* runner =
            build == nullptr ? nullptr : runner_holding(*build, found.result.simulation)) {
      fault.runner = runner->target.name;
      const Expected<BuildDescription> description = read_build_description(
          build->cmake_folder(), build->cmake_folder(), runner->target.executable, copy_.folder());
      if (description) fault.units = description->units;
    }
    for (Unit& unit : fault.units) unit.source = fs::weakly_canonical(unit.source);
    const auto reference = std::ranges::find(results_.presets, reference_, &PresetIdentity::name);
    fault.reference_takes_arguments_from_the_right =
        reference != results_.presets.end() &&
        trait_value(reference->traits, "argument-order") == "right-to-left";
    return fault;
  }

  /// The same from round to round, though other edits may move its lines.
  static std::string key_of(const Treatment& treatment) {
    Words parts{treatment.found.result.simulation, treatment.cure.summary};
    for (const auto& [path, changes] : treatment.cure.files) {
      for (const TextEdit& edit : changes.edits) parts.push_back(edit.text);
    }
    for (const TargetFix& fix : treatment.cure.target_fixes) parts.push_back(fix.target);
    return digest_of(parts);
  }

  MatrixResults explain_with(const PatchState& state) {
    copy_.hold(state.texts(project_folder()));
    MatrixResults results;
    Matrix patched(options_, matrix_.progress());
    explain_matrix(patched, budget_, Goldens::ignored, results);
    return results;
  }

  bool try_out(const std::vector<Treatment>& treatments) {
    std::vector<Cure> cures;
    std::set<std::string> summaries;
    for (const Treatment& treatment : treatments) {
      cures.push_back(treatment.cure);
      summaries.insert(treatment.cure.summary);
    }
    PatchState next = state_.with(cures, sources_);
    if (next.texts(project_folder()) == state_.texts(project_folder())) return false;
    matrix_.progress().note(
        printable(fmt::format("trying a patch: {}", fmt::join(summaries, "; "))));
    MatrixResults patched = explain_with(next);
    if (const CellResult* broken = first_broken(results_, patched);
        broken != nullptr && next.has_keywords &&
        refuses_keywords(read_text(broken->log).value_or(""))) {
      next.has_keywords = false;
      patched = explain_with(next);
    }
    const CellResult* broken = first_broken(results_, patched);
    if (broken != nullptr || !std::ranges::all_of(treatments, [&](const Treatment& one) {
          return is_removed(one.found, patched);
        })) {
      if (treatments.size() == 1) reject(treatments.front(), broken);
      return false;
    }
    for (const Treatment& treatment : treatments) {
      const PatchOutcome::Mended mended{treatment.found.cause.kind, treatment.cure.summary};
      if (std::ranges::count(outcome_.mended, mended) == 0) outcome_.mended.push_back(mended);
    }
    state_ = std::move(next);
    results_ = std::move(patched);
    results_folder_ = options_.source_folder;
    return true;
  }

  void reject(const Treatment& treatment, const CellResult* broken) {
    rejected_.insert(key_of(treatment));
    std::string outcome = "it does not remove the cause";
    if (broken != nullptr)
      outcome = fmt::format("{} is then {}", broken->preset, status_name(broken->status));
    if (broken != nullptr && fs::exists(broken->log)) {
      const fs::path kept = copy_.folder() / fmt::format("rejected-{}.log", rejected_.size());
      fs::copy_file(broken->log, kept, fs::copy_options::overwrite_existing);
      outcome += ". See " + shown(kept);
    }
    outcome_.rejected.push_back(
        fmt::format("{}: {}, but {}", treatment.found.cause.kind, treatment.cure.summary, outcome));
  }

  /// On the reference, and with every script, since a cure may change one that was not selected.
  void compare_with_goldens() {
    copy_.hold(state_.texts(project_folder()));
    MatrixOptions options = options_;
    options.presets = {reference_};
    options.filter = {};
    Matrix patched(options, matrix_.progress());
    std::mutex mutex;
    MatrixResults failures;
    bool has_compared = false;
    patched.run([&](const Cell& cell) {
      const Expected<Replay> played = replay(cell);
      const CellResult result =
          played ? judge(cell, *played, cell.suite->location(cell.script), cell.suite->lock)
                 : cell.result(played.error());
      const std::lock_guard lock(mutex);
      has_compared = true;
      if (result.status == Status::diverged) {
        outcome_.needs_version_bump.insert(result.simulation);
      } else if (exit_code_of(result.status) == ExitCode::stale) {
        outcome_.needs_goldens.insert(result.simulation);
      } else {
        failures.results.push_back(result);
      }
    });
    patched.report_on(failures);
    if (!has_compared) outcome_.reference_plays_all = false;
    for (const std::string& sentence : remaining_failures(failures)) {
      outcome_.reference_plays_all = false;
      if (std::ranges::count(outcome_.remaining, sentence) == 0)
        outcome_.remaining.push_back(sentence);
    }
  }

  const Matrix& matrix_;
  std::optional<std::chrono::seconds> budget_;
  ProjectCopy copy_;
  std::string reference_;
  MatrixOptions options_;
  PatchState state_;
  SourceFiles sources_;
  /// Of the project with the cures so far, and where the files that they name begin.
  MatrixResults results_;
  fs::path results_folder_;
  std::set<std::string> rejected_;
  PatchOutcome outcome_;
};

}  // namespace

PatchOutcome make_patch(const Matrix& matrix, const MatrixResults& explained,
                        std::optional<std::chrono::seconds> budget, const fs::path& file) {
  if (!distinct_causes(explained).empty()) return PatchSearch(matrix, explained, budget).run(file);
  PatchOutcome outcome;
  outcome.remaining = remaining_failures(explained);
  return outcome;
}

}  // namespace samestep::tool
