# The reference simulations. They use samestep exactly as an outside project does.
find_package(samestep REQUIRED)

add_subdirectory(bomberman)
add_subdirectory(orbits)
if(BUILD_TESTING)
  add_subdirectory(bots)
  add_subdirectory(measure)
  add_subdirectory(tests)
endif()
