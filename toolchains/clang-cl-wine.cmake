# Microsoft's ABI and front-end rules, with Wine's C library and libc++. It is not MSVC.
include("${CMAKE_CURRENT_LIST_DIR}/samestep-toolchain.cmake")
samestep_need_host(x86_64)
samestep_wine_target()
samestep_need(CMAKE_CXX_COMPILER PROGRAMS clang-cl-19 PACKAGES clang-tools-19)
samestep_need(CMAKE_LINKER PROGRAMS lld-link-19 PACKAGES lld-19)
samestep_need(CMAKE_AR PROGRAMS llvm-lib-19 PACKAGES llvm-19)
samestep_need(CMAKE_RC_COMPILER PROGRAMS llvm-rc-19 PACKAGES llvm-19)
samestep_need(samestep_libcxx FILES ${samestep_llvm}/include/c++/v1/vector PACKAGES libc++-19-dev)
samestep_need(samestep_ucrt FILES /usr/lib/x86_64-linux-gnu/wine/x86_64-windows/libucrtbase.a
  PACKAGES libwine-dev)

set(CMAKE_C_COMPILER "${CMAKE_CXX_COMPILER}")
set(CMAKE_CXX_COMPILER_TARGET x86_64-pc-windows-msvc)
set(CMAKE_C_COMPILER_TARGET x86_64-pc-windows-msvc)
set(CMAKE_USER_MAKE_RULES_OVERRIDE "${CMAKE_CURRENT_LIST_DIR}/clang-cl-wine/rules.cmake")
set(CMAKE_MSVC_RUNTIME_LIBRARY "")
# The scanner would not get the folders of headers that the rules add.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
samestep_finish_toolchain()
