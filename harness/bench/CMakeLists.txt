find_package(benchmark REQUIRED)

add_executable(samestep_bench hash_bench.cpp)
target_compile_features(samestep_bench PRIVATE cxx_std_20)
target_include_directories(samestep_bench SYSTEM PRIVATE "${SAMESTEP_XXHASH_DIR}")
target_link_libraries(samestep_bench PRIVATE samestep::sdk benchmark::benchmark_main)

add_executable(explain_bench explain_bench.cpp)
target_link_libraries(explain_bench PRIVATE benchmark::benchmark_main samestep_test_support)
