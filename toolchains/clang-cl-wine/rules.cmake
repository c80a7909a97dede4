# Replaces CMake's rules for clang-cl, which expect the Windows SDK. CMake reads this once for each
# language, after its own.
set(samestep_here "${CMAKE_CURRENT_LIST_DIR}")
cmake_path(GET samestep_ucrt PARENT_PATH samestep_wine_libraries)

set(samestep_c_flags /GS- /Zl -D_UCRT
  "-imsvc${samestep_here}/after-libcxx" -imsvc/usr/include/wine/wine/msvcrt
  -imsvc/usr/include/wine/wine/windows)
# libc++ wraps Clang's own headers, so it has to come before them, as only -I does.
set(samestep_cxx_flags /GR- /Zc:threadSafeInit- -Xclang -fno-rtti
  "-I${samestep_here}/before-libcxx" "-I${samestep_llvm}/include/c++/v1" ${samestep_c_flags})

# The run-time is built once for a build folder, and CMake's own test projects are told where.
if(NOT SAMESTEP_CLANG_CL_RUNTIME)
  set(samestep_folder "${CMAKE_BINARY_DIR}/samestep-files/clang-cl-runtime")
  file(MAKE_DIRECTORY "${samestep_folder}")
  set(samestep_objects "")
  foreach(samestep_part IN ITEMS aligned_new libcxx math new start_up wmain)
    execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER}
      "${CMAKE_C_COMPILER}" --target=x86_64-pc-windows-msvc /std:c++20 /O2 /Oi- /Gy /W4 /WX
      ${samestep_cxx_flags} /c "/Fo${samestep_folder}/${samestep_part}.obj"
      -- "${samestep_here}/${samestep_part}.cpp")
    list(APPEND samestep_objects ${samestep_part}.obj)
  endforeach()
  execute_process(COMMAND_ERROR_IS_FATAL ANY WORKING_DIRECTORY "${samestep_folder}"
    COMMAND "${CMAKE_AR}" /out:runtime.lib ${samestep_objects})
  set(SAMESTEP_CLANG_CL_RUNTIME "${samestep_folder}/runtime.lib" CACHE INTERNAL "")
endif()
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES SAMESTEP_CLANG_CL_RUNTIME)

foreach(samestep_language IN ITEMS C CXX)
  string(TOLOWER "samestep_${samestep_language}_flags" samestep_flags)
  list(JOIN ${samestep_flags} "\" \"" samestep_flags)
  set(CMAKE_${samestep_language}_COMPILE_OBJECT
    "<CMAKE_${samestep_language}_COMPILER> /nologo \"${samestep_flags}\" <DEFINES> <INCLUDES> \
<FLAGS> /Fo<OBJECT> -c -- <SOURCE>")
  set(CMAKE_${samestep_language}_LINK_EXECUTABLE
    "<CMAKE_LINKER> /nologo /nodefaultlib /entry:mainCRTStartup /subsystem:console \
/stack:8388608 <OBJECTS> /out:<TARGET> <LINK_FLAGS> \
<LINK_LIBRARIES> \"${SAMESTEP_CLANG_CL_RUNTIME}\" \"${samestep_ucrt}\" \
\"${samestep_wine_libraries}/libkernel32.a\"")
  set(CMAKE_${samestep_language}_STANDARD_LIBRARIES_INIT "")
  set(CMAKE_${samestep_language}_FLAGS_INIT "")
  set(CMAKE_${samestep_language}_FLAGS_DEBUG_INIT "/Z7 /Od")
  set(CMAKE_${samestep_language}_FLAGS_RELWITHDEBINFO_INIT "/O2 /Z7 /DNDEBUG")
endforeach()
