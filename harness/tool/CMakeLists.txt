find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_path(SAMESTEP_LIBUV_DIR uv.h REQUIRED)
find_library(SAMESTEP_LIBUV NAMES uv libuv REQUIRED)

add_library(samestep_tool STATIC
  ci/artifacts.cpp
  ci/merge.cpp
  ci/reference.cpp
  ci/result_file.cpp
  commands/bless.cpp
  commands/check.cpp
  commands/doctor.cpp
  commands/jobs.cpp
  commands/merge.cpp
  fields/diagnosis.cpp
  fields/field_diff.cpp
  fields/field_value.cpp
  goldens/agreement.cpp
  goldens/base_check.cpp
  goldens/candidate.cpp
  goldens/constant_hash.cpp
  goldens/continuity.cpp
  goldens/golden_file.cpp
  goldens/history.cpp
  goldens/install.cpp
  goldens/policy.cpp
  goldens/script_filter.cpp
  goldens/suite.cpp
  matrix/availability.cpp
  matrix/builder.cpp
  matrix/declarations.cpp
  matrix/gaps.cpp
  matrix/manifest.cpp
  matrix/matrix.cpp
  matrix/overrides.cpp
  matrix/preset_macros.cpp
  matrix/presets.cpp
  matrix/probe.cpp
  matrix/project.cpp
  matrix/project_lock.cpp
  matrix/replay.cpp
  matrix/selection.cpp
  os/durable_file.cpp
  os/git.cpp
  os/host.cpp
  os/interrupt.cpp
  os/process.cpp
  report/ci_reports.cpp
  report/doctor_report.cpp
  report/json_report.cpp
  report/outputs.cpp
  report/progress.cpp
  report/report.cpp
  report/table.cpp
  report/text_report.cpp
  util/files.cpp
  util/glob.cpp
  util/job_pool.cpp
  util/words.cpp)
if(WIN32)
  target_sources(samestep_tool PRIVATE os/windows.cpp)
  target_compile_definitions(samestep_tool PUBLIC NOMINMAX)
else()
  target_sources(samestep_tool PRIVATE os/posix.cpp)
endif()
target_compile_features(samestep_tool PUBLIC cxx_std_20)
target_include_directories(samestep_tool PUBLIC .)
target_include_directories(samestep_tool SYSTEM PRIVATE "${SAMESTEP_LIBUV_DIR}")
target_link_libraries(samestep_tool
  PUBLIC samestep::sdk fmt::fmt
  PRIVATE nlohmann_json::nlohmann_json Threads::Threads "${SAMESTEP_LIBUV}")
set_source_files_properties(matrix/project.cpp PROPERTIES
  COMPILE_DEFINITIONS "SAMESTEP_CHECKOUT_PACKAGE=R\"(${samestep_DIR})\"")

add_executable(samestep arguments.cpp main.cpp)
target_link_libraries(samestep PRIVATE samestep_tool CLI11::CLI11)
target_compile_definitions(samestep PRIVATE SAMESTEP_VERSION="${PROJECT_VERSION}")
