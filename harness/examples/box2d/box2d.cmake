# Adds the target box2d: version 2.4.1, as it is in Debian's source package. All presets share one
# download, in the build folder.
set(BOX2D_SOURCE_DIR "${PROJECT_SOURCE_DIR}/build/box2d/box2d-2.4.1" CACHE PATH
  "Box2D's sources. If they are not there, apt downloads them")

block()
  set(folder "${PROJECT_SOURCE_DIR}/build/box2d")
  file(LOCK "${folder}.lock")
  if(NOT EXISTS "${BOX2D_SOURCE_DIR}/CMakeLists.txt")
    file(REMOVE_RECURSE "${folder}")
    execute_process(COMMAND sh "${samestep_DIR}/../examples/apt_source.sh" box2d "${folder}/apt"
      RESULT_VARIABLE status)
    set(archive "${folder}/apt/box2d_2.4.1.orig.tar.gz")
    if(status EQUAL 0 AND EXISTS "${archive}")
      file(SHA256 "${archive}" digest)
    endif()
    if(NOT digest STREQUAL "d6b4650ff897ee1ead27cf77a5933ea197cbeef6705638dd181adc2e816b23c2")
      message(FATAL_ERROR "`apt-get source box2d` did not give Box2D 2.4.1. Unpack that release "
        "yourself, so that ${BOX2D_SOURCE_DIR}/CMakeLists.txt exists.")
    endif()
    file(ARCHIVE_EXTRACT INPUT "${archive}" DESTINATION "${folder}/apt")
    file(RENAME "${folder}/apt/box2d-2.4.1" "${folder}/box2d-2.4.1")
    file(WRITE "${folder}/.gitignore" "*\n")
  endif()
  file(LOCK "${folder}.lock" RELEASE)
endblock()

set(BOX2D_BUILD_TESTBED OFF CACHE BOOL "")
set(BOX2D_BUILD_UNIT_TESTS OFF CACHE BOOL "")
add_subdirectory("${BOX2D_SOURCE_DIR}" box2d EXCLUDE_FROM_ALL)
