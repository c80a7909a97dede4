cmake_minimum_required(VERSION 3.25)
project(gallery CXX)
find_package(samestep REQUIRED)
find_package(Threads REQUIRED)

# Each file holds a simulation with one fault, and its corrected version, `<name>-mended`.
samestep_add_runner(gallery_runner GOLDEN_DIR golden LIBRARIES Threads::Threads SOURCES
  address_order.cpp clock.cpp fp_environment.cpp locale.cpp presentation.cpp snapshot_gap.cpp
  static_state.cpp threads.cpp uninitialised_memory.cpp)
