# Adds the target `libraries`: the headers of EnTT, glm and cereal, from conda-forge. All presets share
# one download, in the build folder.
set(LIBRARIES_DIR "${PROJECT_SOURCE_DIR}/build/libraries" CACHE PATH
  "Has the headers of EnTT, glm and cereal in include/. If it does not, micromamba downloads them")

block()
  file(LOCK "${PROJECT_SOURCE_DIR}/build/libraries.lock")
  if(NOT EXISTS "${LIBRARIES_DIR}/include/entt")
    execute_process(RESULT_VARIABLE status COMMAND micromamba create --yes --quiet --no-deps
      --prefix "${LIBRARIES_DIR}" --channel conda-forge entt=3.16 glm=1.0 cereal=1.3)
    if(NOT status EQUAL 0)
      message(FATAL_ERROR "micromamba did not give EnTT 3.16, glm and cereal (${status}). Install "
        "it, or put their headers in ${LIBRARIES_DIR}/include yourself.")
    endif()
    file(WRITE "${LIBRARIES_DIR}/.gitignore" "*\n")
  endif()
  file(LOCK "${PROJECT_SOURCE_DIR}/build/libraries.lock" RELEASE)
endblock()

add_library(libraries INTERFACE)
target_include_directories(libraries SYSTEM INTERFACE "${LIBRARIES_DIR}/include")
