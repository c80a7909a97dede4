# What every toolchain file here is written with.
#
# `cmake -P <toolchain file>` prints, one fact a line, whether the toolchain can be used on this
# machine. That is how the tool and `./dev` know, so no list of programs is kept twice.

cmake_policy(VERSION 3.25)

set(samestep_missing "")
set(samestep_packages "")

cmake_host_system_information(RESULT samestep_host_cpu QUERY OS_PLATFORM)
string(TOLOWER "${samestep_host_cpu}" samestep_host_cpu)
if(samestep_host_cpu STREQUAL "amd64")
  set(samestep_host_cpu x86_64)
elseif(samestep_host_cpu STREQUAL "arm64")
  set(samestep_host_cpu aarch64)
endif()

function(samestep_report fact)
  if(CMAKE_SCRIPT_MODE_FILE)
    message(NOTICE "${fact}")
  endif()
endfunction()

# samestep_need(<variable> PROGRAMS <name>... | FILES <path>...  PACKAGES <Debian package>...)
# Sets the variable to the first that exists.
function(samestep_need variable)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PROGRAMS;FILES;PACKAGES")
  set(found found-NOTFOUND)
  if(arg_PROGRAMS)
    find_program(found NAMES ${arg_PROGRAMS} NO_CACHE NO_CMAKE_FIND_ROOT_PATH
      NO_CMAKE_SYSTEM_PATH)
  endif()
  foreach(file IN LISTS arg_FILES)
    if(NOT found AND EXISTS "${file}")
      set(found "${file}")
    endif()
  endforeach()

  if(found)
    set(${variable} "${found}" PARENT_SCOPE)
    # The time shows the tool that a compiler was upgraded in place.
    file(TIMESTAMP "${found}" modified "%s")
    samestep_report("found ${modified} ${found}")
  else()
    set(wanted ${arg_PROGRAMS} ${arg_FILES})
    list(GET wanted 0 wanted)
    set(samestep_missing ${samestep_missing} "${wanted}" PARENT_SCOPE)
    set(samestep_packages ${samestep_packages} ${arg_PACKAGES} PARENT_SCOPE)
  endif()
endfunction()

# The last line of a toolchain file.
function(samestep_finish_toolchain)
  if(samestep_missing STREQUAL "")
    samestep_report("ready")
    return()
  endif()
  list(REMOVE_DUPLICATES samestep_packages)
  list(JOIN samestep_missing ", " missing)
  list(JOIN samestep_packages " " packages)
  samestep_report("missing ${missing}")
  samestep_report("packages ${packages}")
  if(NOT CMAKE_SCRIPT_MODE_FILE)
    if(packages)
      set(packages " On Debian: sudo apt-get install ${packages}")
    endif()
    message(FATAL_ERROR "This preset needs ${missing}.${packages}")
  endif()
endfunction()

# For what no package can fix.
macro(samestep_need_host cpu)
  if(NOT samestep_host_cpu STREQUAL "${cpu}" OR NOT CMAKE_HOST_SYSTEM_NAME STREQUAL "Linux")
    set(samestep_missing "an ${cpu} Linux machine")
    samestep_finish_toolchain()
    return()
  endif()
endmacro()

# Linux on some processor: native if this machine has it; else linked statically, and emulated if
# this machine cannot run it.
macro(samestep_linux_target cpu emulator)
  if(NOT samestep_host_cpu STREQUAL "${cpu}" OR NOT CMAKE_HOST_SYSTEM_NAME STREQUAL "Linux")
    set(CMAKE_SYSTEM_NAME Linux)
    set(CMAKE_SYSTEM_PROCESSOR ${cpu})
    set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
    if(NOT "${cpu} on ${samestep_host_cpu}" STREQUAL "i686 on x86_64")
      samestep_need(CMAKE_CROSSCOMPILING_EMULATOR PROGRAMS ${emulator} ${emulator}-static
        PACKAGES qemu-user)
    endif()
  endif()
endmacro()

macro(samestep_gcc)
  samestep_need(CMAKE_CXX_COMPILER PROGRAMS g++ PACKAGES g++)
  samestep_need(CMAKE_C_COMPILER PROGRAMS gcc PACKAGES g++)
endmacro()

macro(samestep_gcc_for triple)
  set(samestep_gcc_package g++)
  if(CMAKE_SYSTEM_PROCESSOR AND NOT CMAKE_SYSTEM_PROCESSOR STREQUAL samestep_host_cpu)
    set(samestep_gcc_package "g++-${triple}")
  endif()
  samestep_need(CMAKE_CXX_COMPILER PROGRAMS ${triple}-g++ PACKAGES ${samestep_gcc_package})
  samestep_need(CMAKE_C_COMPILER PROGRAMS ${triple}-gcc PACKAGES ${samestep_gcc_package})
endmacro()

# Debian's Clang 19, whose libraries the cross presets are written for.
set(samestep_llvm /usr/lib/llvm-19)
macro(samestep_clang_19)
  samestep_need(CMAKE_CXX_COMPILER PROGRAMS clang++-19 PACKAGES clang-19)
  samestep_need(CMAKE_C_COMPILER PROGRAMS clang-19 PACKAGES clang-19)
endmacro()

# Windows programs, run by Wine.
macro(samestep_wine_target)
  set(CMAKE_SYSTEM_NAME Windows)
  set(CMAKE_SYSTEM_PROCESSOR x86_64)
  samestep_need(samestep_wine PROGRAMS wine PACKAGES wine wine64)
  set(CMAKE_CROSSCOMPILING_EMULATOR sh "${CMAKE_CURRENT_LIST_DIR}/launchers/wine.sh")
endmacro()
