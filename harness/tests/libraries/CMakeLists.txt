# Tests of the SDK's headers for other libraries, against those libraries.
find_package(Boost REQUIRED)
find_package(cereal REQUIRED)
find_package(glm REQUIRED)
add_executable(samestep_library_tests serializers_test.cpp)
target_link_libraries(samestep_library_tests PRIVATE
  samestep_test_support Boost::headers cereal::cereal glm::glm)

find_package(EnTT 3.16 QUIET HINTS "${PROJECT_SOURCE_DIR}/build/entt")
if(EnTT_FOUND)
  target_sources(samestep_library_tests PRIVATE entt_test.cpp)
  target_link_libraries(samestep_library_tests PRIVATE EnTT::EnTT)
else()
  message(WARNING "EnTT 3.16 is not installed, so its header is not tested.")
endif()
gtest_discover_tests(samestep_library_tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS unit)
