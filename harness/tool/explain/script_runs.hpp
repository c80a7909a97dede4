// The presets that have played one script, and those that can still be built for comparison.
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

  /// Builds the preset and plays the script if need be. Null if it cannot play here.
  PresetRun* play_on(const std::string& preset);
  /// The project's reference.
  PresetRun* play_on_reference();
  /// A witness's result is reported only once it is among the players.
  void add_to_results(const PresetRun& witness);

  CellRunner& side_of(const PresetRun& preset_run);

  [[nodiscard]] ExperimentContext& context() const { return builders_.context; }
  [[nodiscard]] Matrix& matrix() const { return matrix_; }

  std::list<PresetRun> preset_runs;

 private:
  Matrix& matrix_;
  VariantBuilders& builders_;
  std::list<PresetRun> witnesses_;
  std::map<const PresetRun*, CellRunner> sides_;
};

}  // namespace samestep::tool
