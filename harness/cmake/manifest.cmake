# Writes the manifest: what a build folder holds, for the tool and for CTest to read.

include("${CMAKE_CURRENT_LIST_DIR}/json.cmake")

# Adds an object to one of the manifest's arrays.
function(_samestep_manifest_append array object)
  get_property(earlier GLOBAL PROPERTY samestep_${array})
  if(earlier)
    string(APPEND earlier ",\n    ")
  endif()
  set_property(GLOBAL PROPERTY samestep_${array} "${earlier}${object}")
endfunction()

# Runs once, when the top folder has been read to its end.
function(_samestep_write_manifest)
  get_property(runners GLOBAL PROPERTY samestep_runners)
  get_property(reference GLOBAL PROPERTY samestep_reference)
  get_property(compiler GLOBAL PROPERTY samestep_compiler)
  get_property(required GLOBAL PROPERTY samestep_required)
  get_property(divergences GLOBAL PROPERTY samestep_divergences)
  get_property(constant_hashes GLOBAL PROPERTY samestep_constant_hashes)
  get_property(waivers GLOBAL PROPERTY samestep_waivers)
  get_property(trials_on GLOBAL PROPERTY samestep_trials_on)
  if(NOT trials_on)
    set(trials_on null)
  endif()
  get_property(forbids_undescribed GLOBAL PROPERTY samestep_forbids_undescribed)
  if(NOT forbids_undescribed)
    set(forbids_undescribed false)
  endif()
  get_property(launcher GLOBAL PROPERTY samestep_launcher)
  _samestep_json_string(reference "${reference}")
  _samestep_json_strings(required ${required})
  separate_arguments(traits UNIX_COMMAND "${SAMESTEP_TRAITS}")
  _samestep_json_strings(traits ${traits})

  set(folder "${CMAKE_BINARY_DIR}/samestep-files")
  get_property(reads GLOBAL PROPERTY samestep_reads)
  set(reads_file "")
  if(NOT "${reads}" STREQUAL "")
    set(reads_file "${folder}/reads.txt")
    file(CONFIGURE OUTPUT "${reads_file}" CONTENT "samestep-reads 1\n@reads@" @ONLY NEWLINE_STYLE LF)
  endif()
  _samestep_json_string(reads_file "${reads_file}")
  get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(multi_config)
    set(written "manifest-$<LOWER_CASE:$<CONFIG>>.json")
    set(read "manifest-\${configuration}.json")
  else()
    set(written manifest.json)
    set(read manifest.json)
  endif()
  file(GENERATE OUTPUT "${folder}/${written}" CONTENT "{
  \"schema\": 1,
  \"compiler\": ${compiler},
  \"reference\": ${reference},
  \"required\": ${required},
  \"traits\": ${traits},
  \"probe\": {\"executable\": \"$<TARGET_FILE:samestep_probe>\", \"launcher\": ${launcher}},
  \"expected_divergences\": [
    ${divergences}
  ],
  \"trials_on\": ${trials_on},
  \"waivers\": [${waivers}],
  \"reads\": ${reads_file},
  \"forbids_undescribed\": ${forbids_undescribed},
  \"constant_hashes\": [${constant_hashes}],
  \"runners\": [
    ${runners}
  ]
}
")

  file(CONFIGURE OUTPUT "${folder}/tests.cmake" @ONLY CONTENT [[
string(TOLOWER "${CTEST_CONFIGURATION_TYPE}" configuration)
set(samestep_cmake [==[@CMAKE_COMMAND@]==])
set(samestep_folder [==[@folder@]==])
set(samestep_preset [==[@SAMESTEP_PRESET@]==])
set(samestep_manifest "${samestep_folder}/@read@")
include([==[@CMAKE_CURRENT_FUNCTION_LIST_DIR@/discover_tests.cmake]==])
]])
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${folder}/tests.cmake")
endfunction()

function(_samestep_schedule_manifest)
  get_property(scheduled GLOBAL PROPERTY samestep_compiler SET)
  if(scheduled)
    return()
  endif()
  string(TOUPPER "$CACHE{CMAKE_BUILD_TYPE}" build_type)
  set(flags "${CMAKE_CXX_COMPILER_ARG1} $CACHE{CMAKE_CXX_FLAGS}")
  string(REGEX REPLACE " +" " " flags "${flags} $CACHE{CMAKE_CXX_FLAGS_${build_type}}")
  string(STRIP "${flags}" flags)
  _samestep_json_string(flags "${flags}")
  _samestep_json_string(path "${CMAKE_CXX_COMPILER}")
  set_property(GLOBAL PROPERTY samestep_compiler "{\"path\": ${path}, \"flags\": ${flags}}")

  _samestep_json_strings(launcher ${CMAKE_CROSSCOMPILING_EMULATOR})
  set_property(GLOBAL PROPERTY samestep_launcher "${launcher}")
  add_subdirectory("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/probe"
    "${CMAKE_BINARY_DIR}/samestep-files/probe")

  cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL enable_testing)
  cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _samestep_write_manifest)
endfunction()
