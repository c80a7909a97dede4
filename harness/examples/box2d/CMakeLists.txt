cmake_minimum_required(VERSION 3.25)
project(pile CXX)

find_package(samestep REQUIRED)
include(box2d.cmake)
samestep_add_runner(pile_runner SOURCES pile.cpp LIBRARIES box2d GOLDEN_DIR golden)
