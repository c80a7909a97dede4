cmake_minimum_required(VERSION 3.25)
project(pong CXX)
find_package(samestep REQUIRED)
samestep_add_runner(pong_runner SOURCES pong.cpp GOLDEN_DIR golden)
