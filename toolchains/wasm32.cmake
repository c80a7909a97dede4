include("${CMAKE_CURRENT_LIST_DIR}/samestep-toolchain.cmake")
samestep_clang_19()
samestep_need(samestep_lld PROGRAMS wasm-ld-19 PACKAGES lld-19)
samestep_need(samestep_libc FILES /usr/lib/wasm32-wasi/libc.a PACKAGES wasi-libc)
samestep_need(samestep_libcxx FILES ${samestep_llvm}/lib/wasm32-wasi/libc++.a
  PACKAGES libc++-19-dev-wasm32)
samestep_need(samestep_libcxxabi FILES ${samestep_llvm}/lib/wasm32-wasi/libc++abi.a
  PACKAGES libc++abi-19-dev-wasm32)
samestep_need(samestep_builtins
  FILES ${samestep_llvm}/lib/clang/19/lib/wasi/libclang_rt.builtins-wasm32.a
  PACKAGES libclang-rt-19-dev-wasm32)
samestep_need(samestep_node PROGRAMS node nodejs PACKAGES nodejs)
samestep_need(CMAKE_AR PROGRAMS llvm-ar-19 PACKAGES llvm-19)
samestep_need(CMAKE_RANLIB PROGRAMS llvm-ranlib-19 PACKAGES llvm-19)

set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_CXX_COMPILER_TARGET wasm32-wasi)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
# WASI's C++ library has no exceptions.
list(APPEND CMAKE_CXX_COMPILER -fno-exceptions)
# The default stack is 64 KB. Placed first, one that overflows traps and corrupts nothing.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,-z,stack-size=8388608 -Wl,--stack-first")
set(CMAKE_CROSSCOMPILING_EMULATOR "${samestep_node}" --no-warnings
  --experimental-wasi-unstable-preview1 "${CMAKE_CURRENT_LIST_DIR}/launchers/wasi.cjs")
samestep_finish_toolchain()
