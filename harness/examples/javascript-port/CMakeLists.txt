cmake_minimum_required(VERSION 3.25)
project(meadow CXX)
find_package(samestep REQUIRED)
samestep_add_runner(meadow_runner
  SOURCES meadow.cpp LIBRARIES samestep::strict_fp GOLDEN_DIR golden)
