include("${CMAKE_CURRENT_LIST_DIR}/samestep-toolchain.cmake")
samestep_linux_target(i686 qemu-i386)
samestep_gcc_for(i686-linux-gnu)
samestep_finish_toolchain()
