add_library(bomberman STATIC
  blasts.cpp bombs.cpp config.cpp fixed.cpp game.cpp geometry.cpp invariants.cpp movement.cpp
  power_ups.cpp presentation.cpp room.cpp rounds.cpp simulation.cpp world.cpp)
target_include_directories(bomberman PUBLIC ..)
target_link_libraries(bomberman PUBLIC samestep::sdk)
if(SAMESTEP_PRESET)
  # Most of a small file's compile time is its headers, and the matrix pays it once per preset.
  set_target_properties(bomberman PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endif()

samestep_add_runner(bomberman_runner
  SOURCES runner.cpp LIBRARIES bomberman GOLDEN_DIR ../../golden)
