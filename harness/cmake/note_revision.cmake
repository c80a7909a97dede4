# Notes which commit the runners were just built from:
#   cmake -DSOURCE=<the project's folder> -DOUTPUT=<file> -P note_revision.cmake
cmake_policy(VERSION 3.25)
execute_process(COMMAND git rev-parse --verify --quiet HEAD WORKING_DIRECTORY "${SOURCE}"
  OUTPUT_VARIABLE revision OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
file(WRITE "${OUTPUT}" "${revision}")
