#pragma once

#include <samestep/dump_file.hpp>

#include "model/cell_result.hpp"

namespace samestep::tool {

/// Fills in the diagnosis' fields. It streams for as long as the two dumps have the same paths.
ErrorSample diff_fields(DumpReader& expected, DumpReader& actual, Diagnosis& diagnosis);

ErrorSample diff_dump_files(const fs::path& expected, const fs::path& actual, Diagnosis& diagnosis);

/// The hash of the state in a dump, if the file is whole.
Expected<std::uint64_t> hash_of_dump(const fs::path& dump);

}  // namespace samestep::tool
