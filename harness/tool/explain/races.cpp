#include "explain/races.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <samestep/detail/symbolizer.hpp>
#include <samestep/text.hpp>

#include "explain/causes/faulty_files.hpp"

namespace samestep::tool {
namespace {

std::vector<Location> users_lines_of(const Race& race, const CellRunner& side) {
  std::vector<Location> lines;
  for (const RacingAccess& access : race) {
    const auto line = std::ranges::find_if(access.stack, [&](const Location& one) {
      const fs::path file = side.cell().build->cmake_folder() / path_of(one.file);
      return one.line != 0 && side.context().is_of_the_project(file) && fs::exists(file) &&
             !detail::is_in_a_dependency(side.context().name_of(file));
    });
    if (line == access.stack.end()) return {};
    const bool has_two_writes = race[0].is_a_write && race[1].is_a_write;
    const char* note = !access.is_a_write ? "reads it at the same time, on another thread"
                       : has_two_writes && !lines.empty()
                           ? "writes it at the same time, on another thread"
                           : "writes memory that two threads share";
    Location location = side.location_of({line->file, line->line}, note);
    location.function = line->function;
    lines.insert(access.is_a_write && !has_two_writes ? lines.begin() : lines.end(), location);
  }
  return lines;
}

}  // namespace

std::vector<Race> races_in(std::string_view reports) {
  std::vector<Race> races;
  std::size_t accesses = 2;
  RacingAccess* open = nullptr;
  while (!reports.empty()) {
    std::string_view line = take_until(reports, '\n');
    if (line.starts_with("WARNING: ThreadSanitizer: data race")) {
      races.emplace_back();
      accesses = 0;
    } else if (line.starts_with("at\t") && open != nullptr) {
      take_until(line, '\t');
      const std::uint32_t number = parse_count(take_until(line, '\t')).value_or(0);
      const std::string file(take_until(line, '\t'));
      open->stack.push_back({file, number, short_function_name(line)});
    } else if (accesses < 2 && line.find(" of size ") != std::string_view::npos) {
      open = &races.back().at(accesses++);
      open->is_a_write = line.find("rite of size") != std::string_view::npos;
    } else {
      open = nullptr;
    }
  }
  return races;
}

std::vector<Location> racing_lines(const RunPair& pair, const std::optional<Location>& writer) {
  CellRunner& side = pair.side(Role::subject);
  side.builder().require_rebuildable();
  Progress::Step step(side.context().progress, "-fsanitize=thread on " + side.name());
  Variant variant;
  variant.reports_races = true;
  for (const std::size_t unit : all_units(side)) {
    variant.units[unit].flags = {"-fsanitize=thread"};
    variant.units[unit].has_line_tables = true;
  }
  const Run run = pair.play_subject(variant, pair.play_reference(variant)).run;
  std::vector<Location> chosen;
  const std::vector<Race> races = races_in(read_text(run.record).value_or(""));
  step.finish(counted(races.size(), "race"));
  for (const Race& race : races) {
    const std::vector<Location> lines = users_lines_of(race, side);
    if (!lines.empty()) chosen = lines;
    if (writer && std::ranges::any_of(lines, [&](const Location& line) {
          return line.file == writer->file && line.line == writer->line;
        }))
      break;
  }
  return chosen;
}

}  // namespace samestep::tool
