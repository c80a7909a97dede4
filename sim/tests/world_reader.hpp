#pragma once

#include "fuzz/target.hpp"

namespace samestep::testing {

extern const FuzzTarget world_reader;

}  // namespace samestep::testing
