cmake_minimum_required(VERSION 3.25)
project(gallery C CXX)
find_package(samestep REQUIRED)

add_library(ballistics STATIC ballistics/aim.c ballistics/drag.c ballistics/wind.c)
target_include_directories(ballistics PUBLIC ballistics)

# Each file holds a simulation with a fault, and its corrected version, `<name>-mended`.
file(GLOB examples CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" *.cpp)
foreach(example IN LISTS examples)
  cmake_path(GET example STEM name)
  samestep_add_runner(${name} SOURCES ${example} GOLDEN_DIR golden)
endforeach()
if(TARGET decoy_library)
  target_link_libraries(decoy_library PRIVATE ballistics)
endif()
