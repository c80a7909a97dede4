#include "render/diff_report.hpp"

#include <fmt/format.h>

#include <samestep/text.hpp>

#include "render/diagnosis_text.hpp"

namespace samestep::tool {

std::string render_diff(const MatrixResults& report) {
  if (report.results.empty()) return {};
  const CellResult& result = report.results.front();
  const Diagnosis& diagnosis = result.diagnosis.value();
  if (!result.frame) {
    std::string text;
    for (const std::string& note : report.notes) text += concat({"NOTE  ", printable(note), "\n"});
    return text + fmt::format("PASS  {} and {} match on {}\n", diagnosis.witness, result.preset,
                              result.frames_compared == 1
                                  ? fmt::format("frame {}", result.frames)
                                  : fmt::format("frames 0-{}", result.frames));
  }
  const bool is_from_the_start = result.frames_compared == std::uint64_t{*result.frame} + 1;
  return fmt::format("DIVERGED  {} (actual) from {} (expected)\n  {}\n{}", result.preset,
                     diagnosis.witness,
                     is_from_the_start && result.frames != 0
                         ? describe_first_bad_frame(*result.frame, result.frames)
                         : fmt::format("frame {}", *result.frame),
                     diagnosis_lines(diagnosis));
}

}  // namespace samestep::tool
