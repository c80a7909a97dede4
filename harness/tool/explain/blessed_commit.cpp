#include "explain/blessed_commit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <samestep/text.hpp>

#include "explain/rebuild/bisection.hpp"
#include "explain/rebuild/experiment_runner.hpp"
#include "model/field_diff.hpp"
#include "os/git.hpp"
#include "suite/golden_file.hpp"
#include "util/failure.hpp"
#include "util/words.hpp"

namespace samestep::tool {
namespace {

constexpr std::size_t most_changed_files_named = 4;
constexpr std::size_t short_commit = 12;

/// The line at which they first differ, if all that differs is within a few lines; else 0.
std::uint32_t only_changed_line(const std::string& before, const std::string& after) {
  const auto start = std::ranges::mismatch(before, after).in2;
  const auto end =
      std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).second.base();
  if (start < end && std::count(start, end, '\n') > 2) return 0;
  return static_cast<std::uint32_t>(std::count(after.begin(), start, '\n')) + 1;
}

class OldBuild {
 public:
  OldBuild(ExperimentContext& context, const PresetRun& preset_run, const GitRepository& repository,
           const std::string& commit)
      : context_(context),
        cell_(preset_run.cell),
        frame_(preset_run.result.frame.value_or(0)),
        repository_(repository),
        folder_(context.project.work_folder() / "blessed" / commit.substr(0, short_commit)),
        tree_(folder_ / "tree") {
    keep_only(folder_.parent_path(), {folder_});
    repository.copy_at(commit, tree_);
    for (const std::string& path : repository.files_changed_since(commit)) add_if_changed(path);
    for (const GitRepository::Change& change : repository.uncommitted_files()) {
      if (!change.is_tracked) add_if_changed(change.path);
    }
  }

  /// The hash on the frame, with these files as they are now. Throws ExperimentError.
  std::uint64_t hash_with(const Words& present_files, const fs::path& output) {
    for (const auto& [path, old_text] : old_texts_) {
      const bool is_present = std::ranges::count(present_files, path) != 0;
      const std::optional<std::string> text = is_present ? present_text(path) : old_text;
      if (!text) fs::remove(tree_ / path_of(path));
      if (text && text != read_text(tree_ / path_of(path)))
        write_text(tree_ / path_of(path), *text);
    }
    const Project project(
        tree_ / path_of(repository_.path_of_file(context_.project.source_folder())),
        folder_ / "work", context_.progress);
    const std::vector<Preset> presets = read_presets(project);
    const auto preset = std::ranges::find(presets, cell_.build->name(), &Preset::name);
    if (preset == presets.end()) throw ExperimentError("it has no preset " + cell_.build->name());
    const PresetBuild build =
        build_preset(project, {*preset, false}, context_.build_options(), context_.jobs);
    context_.check_budget();
    if (build.failure) fail(build.failure->error, " See " + shown(build.failure->log));
    const Runner* runner = runner_holding(build, cell_.suite->simulation);
    if (runner == nullptr) throw ExperimentError("it builds no runner that holds the simulation");
    const Expected<std::uint64_t> hash = dump(*runner, *cell_.suite, cell_.script, frame_, output);
    if (!hash) fail(hash.error(), {});
    for (std::uint32_t repetition = 0; repetition < confirming_repetitions; ++repetition) {
      const Expected<std::uint64_t> again =
          dump(*runner, *cell_.suite, cell_.script, frame_, output);
      if (!again) fail(again.error(), {});
      if (*again != *hash) throw Unrepeatable(cell_.build->name(), frame_);
    }
    return *hash;
  }

  /// Those of the changed files that take the commit to that hash. Empty if all of them do not.
  std::vector<Location> files_that_give(std::uint64_t hash) {
    const auto give_it = [&](const Words& files) {
      try {
        return hash_with(files, folder_ / "tried.dump") == hash;
      } catch (const ExperimentError& error) {
        if (error.is_timeout) throw;
        return false;
      }
    };
    Words changed;
    for (const auto& [path, old_text] : old_texts_) changed.push_back(path);
    Words needed;
    if (changed.empty() || !give_it(changed)) return {};
    find_needed(changed, needed, most_changed_files_named, give_it);
    std::vector<Location> locations;
    for (const std::string& path : needed) {
      const std::optional<std::string>& before = old_texts_.at(path);
      const std::optional<std::string> after = present_text(path);
      locations.push_back({context_.name_of(repository_.top() / path_of(path)),
                           before && after ? only_changed_line(*before, *after) : 0});
    }
    return locations;
  }

