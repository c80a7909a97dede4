cmake_minimum_required(VERSION 3.25)
project(gallery C CXX)
find_package(samestep REQUIRED)

add_library(ballistics STATIC ballistics/aim.c ballistics/drag.c ballistics/wind.c)
target_include_directories(ballistics PUBLIC ballistics)

# Each file holds a simulation with a fault, and its mended twin.
file(GLOB exhibits CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" *.cpp)
foreach(exhibit IN LISTS exhibits)
  cmake_path(GET exhibit STEM name)
  samestep_add_runner(${name} SOURCES ${exhibit} GOLDEN_DIR golden)
endforeach()
if(TARGET decoy_library)
  target_link_libraries(decoy_library PRIVATE ballistics)
endif()
