# The commands that a project calls.

function(_samestep_refuse_bad_arguments command unparsed valueless)
  if(NOT unparsed STREQUAL "")
    message(FATAL_ERROR "${command}: unexpected arguments: ${unparsed}. Check their keywords.")
  endif()
  if(NOT valueless STREQUAL "")
    message(FATAL_ERROR "${command}: give a value after ${valueless}.")
  endif()
endfunction()

# With `set(CMAKE_CXX_FLAGS "-Wall")`, a fast-math preset would quietly be a second plain one.
function(_samestep_refuse_lost_flags)
  foreach(variable IN ITEMS CMAKE_C_FLAGS CMAKE_CXX_FLAGS)
    string(REGEX MATCHALL "[^ ]+" given "$CACHE{${variable}}")
    string(REGEX MATCHALL "[^ ]+" kept "${${variable}}")
    list(FILTER given INCLUDE REGEX "^(-f|-m|/fp:)")
    list(REMOVE_ITEM given ${kept} "")
    if(given AND SAMESTEP_TRAITS)
      message(FATAL_ERROR "The project replaces ${variable}, which loses the preset's ${given}. "
        "Add to it instead: string(APPEND ${variable} \" ...\")")
    endif()
  endforeach()
endfunction()

# samestep_add_runner(<target> SOURCES <file>... [LIBRARIES <target>...] GOLDEN_DIR <folder>
#                     [TIMEOUT <seconds>] [WORKING_DIRECTORY <folder>])
function(samestep_add_runner target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "GOLDEN_DIR;TIMEOUT;WORKING_DIRECTORY"
    "SOURCES;LIBRARIES")
  list(REMOVE_ITEM arg_KEYWORDS_MISSING_VALUES LIBRARIES)
  _samestep_refuse_bad_arguments("samestep_add_runner(${target})"
    "${arg_UNPARSED_ARGUMENTS}" "${arg_KEYWORDS_MISSING_VALUES}")
  if(NOT DEFINED arg_SOURCES OR NOT DEFINED arg_GOLDEN_DIR)
    message(FATAL_ERROR "samestep_add_runner(${target}) needs SOURCES and GOLDEN_DIR, as in\n"
      "  samestep_add_runner(${target} SOURCES game.cpp GOLDEN_DIR golden)")
  endif()
  if(NOT DEFINED arg_TIMEOUT)
    set(arg_TIMEOUT 300)
  elseif(NOT arg_TIMEOUT MATCHES "^[1-9][0-9]*$" OR arg_TIMEOUT GREATER 1000000)
    message(FATAL_ERROR "samestep_add_runner(${target}): TIMEOUT is '${arg_TIMEOUT}'. "
      "Give whole seconds, from 1 to 1000000.")
  endif()
  if(NOT DEFINED arg_WORKING_DIRECTORY)
    set(arg_WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  endif()

  if(NOT CMAKE_CXX_COMPILER_LOADED)
    message(FATAL_ERROR "samestep_add_runner(${target}): the SDK is C++ inside. Add CXX to the "
      "languages of your project().")
  endif()
  _samestep_refuse_lost_flags()
  add_executable(${target} ${arg_SOURCES})
  if(SAMESTEP_PACK)
    get_filename_component(pack "${SAMESTEP_PACK}" ABSOLUTE BASE_DIR "${CMAKE_SOURCE_DIR}")
    target_sources(${target} PRIVATE "${pack}")
  endif()
  target_link_libraries(${target} PRIVATE samestep::main ${arg_LIBRARIES})

  foreach(path IN ITEMS GOLDEN_DIR WORKING_DIRECTORY)
    get_filename_component(arg_${path} "${arg_${path}}" ABSOLUTE)
    _samestep_json_string(arg_${path} "${arg_${path}}")
  endforeach()
  _samestep_json_strings(launcher ${CMAKE_CROSSCOMPILING_EMULATOR})
  _samestep_manifest_append(runners "{\"target\": \"${target}\", \
\"executable\": \"$<TARGET_FILE:${target}>\", \"launcher\": ${launcher}, \
\"golden_dir\": ${arg_GOLDEN_DIR}, \"working_directory\": ${arg_WORKING_DIRECTORY}, \
\"timeout\": ${arg_TIMEOUT}}")
  _samestep_schedule_manifest()

  if(NOT TARGET samestep_runners)
    if(SAMESTEP_PRESET AND NOT SAMESTEP_BUILT_BY_TOOL)
      # For `samestep report`, which must know what CTest's results are of.
      add_custom_target(samestep_runners ALL VERBATIM
        COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${CMAKE_SOURCE_DIR}"
          "-DOUTPUT=${CMAKE_BINARY_DIR}/samestep-files/revision"
          -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/note_revision.cmake")
    else()
      add_custom_target(samestep_runners)
    endif()
    if(SAMESTEP_TRAITS)
      add_dependencies(samestep_runners samestep_probe)
    endif()
  endif()
  add_dependencies(samestep_runners ${target})
endfunction()

# samestep_matrix([REFERENCE <preset>] [REQUIRED <preset>...] [TRIALS_ON <preset>... | NO_TRIALS])
function(samestep_matrix)
  cmake_parse_arguments(PARSE_ARGV 0 arg "NO_TRIALS" "REFERENCE" "REQUIRED;TRIALS_ON")
  _samestep_refuse_bad_arguments(samestep_matrix
    "${arg_UNPARSED_ARGUMENTS}" "${arg_KEYWORDS_MISSING_VALUES}")
  if(DEFINED arg_REFERENCE)
    set_property(GLOBAL PROPERTY samestep_reference "${arg_REFERENCE}")
  endif()
  if(arg_NO_TRIALS OR DEFINED arg_TRIALS_ON)
    list(TRANSFORM arg_TRIALS_ON REPLACE "^samestep-" "")
    _samestep_json_strings(presets ${arg_TRIALS_ON})
    set_property(GLOBAL PROPERTY samestep_trials_on "${presets}")
  endif()
  set_property(GLOBAL APPEND PROPERTY samestep_required ${arg_REQUIRED})
endfunction()

# Adds the cells that a command's parsed arguments name, and its reason, to an array of the manifest.
function(_samestep_exempt_cells command array)
  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/trial_names.cmake")
  _samestep_refuse_bad_arguments(${command}
    "${arg_UNPARSED_ARGUMENTS}" "${arg_KEYWORDS_MISSING_VALUES}")
  foreach(keyword IN ITEMS SIMULATION PRESETS REASON)
    if(NOT "${arg_${keyword}}" MATCHES "[^ ]")
      message(FATAL_ERROR "${command} needs ${keyword}, as in\n"
        "  ${command}(SIMULATION pong PRESETS i686-gcc REASON \"x87\")")
    endif()
  endforeach()
  if(NOT DEFINED arg_SCRIPTS)
    set(arg_SCRIPTS "*")
  endif()
  list(TRANSFORM arg_PRESETS REPLACE "^samestep-" "")
  _samestep_json_string(simulation "${arg_SIMULATION}")
  _samestep_json_string(reason "${arg_REASON}")
  _samestep_json_strings(presets ${arg_PRESETS})
  _samestep_json_strings(scripts ${arg_SCRIPTS})
  foreach(trial IN LISTS arg_TRIALS)
    if(NOT trial IN_LIST samestep_trial_names AND NOT trial STREQUAL "*")
      message(FATAL_ERROR "${command}: there is no trial '${trial}'. Choose from: ${samestep_trial_names}")
    endif()
  endforeach()
  _samestep_json_strings(trials ${arg_TRIALS})
  _samestep_manifest_append(${array} "{\"simulation\": ${simulation}, \"trials\": ${trials}, \
\"presets\": ${presets}, \"scripts\": ${scripts}, \"reason\": ${reason}}")
endfunction()

# samestep_expect_divergence(SIMULATION <name> PRESETS <preset>... [SCRIPTS <script>...]
#                            REASON <text>)
function(samestep_expect_divergence)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "SIMULATION;REASON" "PRESETS;SCRIPTS")
  unset(arg_TRIALS)
  _samestep_exempt_cells(samestep_expect_divergence divergences)
endfunction()

# samestep_waive(SIMULATION <name> PRESETS <platform>... [SCRIPTS <script>...] [TRIALS <trial>...]
#                REASON <text>)
function(samestep_waive)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "SIMULATION;REASON" "PRESETS;SCRIPTS;TRIALS")
  _samestep_exempt_cells(samestep_waive waivers)
