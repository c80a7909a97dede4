add_custom_target(fuzzers)

# Makes a fuzzer of the FuzzTarget `<name>_reader` in the library, and a test that runs it.
function(add_fuzzer name library)
  if(NOT SAMESTEP_FUZZ_SECONDS)
    return()
  endif()
  add_executable(fuzz_${name} "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/fuzzer.cpp")
  target_compile_definitions(fuzz_${name} PRIVATE FUZZ_TARGET=${name}_reader)
  target_link_libraries(fuzz_${name} PRIVATE ${library})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${name})

  set(corpus "${PROJECT_BINARY_DIR}/corpus/${name}")
  file(MAKE_DIRECTORY "${corpus}" "${PROJECT_BINARY_DIR}/findings")
  add_test(NAME fuzz.${name} COMMAND fuzz_${name} -max_total_time=${SAMESTEP_FUZZ_SECONDS}
    -timeout=20 -print_final_stats=1 "-artifact_prefix=${PROJECT_BINARY_DIR}/findings/${name}-"
    "${corpus}")
  math(EXPR timeout "${SAMESTEP_FUZZ_SECONDS} + 300")
  set_tests_properties(fuzz.${name} PROPERTIES LABELS fuzz TIMEOUT ${timeout})
endfunction()
