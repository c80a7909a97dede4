#include "render/doctor_report.hpp"

#include <samestep/text.hpp>

#include "render/table.hpp"

namespace samestep::tool {
namespace {

std::string availability_table(const MatrixResults& report) {
  std::vector<TableRow> rows{{"preset", "on this machine"}};
  for (const PresetIdentity& preset : report.presets) {
    const std::string works =
        concat({preset.emulation(), ": ", preset.target, ", ", preset.compiler});
    rows.push_back({preset.name, preset.obstacle.empty() ? works : preset.obstacle});
  }
  return render_table(rows, 0);
}

std::string traits_table(const MatrixResults& report, std::size_t columns) {
  std::vector<const PresetIdentity*> measured;
  std::vector<TableRow> rows{{"trait"}};
  for (const PresetIdentity& preset : report.presets) {
    if (preset.traits.empty()) continue;
    measured.push_back(&preset);
    rows[0].push_back(preset.name);
  }
  if (measured.empty()) return {};

  for (const Trait& first : measured.front()->traits) {
    TableRow& row = rows.emplace_back(TableRow{first.name, first.value});
    for (std::size_t i = 1; i < measured.size(); ++i) {
      const std::string_view value = trait_value(measured[i]->traits, first.name);
      row.emplace_back(value == first.value ? "=" : value);
    }
  }
  return concat(
      {"\n", render_table(rows, columns),
       measured.size() == 1 ? "" : "\n= is the same as on " + printable(rows[0][1]) + "\n"});
}

}  // namespace

std::string render_doctor(const MatrixResults& report, std::size_t columns) {
  if (report.presets.empty()) return {};
  return availability_table(report) + traits_table(report, columns);
}

}  // namespace samestep::tool
