# Defines samestep::strict_fp: each compiler's flags for strict IEEE arithmetic.
add_library(samestep::strict_fp INTERFACE IMPORTED GLOBAL)

block()
  set(link "")
  if(CMAKE_CXX_COMPILER_ID STREQUAL "MSVC")
    # Before Visual Studio 2022, /fp:precise still allowed contraction.
    if(MSVC_VERSION LESS 1930)
      set(compile /fp:strict)
    else()
      set(compile /fp:precise)
    endif()
  elseif(CMAKE_CXX_COMPILER_FRONTEND_VARIANT STREQUAL "MSVC")
    set(compile /fp:precise /clang:-ffp-contract=off)
  else()
    # In the other order Clang warns that one overrides the other.
    set(compile -ffp-contract=off -fno-fast-math)
    # Without these, start-up code from -ffast-math still flushes denormals.
    set(link -fno-fast-math -fno-unsafe-math-optimizations)
    include(CheckCXXSymbolExists)
    set(CMAKE_REQUIRED_QUIET ON)
    set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
    if(CMAKE_SIZEOF_VOID_P EQUAL 4)
      check_cxx_symbol_exists(__i386__ "" SAMESTEP_TARGET_HAS_X87)
    endif()
    if(SAMESTEP_TARGET_HAS_X87)
      list(APPEND compile -msse2 -mfpmath=sse)
    endif()
  endif()
  list(JOIN compile " " compile)
  # SHELL: keeps the flags together and in order, even if the target already has one of them.
  target_compile_options(samestep::strict_fp INTERFACE
    "$<$<COMPILE_LANGUAGE:C,CXX>:SHELL:${compile}>")
  target_link_options(samestep::strict_fp INTERFACE ${link})
endblock()
