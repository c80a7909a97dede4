include("${CMAKE_CURRENT_LIST_DIR}/samestep-toolchain.cmake")
samestep_linux_target(riscv64 qemu-riscv64)
samestep_gcc_for(riscv64-linux-gnu)
samestep_finish_toolchain()
