# Each simulation has a fault that its scripts miss: `samestep check` passes, and `samestep hunt` does not.
cmake_minimum_required(VERSION 3.25)
project(traps CXX)
find_package(samestep REQUIRED)
samestep_add_runner(traps_runner GOLDEN_DIR golden
  SOURCES cannon.cpp duel.cpp ledger.cpp lift.cpp parry.cpp vault.cpp)
