#include "arguments.hpp"

#include <CLI/CLI.hpp>
#include <samestep/text.hpp>

#include "os/host.hpp"

namespace samestep::tool {
namespace {

CLI::Option* add_path(CLI::App& app, const char* name, fs::path& path, const char* help) {
  return app.add_option_function<std::string>(
      name, [&path](const std::string& text) { path = path_of(text); }, help);
}

template <class Duration>
void add_seconds(CLI::App& app, const char* name, Duration& duration, const char* help) {
  app.add_option_function<unsigned>(
         name, [&duration](unsigned seconds) { duration = std::chrono::seconds(seconds); }, help)
      ->check(CLI::Range(1U, 1'000'000U).description(""))
      ->type_name("SECONDS");
}

void add_list(CLI::App& app, const char* name, std::vector<std::string>& values, const char* help,
              const char* type) {
  // One value each time, so that a file may follow it.
  app.add_option(name, values, help)->allow_extra_args(false)->type_name(type);
}

void add_common_options(CLI::App& app, Arguments& arguments) {
  add_path(app, "-C", arguments.matrix.source_folder, "The project's top folder (default: here)")
      ->type_name("DIR");
  add_path(app, "--json", arguments.outputs.json, "Also write the results to this file")
      ->type_name("FILE");
}

constexpr const char* filter_help = "Only these; repeatable, and * and ? are wildcards";

CLI::App& add_command(CLI::App& app, Arguments& arguments, const char* name, const char* job,
                      const char* examples) {
  CLI::App& command = *app.add_subcommand(name, job);
  command.footer(concat({"Examples:\n", examples}));
  add_common_options(command, arguments);
  add_list(command, "--preset", arguments.matrix.presets, filter_help, "NAME");
  add_path(command, "--build-dir", arguments.matrix.work_folder,
           "Where to work (default: build/samestep-matrix in the project)")
      ->type_name("DIR");
  return command;
}

void add_build_options(CLI::App& command, MatrixOptions& options) {
  command
      .add_option("-j,--jobs", options.jobs, "Compilers and runners at once (default: the cores)")
      ->check(CLI::Range(1U, 1024U).description(""))
      ->type_name("N");
  add_seconds(command, "--build-timeout", options.build.timeout,
              "The limit for one preset's configure or build (default: 3600)");
  command.add_flag("--fresh", options.build.fresh, "Configure and build from nothing");
}

void add_script_options(CLI::App& command, MatrixOptions& options) {
  add_list(command, "--simulation", options.filter.simulations, filter_help, "NAME");
  add_list(command, "--script", options.filter.scripts, filter_help, "NAME");
  add_seconds(command, "--timeout", options.build.run_timeout,
              "The limit for one script (default: the project's, else 300)");
}

void add_ci_outputs(CLI::App& command, Outputs& outputs) {
  add_path(command, "--junit", outputs.junit, "Also write JUnit XML")->type_name("FILE");
  add_path(command, "--summary", outputs.summary, "Also write a summary in Markdown")
      ->type_name("FILE");
  command.add_flag("--annotations", outputs.annotations, "Also print GitHub annotations");
}

void read_shard(const std::string& text, ScriptFilter& filter) {
  std::string_view rest = text;
  filter.shard = parse_count(take_until(rest, '/')).value_or(0);
  filter.shards = parse_count(rest).value_or(0);
  if (filter.shard >= 1 && filter.shard <= filter.shards) return;
  throw CLI::ValidationError("--shard", "write it as I/N, with I from 1 to N, such as 2/4");
}

void add_base(CLI::App& command, std::string& base, const char* help) {
  // An unset variable in a workflow must not turn the check off.
  const auto refuse_empty = [](const std::string& text) {
    return text.empty() ? "name a commit, such as origin/main" : "";
  };
  command.add_option("--base", base, help)->check(refuse_empty)->type_name("GIT_REF");
}

void declare_check(CLI::App& app, Arguments& arguments) {
  CLI::App& check =
      add_command(app, arguments, "check", "Replay every script against its golden",
                  "  samestep check\n  samestep check --preset 'arm64-*' --script rally\n"
                  "  samestep check --preset gcc --base origin/main\n"
                  "  samestep check --preset gcc --shard 2/4 --artifacts out");
  add_script_options(check, arguments.matrix);
  add_build_options(check, arguments.matrix);
  check
      .add_option_function<std::string>(
          "--shard", [&](const std::string& text) { read_shard(text, arguments.matrix.filter); },
          "Only the I-th of N parts of the scripts, counting from 1")
      ->type_name("I/N");
  add_base(check, arguments.base, "Also fail if goldens were rewritten since then without a bump");
  add_path(check, "--artifacts", arguments.outputs.artifacts,
           "Gather here all that `samestep report` needs")
      ->type_name("DIR");
  add_ci_outputs(check, arguments.outputs);
}

void declare_bless(CLI::App& app, Arguments& arguments) {
  CLI::App& bless =
      add_command(app, arguments, "bless", "Write the goldens that the presets agree on",
                  "  samestep bless\n  samestep bless --script rally --dry-run");
  add_script_options(bless, arguments.matrix);
  add_build_options(bless, arguments.matrix);
  bless.add_flag("--dry-run", arguments.bless.dry_run, "Say what would change, and write nothing");
  bless.add_flag("--remove-orphans", arguments.bless.remove_orphans,
                 "Delete the goldens and lock entries whose script is gone");
  add_base(bless, arguments.bless.base, "The commit whose goldens must still hold (default: HEAD)");
}

void declare_doctor(CLI::App& app, Arguments& arguments) {
  CLI::App& doctor = add_command(
      app, arguments, "doctor", "Show which presets run here, and their measured traits",
      "  samestep doctor\n  sudo apt-get install $(samestep doctor --packages)");
  add_build_options(doctor, arguments.matrix);
  doctor.add_flag("--packages", arguments.packages_only,
                  "Only list the Debian packages that are missing");
}

void declare_jobs(CLI::App& app, Arguments& arguments) {
  add_command(app, arguments, "jobs", "Print a CI job for each preset, as a GitHub matrix",
              "  samestep jobs\n  samestep jobs --shards 4")
      .add_option("--shards", arguments.shards, "Split each preset into this many jobs")
      ->check(CLI::Range(1U, 256U).description(""))
      ->type_name("N");
}

void declare_report(CLI::App& app, Arguments& arguments) {
  CLI::App& report = add_command(
      app, arguments, "report", "Merge the results of CI jobs, and fail if any is missing",
      "  samestep report artifacts --junit junit.xml\n"
      "  samestep report --preset gcc --preset clang gcc.json clang.json");
  MergeOptions& options = arguments.merge;
  report.add_option("results", options.inputs, "Result files, or folders that hold them")
      ->required();
  add_script_options(report, arguments.matrix);
  add_list(report, "--golden-dir", options.golden_folders,
           "The project's GOLDEN_DIR (default: what the results say, else golden)", "DIR");
  add_list(report, "--runner", options.runners,
           "A runner that matches, to get expected values from", "EXE");
  report.add_option("--launcher", options.launcher, "The command that starts it")
      ->type_name("COMMAND");
  add_ci_outputs(report, arguments.outputs);
}

}  // namespace

std::variant<Arguments, ExitCode> parse_arguments(int argc, char** argv) {
  Arguments arguments;
  arguments.matrix.jobs = usable_cores();
  CLI::App app("Proves that a simulation takes the same step on every platform.", "samestep");
  app.set_version_flag("--version", "samestep " SAMESTEP_VERSION);
  app.require_subcommand(1);
  add_common_options(app, arguments);
  app.footer(
      "Exit codes: 0 conforms; 1 diverged; 2 bad usage or a damaged file; 3 goldens missing or\n"
      "stale, or bless refused; 4 could not build or run.");
  for (const auto declare :
       {declare_check, declare_bless, declare_doctor, declare_jobs, declare_report}) {
    declare(app, arguments);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? ExitCode::conforms : ExitCode::malformed;
  }
  arguments.command = app.get_subcommands().front()->get_name();
  return arguments;
}

}  // namespace samestep::tool
