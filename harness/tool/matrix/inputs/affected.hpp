// Which parts of a build a change to a file can reach. When in doubt, it does.
#pragma once

#include "matrix/inputs/build_graph.hpp"
#include "matrix/inputs/configure_reads.hpp"
#include "matrix/inputs/file_states.hpp"

namespace samestep::tool {

/// Scripts, goldens and reports, which reach only what names them one by one.
bool is_data_of_samestep(const std::string& path);

bool affects_configuring(const ChangedFile& change, const ConfigureReads& reads);

/// Only those that have an output.
std::vector<const BuildStep*> steps_affected_by(const std::vector<ChangedFile>& changes,
                                                const BuildGraph& graph);

}  // namespace samestep::tool
