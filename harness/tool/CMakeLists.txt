find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_path(SAMESTEP_LIBUV_DIR uv.h REQUIRED)
find_library(SAMESTEP_LIBUV NAMES uv libuv REQUIRED)

add_library(samestep_tool STATIC
  certificates/certificate.cpp
  certificates/certificate_file.cpp
  certificates/gate.cpp
  certificates/issue.cpp
  certificates/outside_sources.cpp
  certificates/source_state.cpp
  certificates/used_flags.cpp
  certificates/validity.cpp
  ci/artifacts.cpp
  ci/merge.cpp
  ci/reference.cpp
  ci/result_file.cpp
  commands/bless.cpp
  commands/certify.cpp
  commands/check.cpp
  commands/diff.cpp
  commands/doctor.cpp
  commands/explain.cpp
  commands/hunt.cpp
  commands/init.cpp
  commands/jobs.cpp
  commands/merge.cpp
  commands/pack.cpp
  commands/verify.cpp
  explain/binary_faults.cpp
  explain/blessed_commit.cpp
  explain/fix.cpp
  explain/inference.cpp
  explain/inquiry.cpp
  explain/panel.cpp
  explain/round.cpp
  explain/script_case.cpp
  external/declared.cpp
  external/launcher.cpp
  external/pack_result.cpp
  external/packing.cpp
  external/platform.cpp
  external/unhashed.cpp
  fields/diagnosis.cpp
  fields/field_diff.cpp
  fields/field_value.cpp
  fields/growth.cpp
  fields/last_match.cpp
  goldens/agreement.cpp
  goldens/base_check.cpp
  goldens/candidate.cpp
  goldens/constant_hash.cpp
  goldens/continuity.cpp
  goldens/golden_file.cpp
  goldens/history.cpp
  goldens/install.cpp
  goldens/policy.cpp
  goldens/portable_names.cpp
  goldens/script_copy.cpp
  goldens/script_filter.cpp
  goldens/suite.cpp
  hunt/bag.cpp
  hunt/batch.cpp
  hunt/examiner.cpp
  hunt/generator.cpp
  hunt/ground.cpp
  hunt/keeping.cpp
  hunt/plot.cpp
  hunt/pursuit.cpp
  hunt/shrink.cpp
  hunt/values.cpp
  hunt/vocabulary.cpp
  init/next_steps.cpp
  init/presets_edit.cpp
  init/scaffold.cpp
  inputs/affected.cpp
  inputs/build_folder.cpp
  inputs/build_graph.cpp
  inputs/build_record.cpp
  inputs/configure_reads.cpp
  inputs/file_states.cpp
  lab/lab.cpp
  lab/object_store.cpp
  lab/pair.cpp
  lab/recipe.cpp
  lab/side.cpp
  lab/source_text.cpp
  lab/toolset.cpp
  lab/workshop.cpp
  matrix/availability.cpp
  matrix/builder.cpp
  matrix/compilations.cpp
  matrix/declarations.cpp
  matrix/gaps.cpp
  matrix/judging.cpp
  matrix/manifest.cpp
  matrix/matrix.cpp
  matrix/overrides.cpp
  matrix/preset_macros.cpp
  matrix/presets.cpp
  matrix/probe.cpp
  matrix/project.cpp
  matrix/project_lock.cpp
  matrix/replay.cpp
  matrix/runner.cpp
  matrix/selection.cpp
  matrix/trial_placement.cpp
  matrix/type_clash.cpp
  os/disk_space.cpp
  os/durable_file.cpp
  os/file_stamp.cpp
  os/git.cpp
  os/host.cpp
  os/interrupt.cpp
  os/process.cpp
  page/charts.cpp
  page/findings.cpp
  page/groups.cpp
  page/markup.cpp
  page/page.cpp
  recordings/field_file.cpp
  recordings/input_diff.cpp
  recordings/live_hashes.cpp
  recordings/take.cpp
  recordings/take_fields.cpp
  report/certificate_report.cpp
  report/ci_reports.cpp
  report/colour.cpp
  report/diagnosis_text.cpp
  report/diff_report.cpp
  report/doctor_report.cpp
  report/failure_text.cpp
  report/hunt_report.cpp
  report/json_report.cpp
  report/outputs.cpp
  report/preset_json.cpp
  report/progress.cpp
  report/report.cpp
  report/table.cpp
  report/text_report.cpp
  report/trial_report.cpp
  suspects/argument_order.cpp
  suspects/arithmetic.cpp
  suspects/callers.cpp
  suspects/code_addresses.cpp
  suspects/flag_remedy.cpp
  suspects/fused_lines.cpp
  suspects/guilty_files.cpp
  suspects/language.cpp
  suspects/libm.cpp
  suspects/library.cpp
  suspects/line_remedy.cpp
  suspects/lineup.cpp
  suspects/rewriters.cpp
  suspects/sanitizer.cpp
  suspects/shape.cpp
  suspects/sites.cpp
  suspects/suspect.cpp
  suspects/undefined_behaviour.cpp
  suspects/unfuse.cpp
  trials/crossing.cpp
  trials/driver.cpp
  trials/owed_trials.cpp
  util/files.cpp
  util/glob.cpp
  util/job_pool.cpp
  util/json.cpp
  util/words.cpp)
if(WIN32)
  target_sources(samestep_tool PRIVATE os/windows.cpp)
  target_compile_definitions(samestep_tool PUBLIC NOMINMAX)
else()
  target_sources(samestep_tool PRIVATE os/posix.cpp)
endif()
# Nearly all of a file's compile time goes on library headers, so each folder is compiled as one.
set_target_properties(samestep_tool PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
get_target_property(sources samestep_tool SOURCES)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
endforeach()
target_compile_features(samestep_tool PUBLIC cxx_std_20)
target_include_directories(samestep_tool PUBLIC .)
target_include_directories(samestep_tool SYSTEM PRIVATE "${SAMESTEP_LIBUV_DIR}")
target_link_libraries(samestep_tool
  PUBLIC samestep::sdk fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE Threads::Threads "${SAMESTEP_LIBUV}")
set_source_files_properties(matrix/project.cpp PROPERTIES
  COMPILE_DEFINITIONS "SAMESTEP_CHECKOUT_PACKAGE=R\"(${samestep_DIR})\"")

add_executable(samestep cli/arguments.cpp cli/option_groups.cpp main.cpp)
target_link_libraries(samestep PRIVATE samestep_tool CLI11::CLI11)
set_source_files_properties(cli/arguments.cpp certificates/issue.cpp PROPERTIES
  COMPILE_DEFINITIONS "SAMESTEP_VERSION=\"${PROJECT_VERSION}\"")
