include("${CMAKE_CURRENT_LIST_DIR}/samestep-toolchain.cmake")
samestep_clang_19()
samestep_need(samestep_libcxx FILES ${samestep_llvm}/lib/libc++.so PACKAGES libc++-19-dev)
samestep_need(samestep_libcxxabi FILES ${samestep_llvm}/lib/libc++abi.so PACKAGES libc++abi-19-dev)
# As part of the compiler, it survives a project that replaces CMAKE_CXX_FLAGS.
list(APPEND CMAKE_CXX_COMPILER -stdlib=libc++)
samestep_finish_toolchain()
