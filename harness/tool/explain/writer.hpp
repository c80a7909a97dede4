// The line that stores the first field that differs, from the very binaries that differ.
#pragma once

#include "explain/script_runs.hpp"

namespace samestep::tool {

struct Writer {
  /// The call stack.
  std::vector<Location> lines;
  std::string path;
  std::string preset;
};

/// Empty if neither runner can see its writes, or no field of the first few is stored on the frame.
/// `reference` may be null, if no build gives the expected state.
std::optional<Writer> find_writer(const PresetRun& subject, const PresetRun* reference,
                                  std::uint32_t frame, const std::vector<FieldDifference>& fields);

}  // namespace samestep::tool