 private:
  [[noreturn]] static void fail(const Error& cause, const std::string& more) {
    ExperimentError error(cause.message + more);
    error.is_timeout = cause.status == Status::timeout;
    throw ExperimentError(error);
  }

  [[nodiscard]] std::optional<std::string> present_text(const std::string& path) const {
    return read_text(repository_.top() / path_of(path));
  }

  void add_if_changed(const std::string& path) {
    const fs::path file = repository_.top() / path_of(path);
    if (fs::is_directory(file) || fs::is_symlink(file) || fs::is_symlink(tree_ / path_of(path)) ||
        belongs_to_a_suite(file)) {
      return;
    }
    const std::optional<std::string> old_text = read_text(tree_ / path_of(path));
    if (old_text != present_text(path)) old_texts_[path] = old_text;
  }

  ExperimentContext& context_;
  const Cell& cell_;
  std::uint32_t frame_;
  const GitRepository& repository_;
  fs::path folder_;
  fs::path tree_;
  /// Empty for a file that the commit lacks.
  std::map<std::string, std::optional<std::string>> old_texts_;
};

/// Throws ExperimentError with the reason why there is none.
std::string commit_of_golden(const GitRepository& repository, const Cell& cell) {
  const fs::path golden = path_of(cell.suite->location(cell.script).golden_path());
  const std::optional<std::string> commit =
      repository.last_commit_that_changed(repository.path_of_file(golden));
  const fs::path committed = cell.scratch_file(".committed.golden");
  const auto digest = [](const fs::path& file) {
    const Expected<GoldenSummary> summary = summarise(utf8(file));
    return summary ? std::optional(summary->digest) : std::nullopt;
  };
  if (!commit || !repository.extract(*commit, repository.path_of_file(golden), committed) ||
      digest(committed) != digest(golden)) {
    throw ExperimentError("this golden has not been committed");
  }
  return *commit;
}

}  // namespace

bool compare_with_blessed_commit(ScriptRuns& runs, const PresetRun& preset_run,
                                 Diagnosis& diagnosis) {
  ExperimentContext& context = runs.context();
  const Cell& cell = preset_run.cell;
  std::string name = "the commit that blessed the golden";
  try {
    const auto repository =
        GitRepository::around(context.project.source_folder(), context.project.work_folder());
    if (!repository) throw ExperimentError("the project is not in git");
    if (cell.build->external) throw ExperimentError("the tool did not build this runner");
    const std::string commit = commit_of_golden(*repository, cell);
    name = "commit " + commit.substr(0, short_commit);

    Progress::Step step(context.progress, fmt::format("build {} on {}", name, cell.build->name()));
    OldBuild old(context, preset_run, *repository, commit);
    const fs::path expected = cell.scratch_file(".blessed.dump");
    const bool matches = old.hash_with({}, expected) == preset_run.result.expected_hash;
    step.finish(matches ? "it matches" : "it differs too");
    if (!matches) {
      diagnosis.notes.push_back(
          fmt::format("{}, which last changed the golden, does not match it on {} either{}", name,
                      cell.build->name(),
                      repository->is_shallow() ? ". The clone is shallow: fetch its history" : ""));
      return false;
    }
    diagnosis.witness = fmt::format("{} at {}", cell.build->name(), name);
    diff_dump_files(expected, runs.side_of(preset_run).dump({}, *preset_run.result.frame),
                    diagnosis);
    Cause& cause = diagnosis.causes.emplace_back(make_cause(
        CauseKind::code_change, fmt::format("{} gives the golden's state at {}, which blessed it",
                                            cell.build->name(), name)));
    cause.frame = preset_run.result.frame;
    Progress::Step bisecting(context.progress, "bisect the changed files");
    cause.locations = old.files_that_give(*preset_run.result.actual_hash);
    bisecting.finish(counted(cause.locations.size(), "file"));
    if (cause.locations.empty()) {
      diagnosis.may_be_a_code_change = true;
      cause.evidence += "; no change that git knows of accounts for it";
    } else {
      cause.confidence = "verified";
      cause.evidence += ", and today's state once it has these changes";
    }
  } catch (const ExperimentError& error) {
    diagnosis.notes.push_back(fmt::format("{} was not built: {}", name, error.what()));
  } catch (const Unrepeatable& unrepeatable) {
    diagnosis.causes = {cause_of(unrepeatable)};
  } catch (const Failure& failure) {
    diagnosis.notes.push_back(fmt::format("{} was not built: {}", name, failure.what()));
  } catch (const OutOfTime&) {
    diagnosis.notes.emplace_back("the time budget ran out");
  }
  return !diagnosis.causes.empty();
}

}  // namespace samestep::tool
