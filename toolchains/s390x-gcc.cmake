include("${CMAKE_CURRENT_LIST_DIR}/samestep-toolchain.cmake")
samestep_linux_target(s390x qemu-s390x)
samestep_gcc_for(s390x-linux-gnu)
samestep_finish_toolchain()
