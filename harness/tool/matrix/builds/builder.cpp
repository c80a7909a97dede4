#include "matrix/builds/builder.hpp"

#include <fmt/format.h>

#include <samestep/hasher.hpp>

#include <samestep/text.hpp>
#include <utility>

#include "matrix/builds/availability.hpp"
#include "matrix/builds/launcher.hpp"
#include "matrix/builds/overrides.hpp"
#include "matrix/builds/probe.hpp"
#include "matrix/builds/type_clash.hpp"
#include "matrix/inputs/build_folder.hpp"
#include "util/words.hpp"

namespace samestep::tool {
namespace {

/// A file that is saved during a build starts another.
constexpr int most_builds = 3;

constexpr const char* declarations_folder = ".declarations";

class Builder {
 public:
  Builder(const Project& project, const BuildOptions& options, unsigned jobs, PresetBuild& build)
      : project_(project),
        options_(options),
        jobs_(jobs),
        build_(build),
        preset_(build.selected.preset),
        cmake_folder_(build.cmake_folder()) {}

  void run() {
    const Availability availability = availability_of(project_, preset_);
    if (availability.obstacle) {
      build_.failure = {{Status::skipped, *availability.obstacle}, {}};
      return;
    }
    BuildFolder folder(project_.source_folder(), cmake_folder_,
                       concat({utf8(project_.source_folder()), "\n", utf8(cmake_folder_), "\n",
                               utf8(project_.package_folder()), "\n", preset_.settings,
                               availability.toolchain_state}),
                       preset_.environment, options_.fresh);
    // Configuring again removes the runners, and one of them may be what --runner names.
    if (options_.goal == BuildOptions::Goal::manifest &&
        build_.folder.filename() != declarations_folder && folder.needs_configuring_again()) {
      build_.folder /= declarations_folder;
      return Builder(project_, options_, jobs_, build_).run();
    }
    std::vector<std::string> written;
    for (int attempt = 0; attempt < most_builds; ++attempt) {
      build_.failure.reset();
      build_.runners.clear();
      build_.traits.clear();
      if (!folder.update([&](const fs::path& trace) { return configure(trace); })) return;
      build_.manifest = read_manifest(cmake_folder_);
      if (options_.goal == BuildOptions::Goal::manifest) return;
      written = folder.watch([&] { build(); });
      build_.inputs = folder.inputs();
      if (written.empty()) return;
    }
    build_.runners.clear();
    build_.inputs.clear();
    build_.failure = {
        {Status::build_failed,
         fmt::format("{} changed during each of {} builds. Run the command again when "
                     "it is saved. If the build writes it, list it in BYPRODUCTS, or "
                     "have git ignore it.",
                     shown(path_of(written.front())), most_builds)},
        {}};
  }

 private:
  void build() {
    if (options_.goal == BuildOptions::Goal::runners) return build_runners();
    build_.failure = compile("samestep_probe", "build.log");
    if (!build_.failure) build_.failure = probe_preset(build_);
  }

  void build_runners() {
    fs::remove_all(build_.folder / "runs");

    const std::optional<LoggedError> failure = compile("samestep_runners", "build.log");
    const std::vector<RunnerTarget>& targets = build_.manifest->runners;
    if (failure && (targets.size() == 1 || failure->error.status == Status::timeout)) {
      build_.failure = failure;
      return;
    }
    if (!build_.manifest->stated_traits.empty()) {
      if (failure) build_.failure = compile("samestep_probe", "build-probe.log");
      if (!build_.failure) build_.failure = probe_preset(build_);
      if (build_.failure) return;
    }
    const std::vector<Unit> units = read_units(cmake_folder_);
    for (const RunnerTarget& target : targets) {
      Runner& runner = build_.runners.emplace_back(Runner{target, preset_.environment});
      if (options_.run_timeout) runner.target.timeout = *options_.run_timeout;
      if (failure) runner.failure = compile(target.name, fmt::format("build-{}.log", target.name));
      if (!runner.failure) runner.failure = find_type_clash(units, target.name);
      if (!runner.failure) list_simulations(runner, build_.folder / "runs");
      if (!runner.failure && build_.traits.empty())
        build_.traits = traits_of(runner, build_.folder / "runs");
    }
    build_.overrides = find_overrides(units, project_, build_.traits);
  }
  bool configure(const fs::path& trace) {
    std::vector<std::string> command = configure_command(project_, preset_, cmake_folder_);
    command.insert(command.end(),
                   {"--trace-expand", "--trace-format=json-v1", "--trace-redirect=" + utf8(trace)});
    const fs::path log = build_.folder / "configure.log";
    // CMake applies the preset's environment itself; doing it twice would repeat a $penv{PATH}.
    build_.failure = run_cmake("configuring", command, log, {});
    if (!build_.failure && !read_manifest(cmake_folder_)) {
      build_.failure = {{Status::build_failed, no_runner_message}, log};
    }
    return !build_.failure;
  }

