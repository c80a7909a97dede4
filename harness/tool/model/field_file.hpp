// The file of fields that a recorder writes beside its script.
#pragma once

#include <cstdint>
#include <samestep/error.hpp>
#include <samestep/io.hpp>
#include <samestep/state.hpp>
#include <string>
#include <vector>

#include "util/files.hpp"

namespace samestep::tool {

/// It has no checksum of its own: believe the fields only if they have the frame's hash.
Expected<std::vector<Field>> read_recorded_fields(Files& files, const std::string& path,
                                                  std::uint32_t frame);

/// Writes a dump of the frame, if the recording's fields have that hash.
[[nodiscard]] std::optional<Error> dump_recorded_frame(const fs::path& recording,
                                                       std::uint32_t frame, std::uint64_t hash,
                                                       const fs::path& output);

}  // namespace samestep::tool
