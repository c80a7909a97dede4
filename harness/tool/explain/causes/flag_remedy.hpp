#pragma once

#include <functional>
#include <string>
#include <vector>

#include "explain/causes/guilty_files.hpp"

namespace samestep::tool {

/// Goes on from the guilty files of one side.
using Refinement = std::function<void(const Cure& cure, const GuiltyFiles& guilty, Blame& blame)>;

/// A change to the compilation of files that needs no control but itself, traced to those files.
Remedy file_remedy(const std::string& name, const FileChange& change, Refinement refine = {});

/// For a suspect whose remedies do not depend on the scene.
decltype(Suspect::remedies) always(std::vector<Remedy> remedies);

}  // namespace samestep::tool
