#include "certificates/issue.hpp"

#include <fmt/chrono.h>

#include <ctime>
#include <samestep/text.hpp>

#include "certificates/outside_sources.hpp"
#include "certificates/used_flags.hpp"
#include "util/failure.hpp"
#include "util/glob.hpp"

namespace samestep::tool {
namespace {

std::string name_of(const Runner& runner) {
  const fs::path& executable = runner.target.executable;
  return executable.empty() ? runner.target.name : printable(utf8(executable.filename()));
}

/// A runner's own traits show the project's flags, where a preset's probe shows only the preset's.
void add_runner(const PresetBuild& build, const Runner& runner, Certificate& certificate) {
  CertifiedRunner& certified = certificate.runners.emplace_back();
  certified.name = name_of(runner);
  certified.digest = runner.listing.executable;
  if (!runner.target.executable.empty()) {
    certified.digest = or_fail(file_digest(standard_files(), utf8(runner.target.executable)));
  }
  const std::vector<Trait> traits = traits_of(runner, build.folder / "runs");
  if (certificate.runners.size() == 1) {
    if (!traits.empty()) certificate.platform.traits = traits;
    certificate.launcher = runner.target.launcher;
  }
  for (const Trait& trait : traits) {
    if (trait_value(certificate.platform.traits, trait.name) != trait.value) {
      certified.traits.push_back(trait);
    }
  }
}

/// A script that was not played is there too, so that none can be left out unseen.
void add_results(const Suite& suite, const MatrixResults& report, Certificate& certificate) {
  std::set<std::string> unplayed = suite.names();
  for (const CellResult& result : report.results) {
    if (result.simulation != suite.simulation) continue;
    certificate.results.push_back(result);
    if (!result.is_trial()) unplayed.erase(result.script);
  }
  for (const std::string& script : unplayed) {
    CellResult& result = certificate.results.emplace_back();
    result.simulation = suite.simulation;
    result.script = script;
    result.status = Status::skipped;
    result.reason = "it was not played";
  }
}

void add_simulations(const Matrix& matrix, const MatrixResults& report, Certificate& certificate) {
  const PresetBuild& build = matrix.builds().front();
  Suites covered;
  for (const Runner& runner : build.runners) {
    const std::size_t before = covered.size();
    for (const auto& [name, listed] : runner.listing.simulations) {
      if (!is_selected(matrix.options().filter.simulations, name)) continue;
      const Suite& suite = matrix.suites().at(name);
      covered.try_emplace(name, suite.folder.parent_path(), name);
      certificate.simulations.push_back({name, listed.version, listed.rules, name_of(runner)});
      add_results(suite, report, certificate);
    }
    if (covered.size() != before) add_runner(build, runner, certificate);
  }
  certificate.suite_digest = suite_digest(covered);

  Suites all;
  for (const fs::path& folder : matrix.golden_folders()) find_suites(folder, all);
  for (const auto& [name, suite] : all) {
    if (!covered.contains(name)) certificate.left_out.push_back(name);
  }
  // What went wrong before any runner could say what it holds.
  for (const CellResult& result : report.results) {
    if (!covered.contains(result.simulation)) certificate.results.push_back(result);
  }
}

}  // namespace

Certificate draw_up_certificate(const Matrix& matrix, const MatrixResults& report,
                                const SourceState& source) {
  const PresetBuild& build = matrix.builds().front();
  Certificate certificate;
  certificate.issued = fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr)));
  certificate.tool_version = SAMESTEP_VERSION;
  certificate.platform = identity_of(build);
  // `flags` has those that were really used.
  certificate.platform.flags.reset();
  certificate.route = build.external ? "runner" : "preset";
  certificate.flags =
      used_flags(build, matrix.project().source_folder(), matrix.options().external.flags);
  certificate.source = source;
  certificate.outside_sources =
      outside_sources_among(build.inputs, matrix.project().source_folder());
  certificate.golden_folders.assign(report.golden_folders.begin(), report.golden_folders.end());
  add_simulations(matrix, report, certificate);
  for (const Problem& problem : report.problems) certificate.errors.push_back(problem.message);

  if (build.external && build.external->pack) {
    const Pack& pack = *build.external->pack;
    certificate.route = "offline";
    certificate.pack = pack.id();
    certificate.source = {pack.revision, pack.dirty};
  }
  return certificate;
}

}  // namespace samestep::tool
