// The sources that a revision does not pin, because git does not track them in this repository.
#pragma once

#include "certificates/certificate.hpp"
#include "matrix/inputs/file_states.hpp"

namespace samestep::tool {

/// Those of a build's inputs, less the system's files and samestep's own. None outside git.
std::vector<OutsideSource> outside_sources_among(const FileStates& inputs,
                                                 const fs::path& source_folder);

/// Line ends do not count. Empty if there is no such file.
std::optional<std::uint64_t> digest_of_source(const fs::path& file);

}  // namespace samestep::tool
