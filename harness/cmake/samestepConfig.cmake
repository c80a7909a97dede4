# The package. It builds the SDK from source in the caller's project, so that one installation
# serves every toolchain. It works from any folder that has `sdk` beside it.
if(CMAKE_VERSION VERSION_LESS 3.25)
  message(FATAL_ERROR "samestep needs CMake 3.25 or later; this is ${CMAKE_VERSION}.")
endif()

# The SDK is C++ inside, also for a project in C.
if(NOT CMAKE_CXX_COMPILER_LOADED)
  enable_language(CXX)
endif()

if(NOT TARGET samestep::sdk)
  cmake_policy(PUSH)
  cmake_policy(VERSION 3.25)
  include("${CMAKE_CURRENT_LIST_DIR}/sdk.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/strict_fp.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/portable.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/manifest.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/add_runner.cmake")
  _samestep_add_sdk()
  _samestep_add_portable()
  cmake_policy(POP)
endif()
