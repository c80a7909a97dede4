find_library(SAMESTEP_MPFR mpfr REQUIRED)
include_directories(..)

add_executable(samestep_make_tables make_tables.cpp)
target_link_libraries(samestep_make_tables PRIVATE "${SAMESTEP_MPFR}")
add_test(NAME PortableMaths.TheTablesAreWhatMpfrGives
  COMMAND sh -c "\"$0\" | cmp - \"$1\"" $<TARGET_FILE:samestep_make_tables>
    "${PROJECT_SOURCE_DIR}/harness/sdk/portable/tables.hpp")
set_tests_properties(PortableMaths.TheTablesAreWhatMpfrGives PROPERTIES LABELS unit)

add_executable(samestep_portable_tests accuracy_test.cpp stand_ins_test.cpp)
target_compile_features(samestep_portable_tests PRIVATE cxx_std_20)
# It goes through every float.
set_source_files_properties(accuracy_test.cpp PROPERTIES COMPILE_OPTIONS -O1)
target_link_libraries(samestep_portable_tests
  PRIVATE samestep::portable samestep::sdk GTest::gmock GTest::gtest_main "${SAMESTEP_MPFR}")
gtest_discover_tests(samestep_portable_tests DISCOVERY_MODE PRE_TEST
  TEST_FILTER "-Slow*" PROPERTIES LABELS unit)
gtest_discover_tests(samestep_portable_tests DISCOVERY_MODE PRE_TEST
  TEST_FILTER "Slow*" PROPERTIES LABELS slow TIMEOUT 3600)
