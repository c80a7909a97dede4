include("${CMAKE_CURRENT_LIST_DIR}/samestep-toolchain.cmake")
samestep_gcc()
# The other processors that GCC runs on fuse without being asked.
if(samestep_host_cpu STREQUAL "x86_64" AND CMAKE_CXX_COMPILER AND CMAKE_C_COMPILER)
  list(APPEND CMAKE_CXX_COMPILER -mfma)
  list(APPEND CMAKE_C_COMPILER -mfma)
endif()
samestep_finish_toolchain()
