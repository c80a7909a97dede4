#include <samestep/samestep.hpp>

#include "rules.hpp"
#include "simulation.hpp"

SAMESTEP_SIMULATION(bomberman::Simulation, "bomberman", bomberman::rules::version)
