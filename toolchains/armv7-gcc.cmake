include("${CMAKE_CURRENT_LIST_DIR}/samestep-toolchain.cmake")
samestep_linux_target(armv7l qemu-arm)
samestep_gcc_for(arm-linux-gnueabihf)
samestep_finish_toolchain()
