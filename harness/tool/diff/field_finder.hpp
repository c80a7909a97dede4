// Where the fields of one frame of a take come from.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "diff/diff_input.hpp"
#include "matrix/matrix.hpp"

namespace samestep::tool {

/// The take's own fields if it has them; else those of any selected build that replays one of the
/// recordings to the same hash.
class FieldFinder {
 public:
  FieldFinder(const MatrixOptions& options, std::vector<const DiffInput*> inputs);

  /// A dump. A note says which build gave it, or why there is none.
  std::optional<fs::path> find(const DiffInput& input, std::uint32_t frame,
                               std::vector<std::string>& notes);

 private:
  /// The name of the build that wrote it.
  std::optional<std::string> replay_to(std::uint64_t hash, std::uint32_t frame,
                                       const fs::path& output, std::vector<std::string>& notes);

  const MatrixOptions& options_;
  std::vector<const DiffInput*> inputs_;
  TemporaryFolder scratch_;
  Progress progress_;
  std::optional<Matrix> matrix_;
  unsigned dumps_ = 0;
};

}  // namespace samestep::tool
