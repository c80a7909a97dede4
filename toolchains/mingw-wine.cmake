include("${CMAKE_CURRENT_LIST_DIR}/samestep-toolchain.cmake")
samestep_need_host(x86_64)
samestep_wine_target()
samestep_need(CMAKE_CXX_COMPILER PROGRAMS x86_64-w64-mingw32-g++-posix
  PACKAGES g++-mingw-w64-x86-64-posix)
samestep_need(CMAKE_C_COMPILER PROGRAMS x86_64-w64-mingw32-gcc-posix
  PACKAGES g++-mingw-w64-x86-64-posix)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
samestep_finish_toolchain()
