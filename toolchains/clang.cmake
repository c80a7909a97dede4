include("${CMAKE_CURRENT_LIST_DIR}/samestep-toolchain.cmake")
samestep_need(CMAKE_CXX_COMPILER PROGRAMS clang++-19 clang++ PACKAGES clang-19)
samestep_need(CMAKE_C_COMPILER PROGRAMS clang-19 clang PACKAGES clang-19)
samestep_finish_toolchain()
