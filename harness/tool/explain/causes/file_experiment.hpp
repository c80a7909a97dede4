#pragma once

#include <functional>
#include <string>
#include <vector>

#include "explain/causes/faulty_files.hpp"

namespace samestep::tool {

/// Goes on from the faulty files of one side.
using Refinement = std::function<void(const Improvement& improvement, const FaultyFiles& faulty,
                                      Attribution& attribution)>;

/// A change to the compilation of files that needs no control but itself, traced to those files.
Experiment file_experiment(const std::string& name, const FileChange& change,
                           Refinement refine = {});

/// For a hypothesis whose experiments do not depend on the divergence.
Hypothesis::Experiments always(std::vector<Experiment> experiments);

}  // namespace samestep::tool
