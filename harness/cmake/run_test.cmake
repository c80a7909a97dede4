# One CTest test:  cmake -DRESULT=<file> -DPRESET=... -DSIMULATION=... -DSCRIPT=... -DREVISION=...
#                        -P run_test.cmake -- <runner command>
# It needs exit code 0 and a result that says so: a simulation can end its process with any code.
cmake_policy(VERSION 3.25)

if(DEFINED REASON)
  message(NOTICE "${REASON}")
  message(FATAL_ERROR "Nothing was compared.")
endif()

include("${CMAKE_CURRENT_LIST_DIR}/json.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/test_command.cmake")

cmake_path(GET RESULT PARENT_PATH folder)
cmake_path(REPLACE_EXTENSION RESULT LAST_ONLY .log OUTPUT_VARIABLE log)
cmake_path(REPLACE_EXTENSION RESULT LAST_ONLY .dump OUTPUT_VARIABLE dump)
set(unconfirmed "${RESULT}.unconfirmed")
file(MAKE_DIRECTORY "${folder}")
file(REMOVE "${RESULT}" "${unconfirmed}" "${dump}")
# Not a pipe, which Wine's server would hold open for seconds.
execute_process(COMMAND ${command} --json "${unconfirmed}" --dump "${dump}"
  RESULT_VARIABLE status OUTPUT_FILE "${log}" ERROR_FILE "${log}")
execute_process(COMMAND "${CMAKE_COMMAND}" -E cat "${log}")

set(verdict "")
if(EXISTS "${unconfirmed}")
  file(READ "${unconfirmed}" result)
  string(JSON verdict ERROR_VARIABLE unreadable GET "${result}" verdict)
endif()
file(REMOVE "${unconfirmed}")
if(verdict STREQUAL "fail" OR (verdict STREQUAL "pass" AND status EQUAL 0))
  _samestep_write_result("${RESULT}" "${result}")
  if(verdict STREQUAL "fail")
    message(FATAL_ERROR "The check failed.")
  endif()
  return()
endif()

if(verdict STREQUAL "pass")
  set(REASON "The runner failed (${status}) after its last frame.")
else()
  set(REASON "The runner ended (${status}) before it had a result.")
endif()
_samestep_json_check(check "${PRESET}" "${SIMULATION}" "${SCRIPT}" golden)
_samestep_json_string(reason "${REASON}")
_samestep_write_failure("${RESULT}" "\"results\": [{${check}, \"status\": \"crashed\", \
\"frames_compared\": 0, \"reason\": ${reason}}]")
message(FATAL_ERROR "${REASON}")
