#include <fmt/format.h>

#include <random>
#include <samestep/text.hpp>

#include "certificates/source_state.hpp"
#include "commands/commands.hpp"
#include "matrix/external/declared.hpp"
#include "matrix/external/packing.hpp"
#include "util/failure.hpp"
#include "util/words.hpp"

namespace samestep::tool {
namespace {

/// A trip to the device is wasted on a suite that could not pass here either.
void add_jobs(const Suite& suite, const ScriptFilter& filter, const Declared& declared, Pack& pack,
              Report& report) {
  for (const std::string& script : filter.scripts_of(suite)) {
    const std::string name = concat({suite.simulation, "/", printable(script)});
    if (const std::optional<Error> flaw = suite.flaw_of(script)) {
      report.problems.push_back({exit_code_of(flaw->status), concat({name, ": ", flaw->message})});
    } else if (declared.manifest &&
               reason_among(declared.manifest->waivers, pack.platform, suite.simulation, script)) {
      report.notes.push_back(name + " is waived, and not in the pack");
    } else {
      pack.jobs.push_back({suite.simulation, *suite.script_digest(script), script, std::nullopt});
    }
  }
}

}  // namespace

void make_pack(const MatrixOptions& options, const fs::path& target, Report& report) {
  Progress progress;
  const Project project(options.source_folder, options.work_folder, progress, GoldenAccess::read,
                        BuildSystem::any);
  const Declared declared = read_declared(project, read_presets(project),
                                          options.external.golden_folders, options.build, progress);
  Suites suites;
  for (const fs::path& folder : declared.golden_folders) find_suites(folder, suites);
  for (const std::string& complaint : options.filter.complaints(suites)) {
    report.problems.push_back({ExitCode::could_not_run, complaint});
  }

  const SourceState source = source_state_of(project.source_folder());
  std::random_device entropy;
  Pack pack{options.external.name.empty() ? "device" : options.external.name,
            source.revision,
            source.dirty,
            std::uniform_int_distribution<std::uint64_t>()(entropy),
            {}};
  for (const auto& [name, suite] : suites) add_jobs(suite, options.filter, declared, pack, report);
  if (!report.problems.empty()) return;
  if (pack.jobs.empty()) {
    throw Failure(ExitCode::could_not_run,
                  fmt::format("nothing to pack: {} has no script to play. If the goldens are "
                              "elsewhere, name their folder with --golden-dir.",
                              shown(declared.golden_folders.front())));
  }

  write_pack(pack, suites, target);
  await_pack(project, pack);
  report.revision = source.revision;
  auto& outcome = std::get<CertifyOutcome>(report.outcome);
  outcome.pack = pack.id();
  if (source.dirty == true) {
    report.notes.push_back(
        "the tree is not clean, so a release gate will refuse the certificate: " +
        source.dirty_files.front());
  }
  const std::string path = printable(shell_words({shown(target)}));
  outcome.next_steps = fmt::format(
      "PACKED  {}: {} for {}, as pack {}\n  on the device  {}\n"
      "  then here      samestep certify --result samestep-result.txt --output FILE\n",
      shown(target), counted(pack.jobs.size(), "script"), pack.platform, hex64(pack.id()),
      target.extension() == ".cpp"
          ? fmt::format("start a runner that was built with -DSAMESTEP_PACK={}", path)
          : fmt::format("RUNNER pack --pack {}", path));
}

}  // namespace samestep::tool
