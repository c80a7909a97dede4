# The trials' part of discover_tests.cmake.

include("${CMAKE_CURRENT_LIST_DIR}/trial_names.cmake")

# As in `samestep check`; and a build that is no preset's is its own reference. If they run on other
# presets, `out_elsewhere` gets those.
function(samestep_runs_trials out out_elsewhere)
  string(JSON kind TYPE "${manifest}" trials_on)
  if(kind STREQUAL "NULL")
    string(JSON presets GET "${manifest}" reference)
    string(REGEX REPLACE "^samestep-" "" presets "${presets}")
    if(presets STREQUAL "")
      set(presets gcc)
    endif()
  else()
    _samestep_json_list(presets "${manifest}" trials_on)
  endif()
  samestep_any_glob_matches(runs "${samestep_preset}" ${presets})
  if(samestep_preset STREQUAL "" AND NOT presets STREQUAL "")
    set(runs TRUE)
  endif()
  if(runs)
    set(presets "")
  endif()
  set(${out} ${runs} PARENT_SCOPE)
  set(${out_elsewhere} "${presets}" PARENT_SCOPE)
endfunction()

# Tells `samestep report` which trials are due, so that it misses one that was killed or left out.
function(samestep_list_owed_trials)
  samestep_runs_trials(runs elsewhere)
  if(NOT elsewhere STREQUAL "")
    list(JOIN elsewhere ", " names)
    add_test(trials "${samestep_cmake}" -E echo
      "SKIPPED  The trials run on ${names}, and this preset is ${samestep_preset}.")
    set_tests_properties(trials PROPERTIES LABELS "samestep;trial" SKIP_REGULAR_EXPRESSION "^SKIPPED  ")
  endif()
  _samestep_json_strings(elsewhere ${elsewhere})
  get_property(owed GLOBAL PROPERTY samestep_owed)
  string(REGEX REPLACE "^," "" owed "${owed}")
  if(NOT samestep_preset STREQUAL "")
    file(WRITE "${samestep_results}/-owed.json" "{\"schema\": 1, \"verdict\": \"pass\", \
\"trials_elsewhere\": ${elsewhere}, \"results\": [], \"owed\": [${owed}]}\n")
  endif()
endfunction()

# One test for each trial of each script. The runner's variables are the caller's.
function(samestep_add_trial_tests simulation)
  samestep_runs_trials(runs elsewhere)
  samestep_find_files(scripts "${golden_dir}/${simulation}" script)
  if(NOT runs OR scripts STREQUAL "")
    return()
  endif()
  list(TRANSFORM scripts REPLACE "\\.script$" "")
  list(SORT scripts)
  math(EXPR trial_timeout "${timeout} * 20")
  string(JSON reads GET "${manifest}" reads)
  list(TRANSFORM reads PREPEND "--reads=")
  list(GET scripts -1 previous)
  foreach(script IN LISTS scripts)
    set(other "")
    if(NOT previous STREQUAL script)
      set(other "--other=${golden_dir}/${simulation}/${previous}.script")
    endif()
    set(previous "${script}")
    set(waived "")
    foreach(trial IN LISTS samestep_trial_names)
      samestep_exemption_of(waiver_${trial} waivers "${simulation}" "${script}" ${trial})
      if(NOT waiver_${trial} STREQUAL "")
        string(APPEND waived ",${trial}")
      endif()
    endforeach()
    string(REGEX REPLACE "^," "--waived=" waived "${waived}")
    foreach(trial IN LISTS samestep_trial_names)
      set(name "${simulation}/${script}:${trial}")
      set(work "${samestep_results}/${simulation}/${script}.${trial}")
      if("${executable}" IS_NEWER_THAN "${work}/result.json")
        file(REMOVE_RECURSE "${work}")
      endif()
      _samestep_json_check(check "${samestep_preset}" "${simulation}" "${script}" ${trial})
      set_property(GLOBAL APPEND_STRING PROPERTY samestep_owed ",\n  {${check}}")
      add_test("${name}" "${samestep_cmake}" "-DWORK=${work}" "-DWAIVER=${waiver_${trial}}"
        "-DPRESET=${samestep_preset}" "-DSIMULATION=${simulation}" "-DSCRIPT=${script}"
        "-DTRIAL=${trial}" "-DREVISION=${revision}"
        -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/run_trial.cmake" --
        ${command} trial --trials ${trial} --simulation "${simulation}" "--name=${script}"
        "--script=${golden_dir}/${simulation}/${script}.script" ${other} ${label} ${waived}
        ${reads})
      set_tests_properties("${name}" PROPERTIES LABELS "samestep;trial" TIMEOUT ${trial_timeout}
        WORKING_DIRECTORY "${working_directory}" SKIP_REGULAR_EXPRESSION "^SKIPPED  ")
    endforeach()
  endforeach()
endfunction()
