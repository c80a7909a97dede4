// The presets that have played one script.
#pragma once

#include <list>
#include <map>
#include <string>
#include <vector>

#include "explain/rebuild/cell_runner.hpp"
#include "matrix/matrix.hpp"

namespace samestep::tool {

struct PresetRun {
  Cell cell;
  Replay replay;
  CellResult result{};
  std::vector<CellResult> trials{};
};

/// One for each runner, whatever script it plays.
class VariantBuilders {
 public:
  explicit VariantBuilders(ExperimentContext& used) : context(used) {}

  VariantBuilder& of(const Cell& cell);

  ExperimentContext& context;

 private:
  std::map<const Runner*, VariantBuilder> builders_;
};

class ScriptRuns {
 public:
  ScriptRuns(Matrix& matrix, VariantBuilders& builders, std::list<PresetRun> selected)
      : preset_runs(std::move(selected)), matrix_(matrix), builders_(builders) {}

  /// The project's reference, which is the one preset that is built without being selected. It
  /// joins the players, if it can play here.
  void play_on_reference();
  /// The command that explains this script on those presets too; empty if the project has none of
  /// them that has not played.
  [[nodiscard]] std::string command_with(const Words& presets) const;

  CellRunner& side_of(const PresetRun& preset_run);

  [[nodiscard]] ExperimentContext& context() const { return builders_.context; }
  [[nodiscard]] Matrix& matrix() const { return matrix_; }

  std::list<PresetRun> preset_runs;

 private:
  Matrix& matrix_;
  VariantBuilders& builders_;
  std::map<const PresetRun*, CellRunner> sides_;
};

}  // namespace samestep::tool