  [[nodiscard]] std::optional<LoggedError> compile(const std::string& target,
                                                   const std::string& log_name) const {
    std::vector<std::string> arguments{"cmake", "--build",    utf8(cmake_folder_), "--target",
                                       target,  "--parallel", decimal(jobs_)};
    if (build_.manifest && !build_.manifest->configuration.empty()) {
      arguments.insert(arguments.end(), {"--config", build_.manifest->configuration});
    }
    return run_cmake(target == "samestep_runners" ? "building" : "building " + target, arguments,
                     build_.folder / log_name, preset_.environment);
  }

  [[nodiscard]] std::optional<LoggedError> run_cmake(const std::string& activity,
                                                     const std::vector<std::string>& arguments,
                                                     const fs::path& log,
                                                     const EnvironmentChanges& environment) const {
    const ProcessOutcome outcome =
        run_process({arguments, project_.source_folder(), log, options_.timeout, environment});
    if (outcome.succeeded()) return std::nullopt;
    if (outcome.ending == ProcessOutcome::Ending::timed_out) {
      return LoggedError{{Status::timeout, fmt::format("{} {}. If it needs longer, raise "
                                                       "--build-timeout.",
                                                       activity, outcome.description)},
                         log};
    }
    return LoggedError{
        {Status::build_failed, fmt::format("{} failed: cmake {}.", activity, outcome.description)},
        log};
  }

  const Project& project_;
  const BuildOptions& options_;
  unsigned jobs_;
  PresetBuild& build_;
  const Preset& preset_;
  fs::path cmake_folder_;
};

}  // namespace

std::vector<std::string> configure_command(const Project& project, const Preset& preset,
                                           const fs::path& build_folder) {
  return {"cmake",
          "--preset",
          preset.cmake_name,
          "-B",
          utf8(build_folder),
          "--no-warn-unused-cli",
          "-DCMAKE_EXPORT_COMPILE_COMMANDS:BOOL=ON",
          "-DCMAKE_SUPPRESS_REGENERATION:BOOL=ON",
          "-DSAMESTEP_BUILT_BY_TOOL:BOOL=ON",
          "-DSAMESTEP_PRESET:STRING=" + preset.cmake_name,
          "-Dsamestep_DIR:PATH=" + utf8(project.package_folder())};
}

PresetIdentity identity_of(const PresetBuild& build) {
  PresetIdentity identity;
  identity.name = build.name();
  if (build.external) {
    identity.emulated = build.external->emulated;
  } else if (build.manifest) {
    identity.compiler_path = build.manifest->compiler_path;
    identity.flags = build.manifest->flags;
    identity.emulated = emulation_by(build.manifest->launcher).value_or(true);
  }
  identity.traits = build.traits;
  if (build.traits.empty()) return identity;
  const auto trait = [&](std::string_view name) { return trait_value(build.traits, name); };
  identity.target = concat({trait("cpu"), "-", trait("system")});
  identity.compiler = concat({trait("compiler"), " ", trait("compiler-version")});
  return identity;
}

PresetBuild build_preset(const Project& project, const SelectedPreset& selected,
                         const BuildOptions& options, unsigned jobs) {
  PresetBuild build;
  build.selected = selected;
  build.source_folder = project.source_folder();
  build.folder = project.work_folder() / portable_name(selected.preset.name);
  Builder(project, options, jobs, build).run();
  return build;
}

}  // namespace samestep::tool
