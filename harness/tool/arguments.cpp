#include "arguments.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <samestep/text.hpp>

#include "os/host.hpp"
#include "util/glob.hpp"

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

CLI::Option* add_list(CLI::App& app, const char* name, std::vector<std::string>& values,
                      const char* help, const char* type) {
  // One value each time, so that a file may follow it.
  return app.add_option(name, values, help)->allow_extra_args(false)->type_name(type);
}

void add_common_options(CLI::App& app, Arguments& arguments) {
  add_path(app, "-C", arguments.matrix.source_folder, "The project's top folder (default: here)")
      ->type_name("DIR");
  add_path(app, "--json", arguments.outputs.json, "Also write the results to this file")
      ->type_name("FILE");
}

constexpr const char* filter_help = "Only these; repeatable, and * and ? are wildcards";

CLI::App& add_bare_command(CLI::App& app, Arguments& arguments, const char* name, const char* job,
                           const char* examples) {
  CLI::App& command = *app.add_subcommand(name, job);
  command.footer(concat({"Examples:\n", examples}));
  add_common_options(command, arguments);
  return command;
}

CLI::App& add_command(CLI::App& app, Arguments& arguments, const char* name, const char* job,
                      const char* examples) {
  CLI::App& command = add_bare_command(app, arguments, name, job, examples);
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

/// An unset variable in a workflow must not turn a check off.
CLI::Validator non_empty(const char* advice) {
  return {[advice](const std::string& text) { return std::string(text.empty() ? advice : ""); },
          ""};
}

void add_golden_folders(CLI::App& command, ExternalOptions& external) {
  add_list(command, "--golden-dir", external.golden_folders,
           "The project's GOLDEN_DIR, where no CMake preset says (default: golden)", "DIR");
}

void add_prebuilt_options(CLI::App& command, ExternalOptions& external) {
  CLI::Option* preset = command.get_option("--preset");
  CLI::Option* runner = add_list(command, "--runner", external.runners,
                                 "In place of a preset, a runner that is already built", "EXE")
                            ->excludes(preset);
  command.add_option("--launcher", external.launcher, "The command that starts it")
      ->needs(runner)
      ->check(non_empty("name a command, such as qemu-ppc"))
      ->type_name("COMMAND");
  command.add_option("--ssh", external.ssh, "Run it there: a destination, and any options for ssh")
      ->needs(runner)
      ->check(non_empty("name a destination, such as pi@board"))
      ->type_name("WHERE");
  const auto refuse_unprintable = [](const std::string& name) {
    return name.empty() || printable(name) != name ? "give a name in plain text" : "";
  };
  command.add_option("--name", external.name, "What to call that platform")
      ->excludes(preset)
      ->check(refuse_unprintable)
      ->type_name("NAME");
  add_golden_folders(command, external);
  command.get_option("--golden-dir")->excludes(preset);
}

void refuse_idle_options(const ExternalOptions& external) {
  if (external.is_given() || (external.name.empty() && external.golden_folders.empty())) return;
  throw CLI::RequiresError(external.name.empty() ? "--golden-dir" : "--name", "--runner");
}

void add_html(CLI::App& command, Outputs& outputs) {
  add_path(command, "--html", outputs.html, "Also write one self-contained page")
      ->type_name("FILE");
}

void add_ci_outputs(CLI::App& command, Outputs& outputs) {
  add_html(command, outputs);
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
  command.add_option("--base", base, help)
      ->check(non_empty("name a commit, such as origin/main"))
      ->type_name("GIT_REF");
}

void add_trial_depth(CLI::App& command, TrialOptions& trials) {
  command.add_flag("--thorough", trials.is_thorough, "Let the trials do everything on every frame");
  command
      .add_option("--distance", trials.distance,
                  "How many frames `rollback` goes back (default: 7)")
      ->check(CLI::Range(1U, 100'000U).description(""))
      ->type_name("N");
}

void add_trial_choice(CLI::App& command, TrialOptions& trials) {
  const auto refuse_unknown = [](const std::string& pattern) {
    const auto matches = [&](std::string_view name) { return glob_matches(pattern, name); };
    if (std::ranges::any_of(trial_names, matches)) return std::string();
    return concat({"there is no trial ", ticked(pattern), ".",
                   suggestion(pattern, {trial_names.begin(), trial_names.end()})});
  };
  CLI::Option* named = add_list(command, "--trial", trials.names,
                                "Only these trials, and on every selected preset", "NAME")
                           ->delimiter(',')
                           ->check(refuse_unknown);
  CLI::Option* all = command.add_flag_callback(
      "--trials", [&trials] { trials.scope = TrialOptions::Scope::every_preset; },
      "Run the trials on every selected preset, not on the reference alone");
  add_trial_depth(command, trials);
  command
      .add_flag_callback(
          "--no-trials", [&trials] { trials.scope = TrialOptions::Scope::nowhere; },
          "Only the goldens")
      ->excludes(named, all, "--thorough", "--distance");
}

/// Saying how to run trials on a preset is asking for them there.
void settle_trial_scope(MatrixOptions& options) {
  TrialOptions& trials = options.trials;
  const bool says_how = trials.is_thorough || trials.distance != 0;
  if (!trials.names.empty() || (says_how && !options.presets.empty())) {
    trials.scope = TrialOptions::Scope::every_preset;
  }
}

void declare_check(CLI::App& app, Arguments& arguments) {
  CLI::App& check = add_command(
      app, arguments, "check", "Replay every script against its golden, and run the trials",
      "  samestep check\n  samestep check --preset 'arm64-*' --script rally\n"
      "  samestep check --preset clang --trial rollback --distance 12\n"
      "  samestep check --preset gcc --base origin/main\n"
      "  samestep check --preset gcc --shard 2/4 --artifacts out");
  add_script_options(check, arguments.matrix);
  add_build_options(check, arguments.matrix);
  add_trial_choice(check, arguments.matrix.trials);
  check.callback([&arguments] {
    refuse_idle_options(arguments.matrix.external);
    settle_trial_scope(arguments.matrix);
  });
  check
      .add_option_function<std::string>(
          "--shard", [&](const std::string& text) { read_shard(text, arguments.matrix.filter); },
          "Only the I-th of N parts of the scripts, counting from 1")
      ->type_name("I/N");
  add_prebuilt_options(check, arguments.matrix.external);
  add_list(check, "--certificate", arguments.check.certificates,
           "Also show how this certificate, or a folder of them, stands", "FILE");
  add_base(check, arguments.check.base,
           "Also fail if goldens were rewritten since then without a bump");
  add_path(check, "--artifacts", arguments.outputs.artifacts,
           "Gather here all that `samestep report` needs")
      ->type_name("DIR");
  add_ci_outputs(check, arguments.outputs);
}

void declare_explain(CLI::App& app, Arguments& arguments) {
  CLI::App& explain = add_command(
      app, arguments, "explain", "Find the cause and the place of each divergence, by experiment",
      "  samestep explain\n  samestep explain --preset arm64-gcc --script rally\n"
      "  samestep explain --preset gcc --preset 'clang*' --budget 120");
  add_script_options(explain, arguments.matrix);
  add_build_options(explain, arguments.matrix);
  add_seconds(explain, "--budget", arguments.explain.budget,
              "Stop the experiments after this long; the next run goes on from there");
  explain.add_flag_callback(
      "--no-trials", [&arguments] { arguments.matrix.trials.scope = TrialOptions::Scope::nowhere; },
      "Do not rule out faults of the single binary first");
  add_prebuilt_options(explain, arguments.matrix.external);
  explain.callback([&arguments] { refuse_idle_options(arguments.matrix.external); });
  add_ci_outputs(explain, arguments.outputs);
}

void declare_bless(CLI::App& app, Arguments& arguments) {
  CLI::App& bless =
      add_command(app, arguments, "bless", "Write the goldens that the presets agree on",
                  "  samestep bless\n  samestep bless --script rally --dry-run");
  add_script_options(bless, arguments.matrix);
  add_build_options(bless, arguments.matrix);
  add_prebuilt_options(bless, arguments.matrix.external);
  bless.callback([&arguments] { refuse_idle_options(arguments.matrix.external); });
  bless.add_flag("--dry-run", arguments.bless.dry_run, "Say what would change, and write nothing");
  bless.add_flag("--remove-orphans", arguments.bless.remove_orphans,
                 "Delete the goldens and lock entries whose script is gone");
  add_base(bless, arguments.bless.base, "The commit whose goldens must still hold (default: HEAD)");
}

void declare_certify(CLI::App& app, Arguments& arguments) {
  CLI::App& certify = add_command(
      app, arguments, "certify", "Play the whole suite on one platform, and write its certificate",
      "  samestep certify --preset arm64-gcc --output arm64.json\n"
      "  samestep certify --runner pong_runner --ssh pi@board --name pi --output pi.json\n"
      "  samestep certify --pack pack --name console\n"
      "  samestep certify --result samestep-result.txt --output console.json");
  ExternalOptions& external = arguments.matrix.external;
  add_path(certify, "--output", arguments.certify.output, "The certificate to write")
      ->type_name("FILE");
  add_script_options(certify, arguments.matrix);
  add_build_options(certify, arguments.matrix);
  add_prebuilt_options(certify, external);
  CLI::Option* preset = certify.get_option("--preset");
  add_path(certify, "--pack", arguments.certify.pack,
           "Pack the scripts for a device: into this folder, or this .cpp file to build in")
      ->excludes(preset, "--launcher", "--ssh")
      ->type_name("PATH");
  CLI::Option* result = add_list(certify, "--result", external.results,
                                 "Judge what a pack gave on the device", "FILE")
                            ->excludes(preset, "--launcher", "--ssh");
  certify
      .add_option("--pack-id", external.pack_id, "The pack that it must answer (default: the last)")
      ->needs(result)
      ->check(non_empty("give the id that --pack printed"))
      ->type_name("ID");
  CLI::Option* native = certify.add_flag_callback(
      "--native", [&external] { external.emulated = false; }, "State that it ran on real hardware");
  native->excludes(preset);
  certify
      .add_flag_callback(
          "--emulated", [&external] { external.emulated = true; }, "State that it did not")
      ->excludes(preset, native);
  certify.add_option("--flags", external.flags, "State how the runner was compiled")
      ->excludes(preset)
      ->type_name("TEXT");
  add_trial_depth(certify, arguments.matrix.trials);
  add_ci_outputs(certify, arguments.outputs);

  certify.callback([&arguments, &external] {
    const bool packs = !arguments.certify.pack.empty() && external.results.empty();
    const bool has_output = !arguments.certify.output.empty();
    if (packs && (has_output || !external.runners.empty())) {
      throw CLI::ValidationError("--pack", "a certificate comes only from the pack's --result");
    }
    if (!packs && arguments.matrix.presets.empty() && !external.is_given()) {
      throw CLI::RequiredError("One of --preset, --runner, --pack and --result");
    }
    if (!packs && !has_output) throw CLI::RequiredError("--output");
  });
}

void declare_verify(CLI::App& app, Arguments& arguments) {
  CLI::App& verify = add_bare_command(
      app, arguments, "verify", "Say which certificates still hold, without building anything",
      "  samestep verify certificates\n  samestep verify certificates --require gcc,console");
  GateOptions& gate = arguments.verify.gate;
  verify.add_option("certificates", arguments.verify.inputs, "Files, or folders that hold them")
      ->required();
  CLI::Option* required =
      add_list(verify, "--require", gate.required,
               "Be a release gate: these platforms, this revision and a clean tree", "NAME,...")
          ->delimiter(',')
          ->check(non_empty("name a platform"));
  verify.add_option("--revision", gate.revision, "The revision that is released (default: HEAD)")
      ->check(non_empty("name a commit"))
      ->type_name("GIT_REF");
  verify.add_flag("--allow-qualified", gate.allows_qualified, "Let the gate accept waivers")
      ->needs(required);
  add_list(verify, "--simulation", gate.simulations, "Require only these simulations", "NAME")
      ->needs(required);
  add_golden_folders(verify, arguments.matrix.external);
  add_html(verify, arguments.outputs);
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
  report.add_option("results", options.inputs, "Result files and certificates, or folders of them")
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
      "Exit codes: 0 conforms; 1 diverged; 2 bad usage or a damaged file; 3 goldens or a\n"
      "certificate missing or stale, or bless refused; 4 could not build or run.");
  for (const auto declare : {declare_check, declare_explain, declare_bless, declare_certify,
                             declare_verify, declare_doctor, declare_jobs, declare_report}) {
    declare(app, arguments);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? ExitCode::conforms : ExitCode::malformed;
  }
  arguments.command = app.get_subcommands().front()->get_name();
  arguments.matrix.measures_growth =
      !arguments.outputs.html.empty() || !arguments.outputs.artifacts.empty();
  return arguments;
}

}  // namespace samestep::tool
