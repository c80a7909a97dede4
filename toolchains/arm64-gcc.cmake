include("${CMAKE_CURRENT_LIST_DIR}/samestep-toolchain.cmake")
samestep_linux_target(aarch64 qemu-aarch64)
samestep_gcc_for(aarch64-linux-gnu)
samestep_finish_toolchain()
