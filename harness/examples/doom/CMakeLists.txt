cmake_minimum_required(VERSION 3.25)
project(doom C CXX)

find_package(samestep REQUIRED)
include(engine.cmake)
include(demos.cmake)
samestep_add_runner(doom_runner SOURCES game.c state.c headless.c LIBRARIES engine GOLDEN_DIR golden)
samestep_forbid_undescribed_members()
