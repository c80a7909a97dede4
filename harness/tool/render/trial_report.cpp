#include "render/trial_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <samestep/text.hpp>
#include <tuple>

#include <set>
#include "render/table.hpp"
#include "render/warnings.hpp"
#include "util/words.hpp"

namespace samestep::tool {
namespace {

void add_once(std::vector<std::string>& items, const std::string& item) {
  if (std::ranges::count(items, item) == 0) items.push_back(item);
}

}  // namespace

std::string table_cell(const Result& result) {
  const std::string name(status_name(result.status));
  if (result.status == Status::expected_divergence)
    return fmt::format("expected@{}", result.frame.value_or(0));
  return result.frame ? fmt::format("{}@{}", name, *result.frame) : name;
}

std::vector<TrialGrid> trial_grids(const MatrixResults& report) {
  std::vector<TrialGrid> grids;
  for (const PresetIdentity& preset : report.presets) {
    TrialGrid grid{preset.name, {}, {}};
    bool any_ran = false;
    for (const CellResult& result : report.results) {
      if (!result.is_trial() || result.preset != preset.name) continue;
      add_once(grid.trials, result.check);
      any_ran = any_ran || result.status != Status::skipped;
      grid.cells[concat({result.simulation, "/", result.script})][result.check] = &result;
    }
    if (any_ran) grids.push_back(std::move(grid));
  }
  return grids;
}

std::vector<std::string> trial_remarks(const MatrixResults& report) {
  struct Subjects {
    std::vector<std::string> trials;
    std::vector<std::string> simulations;
  };
  std::map<std::tuple<std::string, Status, std::string>, Subjects> remarks;
  for (const CellResult& result : report.results) {
    if (!result.is_trial() || exit_code_of(result.status) != ExitCode::conforms) continue;
    std::string remark = result.reason;
    if (!result.saved_on.empty()) {
      remark = result.saved_on.size() > 2
                   ? fmt::format("it also continues from the snapshots of {} other presets",
                                 result.saved_on.size())
                   : fmt::format("it also continues from the snapshots of {}",
                                 fmt::join(result.saved_on, ", "));
    }
    if (remark.empty()) continue;
    Subjects& subjects = remarks[{result.preset, result.status, remark}];
    add_once(subjects.trials, result.check);
    add_once(subjects.simulations, result.simulation);
  }
  std::map<std::pair<std::string, std::string>, std::vector<std::string>> presets_of;
  for (const auto& [key, subjects] : remarks) {
    const auto& [preset, status, remark] = key;
    const std::string start =
        fmt::format("{} {} for {}", status == Status::skipped ? "skipped" : "passed",
                    fmt::join(subjects.trials, ", "), fmt::join(subjects.simulations, ", "));
    presets_of[{start, remark}].push_back(preset);
  }
  std::vector<std::string> lines;
  lines.reserve(presets_of.size());
  for (const auto& [words, presets] : presets_of) {
    lines.push_back(printable(
        fmt::format("{} on {}: {}", words.first, fmt::join(presets, ", "), words.second)));
  }
  return lines;
}

std::string trials_text(const MatrixResults& report, std::size_t columns) {
  std::string text;
  for (const TrialGrid& grid : trial_grids(report)) {
    std::vector<TableRow> rows{{"trials on " + grid.preset}};
    rows[0].insert(rows[0].end(), grid.trials.begin(), grid.trials.end());
    for (const auto& [script, by_trial] : grid.cells) {
      TableRow& row = rows.emplace_back(TableRow{script});
      for (const std::string& trial : grid.trials) {
        row.push_back(by_trial.contains(trial) ? table_cell(*by_trial.at(trial)) : "-");
      }
    }
    text += printable_lines(render_table(rows, columns)) + '\n';
  }
  const std::vector<std::string> remarks = trial_remarks(report);
  for (const std::string& remark : remarks) text += remark + '\n';
  return remarks.empty() ? text : text + '\n';
}

std::string trial_counts(const MatrixResults& report) {
  std::map<Status, std::size_t> counts;
  for (const CellResult& result : report.results) {
    if (result.is_trial()) ++counts[result.status];
  }
  std::string text;
  for (const auto& [status, count] : counts) {
    text += fmt::format("{} {} {}", text.empty() ? "; trials:" : ",", count, status_name(status));
  }
  const auto unvaried = static_cast<std::size_t>(std::ranges::count_if(
      warnings_of_reads(report), [](const Warning& warning) { return !warning.is_allowed; }));
  return unvaried == 0 ? text : concat({text, "; ", counted(unvaried, "read"), " not varied"});
}

}  // namespace samestep::tool
