#pragma once

#include <string>

#include "explain/causes/suspect.hpp"

namespace samestep::tool {

/// Blames the lines that last made a call, up to the scene's frame. `question` is the call as the
/// instruments know it, and `apparatus` puts them in its way.
void name_callers(const Scene& scene, const Treatment& apparatus, const Words& question,
                  const std::string& note, Blame& blame);

}  // namespace samestep::tool
