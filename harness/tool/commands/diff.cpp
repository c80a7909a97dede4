#include <fmt/format.h>

#include <algorithm>
#include <samestep/text.hpp>

#include "commands/commands.hpp"
#include "diff/field_finder.hpp"
#include "diff/input_diff.hpp"
#include "model/field_diff.hpp"
#include "util/failure.hpp"

namespace samestep::tool {
namespace {

void refuse_unlike(const DiffInput& expected, const DiffInput& actual) {
  if (fs::equivalent(expected.file, actual.file)) {
    throw Failure(ExitCode::malformed, fmt::format("{} is given twice. Name the other side's file.",
                                                   shown(actual.file)));
  }
  if (!expected.is_dump() && !actual.is_dump() && expected.simulation != actual.simulation) {
    throw Failure(
        ExitCode::malformed,
        fmt::format("{} is of {}, and {} of {}. Give two of one simulation.", shown(expected.file),
                    ticked(expected.simulation), shown(actual.file), ticked(actual.simulation)));
  }
}

CellResult compare_hashes(const DiffInput& expected, const DiffInput& actual) {
  CellResult result;
  result.preset = shown(actual.file);
  result.simulation = expected.is_dump() ? actual.simulation : expected.simulation;
  result.status = Status::pass;
  const std::uint32_t first = std::max(expected.first_frame, actual.first_frame);
  result.frames = std::min(expected.last_frame(), actual.last_frame());
  if (first > result.frames) {
    throw Failure(
        ExitCode::could_not_run,
        fmt::format("nothing to compare: one file begins on frame {}, and the other ends on "
                    "frame {}. Give two that share a frame.",
                    first, result.frames));
  }
  for (std::uint64_t number = first; number <= result.frames && !result.frame; ++number) {
    const auto frame = static_cast<std::uint32_t>(number);
    ++result.frames_compared;
    if (expected.hash_at(frame) == actual.hash_at(frame)) continue;
    result.status = Status::diverged;
    result.frame = frame;
    result.expected_hash = expected.hash_at(frame);
    result.actual_hash = actual.hash_at(frame);
  }
  return result;
}

void note_unequal_lengths(const DiffInput& expected, const DiffInput& actual, Report& report) {
  if (expected.is_dump() || actual.is_dump()) return;
  for (const auto& [input, other] :
       {std::pair{&expected, &actual}, std::pair{&actual, &expected}}) {
    const bool is_shorter = input->last_frame() < other->last_frame();
    if (!is_shorter && input->early_end.empty()) continue;
    report.notes.push_back(
        fmt::format("{} ends on frame {}{}{}", shown(input->file), input->last_frame(),
                    input->early_end.empty() ? "" : ", and " + input->early_end,
                    is_shorter ? fmt::format(". Frames {}-{} of the other were not compared",
                                             input->last_frame() + 1, other->last_frame())
                               : ""));
  }
}

}  // namespace

void diff(const MatrixOptions& matrix_options, const DiffOptions& options, Report& report) {
  const DiffInput expected = read_diff_input(options.expected);
  const DiffInput actual = read_diff_input(options.actual);
  refuse_unlike(expected, actual);
  CellResult& result = report.results.emplace_back(compare_hashes(expected, actual));
  Diagnosis& diagnosis = result.diagnosis.emplace();
  diagnosis.witness = shown(expected.file);

  const std::vector<std::string> differences =
      input_differences(expected, actual, result.frame.value_or(result.frames));
  if (!result.frame) {
    report.notes = differences;
    return note_unequal_lengths(expected, actual, report);
  }
  diagnosis.notes = differences;
  if (differences.empty() && expected.script && actual.script) {
    diagnosis.notes.emplace_back(
        "both recorded the same setup and commands up to this frame\n"
        "To replay it on every preset, copy one to its simulation's golden folder and run "
        "`samestep check`.");
  }
  FieldFinder finder(matrix_options, {&expected, &actual});
  const std::optional<fs::path> before = finder.find(expected, *result.frame, diagnosis.notes);
  const std::optional<fs::path> after = finder.find(actual, *result.frame, diagnosis.notes);
  if (before && after) diff_dump_files(*before, *after, diagnosis);
}

}  // namespace samestep::tool
