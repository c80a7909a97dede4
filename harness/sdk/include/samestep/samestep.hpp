// Everything that a simulation needs.
#pragma once

#include <samestep/pool.h>
#include <samestep/checkpoint.hpp>
#include <samestep/describe.hpp>
#include <samestep/hooks.hpp>
#include <samestep/input.hpp>
#include <samestep/recorder.hpp>
#include <samestep/simulation.hpp>
#include <samestep/snapshot.hpp>
#include <samestep/state.hpp>
