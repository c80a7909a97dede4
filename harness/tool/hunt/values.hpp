// Arguments, drawn so that the edges of a range come up often.
#pragma once

#include <samestep/hooks.hpp>
#include <string>

#include "hunt/portable_random.hpp"

namespace samestep::tool {

std::string draw_argument(const Parameter& parameter, PortableRandom& random);

/// For an argument that nothing is declared about: one of the same look. A word stays as it is.
std::string draw_like(const std::string& argument, PortableRandom& random);

}  // namespace samestep::tool
