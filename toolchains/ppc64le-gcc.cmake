include("${CMAKE_CURRENT_LIST_DIR}/samestep-toolchain.cmake")
samestep_linux_target(ppc64le qemu-ppc64le)
samestep_gcc_for(powerpc64le-linux-gnu)
samestep_finish_toolchain()
