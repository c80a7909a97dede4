cmake_minimum_required(VERSION 3.25)
project(ballast CXX)
find_package(samestep REQUIRED)
samestep_add_runner(ballast SOURCES ballast.cpp GOLDEN_DIR golden)
