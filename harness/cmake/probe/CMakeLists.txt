# The probes, built with the preset's flags and none of the project's: a project may override a
# preset, as samestep::strict_fp does, but the preset itself must be what it says.
foreach(property IN ITEMS COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES LINK_OPTIONS)
  set_property(DIRECTORY PROPERTY ${property} "")
endforeach()
# add_definitions() takes flags too, and nothing lists those. These are the ones that matter.
remove_definitions(-ffast-math -fno-fast-math -ffp-contract=off -mfpmath=sse -msse2 -mno-fma
  -fsigned-char -funsigned-char -O0 -O1 -O2 -O3 -Ofast /fp:fast /fp:precise /fp:strict)
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(TOUPPER "$CACHE{CMAKE_BUILD_TYPE}" preset_build_type)
foreach(flags IN ITEMS CMAKE_CXX_FLAGS CMAKE_EXE_LINKER_FLAGS)
  set(${flags} "$CACHE{${flags}}")
  set(${flags}_${build_type} "$CACHE{${flags}_${preset_build_type}}")
endforeach()

cmake_path(SET sdk NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../../sdk")
get_property(probes GLOBAL PROPERTY samestep_probe_sources)
add_executable(samestep_probe "${sdk}/main/probe_main.cpp" ${probes})
target_include_directories(samestep_probe PRIVATE "${sdk}/include")
target_compile_features(samestep_probe PRIVATE cxx_std_17)
set_target_properties(samestep_probe PROPERTIES
  LINK_LIBRARIES "" RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
_samestep_treat_as_foreign(samestep_probe)
if(NOT SAMESTEP_TRAITS)
  set_target_properties(samestep_probe PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
