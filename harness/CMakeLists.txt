add_subdirectory(tool)
if(BUILD_TESTING)
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()

# The tool finds the package relative to itself, so an installation can be moved.
install(TARGETS samestep DESTINATION bin)
install(DIRECTORY cmake examples sdk ../toolchains DESTINATION share/samestep USE_SOURCE_PERMISSIONS)
