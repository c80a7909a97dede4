// Finding the paths of what references point to, which may be described after them.
#pragma once

#include <samestep/detail/outputs.hpp>
#include <vector>

namespace samestep::detail {

std::vector<TargetPath> find_target_paths(FieldWriter::Walk walk, const void* object);

/// Empty if the target is not described.
std::string_view path_of_target(const std::vector<TargetPath>& paths, ByteView target);

}  // namespace samestep::detail
