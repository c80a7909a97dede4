# Defines samestep::portable, the library of maths and stand-ins, and samestep::portable_math, which
# also sends a target's own calls of <math.h> to it.
function(_samestep_add_portable)
  cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH package_root)
  set(sdk "${package_root}/sdk")

  add_library(samestep_portable STATIC EXCLUDE_FROM_ALL)
  _samestep_add_joined_sources(samestep_portable maths "${sdk}/portable" exponentials hyperbolic
    inverse_trigonometric logarithms powers trigonometric windows_imports)
  _samestep_add_joined_sources(samestep_portable stand_ins "${sdk}/portable" distributions
    saturation stable_qsort)
  target_include_directories(samestep_portable PRIVATE "${sdk}/include")
  target_compile_features(samestep_portable PRIVATE cxx_std_17)
  target_link_libraries(samestep_portable PRIVATE samestep::strict_fp)
  _samestep_treat_as_foreign(samestep_portable)
  # Inlined into a caller, its arithmetic could take on that caller's flags.
  set_target_properties(samestep_portable PROPERTIES
    UNITY_BUILD OFF INTERPROCEDURAL_OPTIMIZATION OFF POSITION_INDEPENDENT_CODE ON)
  if(NOT MSVC)
    target_compile_options(samestep_portable PRIVATE -fno-lto)
  endif()

  # Imported, so that a target that links one can still be exported.
  add_library(samestep::portable INTERFACE IMPORTED GLOBAL)
  target_include_directories(samestep::portable INTERFACE "${sdk}/include")
  target_link_libraries(samestep::portable INTERFACE samestep_portable)

  add_library(samestep::portable_math INTERFACE IMPORTED GLOBAL)
  target_link_libraries(samestep::portable_math INTERFACE samestep::portable samestep::strict_fp)
  set(redirect "${sdk}/portable/redirect")
  # Without these flags the compiler would fold a call, or merge two, by rules of its own.
  file(STRINGS "${sdk}/include/samestep/detail/portable_functions.def" flags REGEX "^SAMESTEP_")
  list(APPEND flags "(sincos)")
  list(TRANSFORM flags REPLACE ".*\\((.+)\\)" "-fno-builtin-\\1;-fno-builtin-\\1f")
  if(CMAKE_CXX_COMPILER_ID STREQUAL "MSVC")
    set(flags "/FI${redirect}/redirect.h")
  elseif(MSVC)
    set(flags ${flags})
    list(TRANSFORM flags PREPEND /clang:)
    list(APPEND flags "/FI${redirect}/redirect.h" "/I${redirect}")
  else()
    list(APPEND flags "-include${redirect}/redirect.h")
    target_include_directories(samestep::portable_math INTERFACE "${redirect}")
  endif()
  target_compile_options(samestep::portable_math INTERFACE "$<$<COMPILE_LANGUAGE:C,CXX>:${flags}>")
endfunction()
