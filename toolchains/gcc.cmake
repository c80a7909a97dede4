include("${CMAKE_CURRENT_LIST_DIR}/samestep-toolchain.cmake")
samestep_gcc()
samestep_finish_toolchain()
