#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "ci/result_file.hpp"
#include "matrix/builds/selection.hpp"
#include "model/matrix_results.hpp"
#include "suite/script_filter.hpp"

namespace samestep::tool {

/// Gathers the results of many jobs into one report, and believes a pass only if it is of this
/// checkout's goldens.
class Merger {
 public:
  /// The report's revision is the checkout's, if it has one.
  explicit Merger(MatrixResults& report) : report_(report) {}

  /// Throws if a preset's name is already taken by another build.
  void add(const ResultFile& part, const fs::path& origin);

  /// Adds a failure for each expected cell that has no result.
  void finish(const std::vector<SelectedPreset>& expected, const Suites& suites,
              const ScriptFilter& filter);

 private:
  /// Preset, simulation, script and check.
  using CellKey = std::tuple<std::string, std::string, std::string, std::string>;

  void add_identity(const PresetIdentity& identity, const fs::path& origin);
  void add_missing_trials(const Suites& suites, const ScriptFilter& filter);
  void refuse_untrusted_passes(const Suites& suites);
  void add_missing(const std::string& preset, const Suite& suite, const std::string& script);

  MatrixResults& report_;
  std::map<std::string, PresetIdentity> identities_;
  std::map<std::string, fs::path> origins_;
  std::map<CellKey, CellResult> cells_;
  std::vector<Result> owed_;
  std::vector<fs::path> without_revision_;
  std::set<std::string> other_revisions_;
};

}  // namespace samestep::tool
