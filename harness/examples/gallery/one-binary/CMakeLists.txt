cmake_minimum_required(VERSION 3.25)
project(gallery CXX)
find_package(samestep REQUIRED)
find_package(Threads REQUIRED)

# Each file holds a simulation with one fault, and its corrected version, `<name>-mended`.
samestep_add_runner(gallery_runner GOLDEN_DIR golden WORKING_DIRECTORY data LIBRARIES Threads::Threads
  SOURCES address_order.cpp clock.cpp core_count.cpp entropy.cpp environment.cpp file_order.cpp
  fp_environment.cpp init_order.cpp init_order_tariffs.cpp locale.cpp out_of_bounds.cpp
  outside_file.cpp presentation.cpp snapshot_gap.cpp static_state.cpp threads.cpp
  uninitialised_memory.cpp use_after_free.cpp)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_sources(gallery_runner PRIVATE approximate_instruction.cpp cpu_dispatch.cpp)
endif()
