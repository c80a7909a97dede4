# JSON, for configure time and for test time.

function(_samestep_json_string out text)
  string(REPLACE "\\" "\\\\" text "${text}")
  string(REPLACE "\"" "\\\"" text "${text}")
  string(REPLACE "\n" "\\n" text "${text}")
  string(REPLACE "\t" "\\t" text "${text}")
  # The manifest passes through file(GENERATE) and through lists.
  string(REPLACE "$" "\\u0024" text "${text}")
  string(REPLACE ";" "\\u003b" text "${text}")
  set(${out} "\"${text}\"" PARENT_SCOPE)
endfunction()

function(_samestep_json_strings out)
  set(json "")
  set(separator "")
  foreach(item IN LISTS ARGN)
    _samestep_json_string(item "${item}")
    string(APPEND json "${separator}${item}")
    set(separator ", ")
  endforeach()
  set(${out} "[${json}]" PARENT_SCOPE)
endfunction()

# The elements of the array at that path, as a list.
function(_samestep_json_list out json)
  set(elements "")
  string(JSON count LENGTH "${json}" ${ARGN})
  foreach(index RANGE ${count})
    if(index LESS count)
      string(JSON element GET "${json}" ${ARGN} ${index})
      list(APPEND elements "${element}")
    endif()
  endforeach()
  set(${out} "${elements}" PARENT_SCOPE)
endfunction()

# Writes the JSON of a result, with the revision in REVISION if there is one.
function(_samestep_write_result file json)
  if(NOT "${REVISION}" STREQUAL "")
    string(REGEX REPLACE "}[ \r\n]*$" ", \"revision\": \"${REVISION}\"}\n" json "${json}")
  endif()
  file(WRITE "${file}" "${json}")
endfunction()

# The JSON keys that name one check of one script.
function(_samestep_json_check out preset simulation script check)
  foreach(key IN ITEMS preset simulation script check)
    _samestep_json_string(${key} "${${key}}")
  endforeach()
  set(${out} "\"preset\": ${preset}, \"simulation\": ${simulation}, \"script\": ${script}, \
\"check\": ${check}" PARENT_SCOPE)
endfunction()

# A result file for what went wrong where no runner could write one. `body` is its other keys.
function(_samestep_write_failure file body)
  _samestep_write_result("${file}" "{\"schema\": 1, \"verdict\": \"fail\", \"exit_code\": 4, ${body}}\n")
endfunction()
