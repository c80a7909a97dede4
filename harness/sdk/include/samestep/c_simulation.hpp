// A simulation in C, for the calls of the C++ API that take a Simulation.
#pragma once

#include <samestep/samestep.h>

#include <samestep/simulation.hpp>

namespace samestep {

/// It refers to `given`, and panics if that lacks a hook that it needs.
Simulation simulation_of(const samestep_simulation& given);

}  // namespace samestep
