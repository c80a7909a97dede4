#include "check/growth.hpp"

#include <algorithm>
#include <cmath>

#include "model/field_diff.hpp"
#include "suite/golden_file.hpp"

namespace samestep::tool {

std::vector<std::uint32_t> frames_to_sample(std::uint32_t first, std::uint32_t last) {
  constexpr int samples = 10;
  std::vector<std::uint32_t> frames;
  std::uint32_t distance = 0;
  for (int i = 0; i < samples && first + distance < last; ++i) {
    const double spread = std::pow(static_cast<double>(last - first), i / (samples - 1.0));
    distance = std::max(distance + 1, static_cast<std::uint32_t>(std::lround(spread)));
    frames.push_back(first + distance);
  }
  return frames;
}

std::vector<ErrorSample> sample_growth(const Cell& cell, const Runner& witness,
                                       std::uint32_t first_bad_frame) {
  HashFileReader golden = open_hashes(cell.suite->location(cell.script).golden_path());
  const fs::path expected = cell.scratch_file(".later.expected.dump");
  const fs::path actual = cell.scratch_file(".later.actual.dump");
  std::vector<ErrorSample> samples;
  for (const std::uint32_t frame : frames_to_sample(first_bad_frame, golden.header().frames)) {
    std::optional<std::uint64_t> golden_hash;
    do {
      golden_hash = golden.next();
    } while (golden_hash && golden.frames_read() <= frame);
    if (!dump(*cell.runner, *cell.suite, cell.script, frame, actual)) break;
    const Expected<std::uint64_t> hash = dump(witness, *cell.suite, cell.script, frame, expected);
    if (!hash || *hash != golden_hash) break;
    Diagnosis fields;
    samples.push_back(diff_dump_files(expected, actual, fields));
  }
  fs::remove(expected);
  fs::remove(actual);
  return samples;
}

}  // namespace samestep::tool