endfunction()

# samestep_allow_constant_hash(SIMULATION <name> REASON <text>)
function(samestep_allow_constant_hash)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "SIMULATION;REASON" "")
  _samestep_refuse_bad_arguments(samestep_allow_constant_hash
    "${arg_UNPARSED_ARGUMENTS}" "${arg_KEYWORDS_MISSING_VALUES}")
  foreach(keyword IN ITEMS SIMULATION REASON)
    if(NOT "${arg_${keyword}}" MATCHES "[^ ]")
      message(FATAL_ERROR "samestep_allow_constant_hash needs ${keyword}, as in\n"
        "  samestep_allow_constant_hash(SIMULATION terrain REASON \"all is made on frame 0\")")
    endif()
  endforeach()
  _samestep_json_string(simulation "${arg_SIMULATION}")
  _samestep_json_string(reason "${arg_REASON}")
  _samestep_manifest_append(constant_hashes
    "{\"simulation\": ${simulation}, \"reason\": ${reason}}")
endfunction()

# samestep_forbid_undescribed_members()
function(samestep_forbid_undescribed_members)
  _samestep_refuse_bad_arguments(samestep_forbid_undescribed_members "${ARGN}" "")
  set_property(GLOBAL PROPERTY samestep_forbids_undescribed true)
endfunction()

# samestep_forbid_unvaried_reads()
function(samestep_forbid_unvaried_reads)
  _samestep_refuse_bad_arguments(samestep_forbid_unvaried_reads "${ARGN}" "")
  set_property(GLOBAL APPEND_STRING PROPERTY samestep_reads "forbid-unvaried\n")
endfunction()

# samestep_allow_read([SIMULATION <name>] NAME <glob> REASON <text>)
function(samestep_allow_read)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "SIMULATION;NAME;REASON" "")
  _samestep_refuse_bad_arguments(samestep_allow_read
    "${arg_UNPARSED_ARGUMENTS}" "${arg_KEYWORDS_MISSING_VALUES}")
  if(NOT DEFINED arg_SIMULATION)
    set(arg_SIMULATION "*")
  endif()
  set(line "allow")
  foreach(keyword IN ITEMS SIMULATION NAME REASON)
    if(NOT "${arg_${keyword}}" MATCHES "[^ \t\r\n]")
      message(FATAL_ERROR "samestep_allow_read needs ${keyword}, as in\n"
        "  samestep_allow_read(SIMULATION pong NAME \"fonts/*\" REASON \"only for drawing\")")
    endif()
    string(REGEX REPLACE "[\t\r\n]" " " value "${arg_${keyword}}")
    string(APPEND line "\t${value}")
  endforeach()
  set_property(GLOBAL APPEND_STRING PROPERTY samestep_reads "${line}\n")
endfunction()
