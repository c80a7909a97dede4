#include "check/forgotten_members.hpp"

#include <fmt/format.h>

#include <samestep/text.hpp>

#include "types/debug_types.hpp"
#include "types/undescribed.hpp"
#include "util/words.hpp"

namespace samestep::tool {
namespace {

bool is_forbidden_in(const PresetBuild& build) {
  return build.manifest && build.manifest->forbids_undescribed_members;
}

/// Null if the run, or the project, wants none of the extra replays.
const PresetBuild* build_to_look_at(const Matrix& matrix, const TrialPlacement& placement) {
  if (!matrix.options().trials.names.empty() ||
      matrix.options().trials.scope == TrialOptions::Scope::nowhere)
    return nullptr;
  for (const PresetBuild& build : matrix.builds()) {
    if (placement.builds.contains(&build)) return &build;
  }
  for (const PresetBuild& build : matrix.builds()) {
    const bool is_native = !build.runners.empty() && !build.runners.front().failure &&
                           build.runners.front().target.launcher.empty();
    if (is_native && (!placement.elsewhere.empty() || is_forbidden_in(build))) return &build;
  }
  return nullptr;
}

Expected<std::vector<TypeChanges>> changes_in(const Cell& cell, bool is_thorough) {
  if (!cell.runner->listing.has_members)
    return Error{Status::skipped, "the runner has no `members` command"};
  const fs::path output = cell.scratch_file(".members");
  Words arguments{"members", "--simulation", cell.suite->simulation, "--script",
                  script_for(*cell.runner, cell.suite->location(cell.script), output)};
  if (is_thorough) arguments.insert(arguments.end(), {"--depth", "thorough"});
  const ProcessOutcome outcome = invoke(*cell.runner, arguments, output);
  if (outcome.succeeded()) return read_member_file(output);
  return Error{Status::crashed,
               fmt::format("the runner {}; see {}", outcome.description, shown(log_of(output)))};
}

class MemberNames {
 public:
  /// Returns why it could not name them all, if it could not.
  std::string add(const Cell& cell, const std::vector<TypeChanges>& changed_types,
                  MatrixResults& report) {
    // Reading debug information takes time, and is seldom needed.
    if (changed_types.empty()) return {};
    if (!files_.contains(cell.runner))
      files_.emplace(cell.runner, DebugTypes::open(cell.runner->target.executable));
    const Expected<std::shared_ptr<DebugTypes>>& types = files_.at(cell.runner);
    if (!types) return types.error().message;
    std::string obstacle;
    for (const TypeChanges& changes : changed_types) {
      const Type* type = changes.size == 0 ? (*types)->marked(changes.marker)
                                           : (*types)->described_by(changes.marker, changes.size);
      // What a C function is given need not be a struct.
      if (type == nullptr && changes.size != 0) continue;
      if (type == nullptr || type->kind == Type::Kind::other) {
        obstacle =
            "the runner's debug information lacks a described type. Compile it with -g, and link "
            "it statically";
        continue;
      }
      for (UndescribedMember member : undescribed_members(*type, changes)) {
        if (!member.place.file.empty())
          member.place.file = name_of_source(cell.build->source_folder, path_of(member.place.file));
        member.simulation = cell.suite->simulation;
        member.script = cell.script;
        report.undescribed.insert(member);
      }
    }
    return obstacle;
  }

 private:
  std::map<const Runner*, Expected<std::shared_ptr<DebugTypes>>> files_;
};

}  // namespace

void report_forgotten_members(const Matrix& matrix, const TrialPlacement& placement,
                              const std::vector<JudgedCell>& cells, MatrixResults& report) {
  const PresetBuild* build = build_to_look_at(matrix, placement);
  if (build == nullptr) return;
  const bool is_forbidden = is_forbidden_in(*build);
  std::map<std::string, std::pair<const Cell*, std::optional<Expected<std::vector<TypeChanges>>>>>
      runs;
  JobPool pool(matrix.options().jobs);
  for (const JudgedCell& judged : cells) {
    const Cell& cell = judged.cell;
    const ExitCode verdict = exit_code_of(judged.result.status);
    const bool has_played = verdict != ExitCode::malformed && verdict != ExitCode::could_not_run;
    if (cell.build != build || !has_played || !(cell.runner->listing.has_members || is_forbidden))
      continue;
    auto& run = runs[cell.title()] = {&cell, std::nullopt};
    pool.add([&] { run.second = changes_in(cell, matrix.options().trials.is_thorough); });
  }
  pool.run();

  MemberNames names;
  std::string first_obstacle;
  for (const auto& [title, run] : runs) {
    if (!run.second) continue;
    const std::string obstacle =
        *run.second ? names.add(*run.first, **run.second, report) : run.second->error().message;
    if (first_obstacle.empty()) first_obstacle = obstacle;
  }
  if (is_forbidden && !report.undescribed.empty()) {
    report.problems.push_back(
        {ExitCode::diverged, counted(report.undescribed.size(), "member") +
                                 " changed without being described, which "
                                 "samestep_forbid_undescribed_members() forbids."});
  }
  if (first_obstacle.empty() || (!placement.builds.contains(build) && !placement.elsewhere.empty()))
    return;
  const std::string message = "undescribed members may have been missed: " + first_obstacle;
  if (is_forbidden) {
    report.problems.push_back({ExitCode::could_not_run, message + "."});
  } else {
    report.notes.push_back(message);
  }
}

}  // namespace samestep::tool
