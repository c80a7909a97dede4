find_package(rapidcheck REQUIRED)

# Optimising the tests would take far longer than it saves.
add_compile_options(-O0)

add_library(sim_fuzz_targets STATIC world_reader.cpp)
target_link_libraries(sim_fuzz_targets PUBLIC bomberman samestep_fuzz_targets)
add_fuzzer(world sim_fuzz_targets)

add_executable(sim_unit_tests fixed_test.cpp game_test.cpp geometry_test.cpp room_test.cpp
  simulation_test.cpp)
target_link_libraries(sim_unit_tests PRIVATE sim_fuzz_targets rapidcheck)
gtest_discover_tests(sim_unit_tests DISCOVERY_MODE PRE_TEST
  PROPERTIES LABELS unit ENVIRONMENT "RC_PARAMS=seed=1 max_success=20000")

add_test(NAME Mutants.EachCanStillBeMade
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/../measure/mutate.sh" --list)
set_tests_properties(Mutants.EachCanStillBeMade PROPERTIES LABELS unit)

add_executable(sim_matrix_tests matrix_test.cpp)
target_link_libraries(sim_matrix_tests PRIVATE samestep_test_support)
gtest_discover_tests(sim_matrix_tests DISCOVERY_MODE PRE_TEST
  TEST_FILTER "-Slow*" PROPERTIES LABELS matrix TIMEOUT 2400 RUN_SERIAL ON)
gtest_discover_tests(sim_matrix_tests DISCOVERY_MODE PRE_TEST
  TEST_FILTER "Slow*" PROPERTIES LABELS slow TIMEOUT 3600 RUN_SERIAL ON)
