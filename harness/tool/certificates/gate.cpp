#include "certificates/gate.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <samestep/text.hpp>

#include "certificates/outside_sources.hpp"
#include "matrix/builds/presets.hpp"
#include "os/git.hpp"
#include "util/failure.hpp"
#include "util/glob.hpp"
#include "util/words.hpp"

namespace samestep::tool {
namespace {

std::string commit_for(const std::string& name, const fs::path& source_folder) {
  const TemporaryFolder scratch;
  const std::optional<GitRepository> git = GitRepository::around(source_folder, scratch.path());
  const std::optional<std::string> commit = git ? git->commit_named(name) : std::nullopt;
  if (commit) return *commit;
  throw Failure(ExitCode::malformed,
                fmt::format("--revision: {} is not a commit. Check its spelling, or fetch it.",
                            ticked(name)));
}

std::optional<std::string> released_revision(const GateOptions& options,
                                             const fs::path& source_folder,
                                             const std::set<std::uint64_t>& runners,
                                             MatrixResults& report) {
  const SourceState here = source_state_of(source_folder, runners);
  if (!here.revision) {
    report.problems.push_back({ExitCode::stale,
                               "a release needs a revision, and this project is not committed to "
                               "git. Commit it, and certify again."});
  } else if (here.dirty == true) {
    report.problems.push_back(
        {ExitCode::stale, fmt::format("the tree is not clean: {}. Commit that and certify again, "
                                      "or have git ignore the files that are not sources.",
                                      fmt::join(here.dirty_files, ", "))});
  }
  return options.revision.empty() ? here.revision : commit_for(options.revision, source_folder);
}

void hold_to_revision(const std::string& revision, VerifiedCertificate& verified) {
  const SourceState& source = verified.certificate->source;
  if (source.revision != revision) {
    verified.mark_stale(
        fmt::format("the release is {}. Certify that revision", revision.substr(0, 10)));
  } else if (source.dirty != false) {
    verified.mark_stale(fmt::format("its tree was not clean{}{}. Commit, and certify again",
                                    source.dirty_files.empty() ? "" : ": ",
                                    fmt::join(source.dirty_files, ", ")));
  }
}

void hold_to_outside_sources(const fs::path& source_folder, VerifiedCertificate& verified,
                             MatrixResults& report) {
  std::size_t absent = 0;
  for (const OutsideSource& source : verified.certificate->outside_sources) {
    const fs::path file = source_folder / path_of(source.path);
    if (!fs::exists(file.parent_path())) {
      ++absent;
    } else if (digest_of_source(file) != source.digest) {
      verified.mark_stale(source.path +
                          ", which git does not track here, has changed. Certify again");
    }
  }
  if (absent == 0) return;
  report.notes.push_back(fmt::format(
      "{}: {} outside the repository could not be compared, because this machine lacks the folder",
      verified.standing.file, counted(absent, "source")));
}

/// Empty if the platform has what it needs for the simulation.
std::string_view shortfall(const std::string& platform, const std::string& simulation,
                           const std::vector<VerifiedCertificate>& certificates,
                           bool allows_qualified) {
  std::string_view found = "no valid certificate. Run `samestep certify` for it";
  for (const VerifiedCertificate& verified : certificates) {
    if (verified.standing.standing != CertificateStanding::Standing::valid) continue;
    const Certificate& certificate = *verified.certificate;
    if (short_preset_name(certificate.platform.name) != short_preset_name(platform) ||
        std::ranges::count(certificate.simulations, simulation, &CertifiedSimulation::name) == 0) {
      continue;
    }
    const bool is_qualified =
        std::ranges::any_of(certificate.results, [&](const CellResult& result) {
          return result.simulation == simulation && result.exemption();
        });
    if (!is_qualified || allows_qualified) return {};
    found = "only a qualified certificate. To accept its waivers, pass --allow-qualified";
  }
  return found;
}

}  // namespace

void apply_gate(const GateOptions& options, const fs::path& source_folder, const Suites& suites,
                std::vector<VerifiedCertificate>& certificates, MatrixResults& report) {
  std::set<std::uint64_t> runners;
  for (const VerifiedCertificate& verified : certificates) {
    if (!verified.certificate) continue;
    for (const CertifiedRunner& runner : verified.certificate->runners) {
      if (runner.digest) runners.insert(*runner.digest);
    }
  }
  report.revision = released_revision(options, source_folder, runners, report);
  for (VerifiedCertificate& verified : certificates) {
    if (!verified.certificate) continue;
    if (report.revision) hold_to_revision(*report.revision, verified);
    hold_to_outside_sources(source_folder, verified, report);
  }

  for (const std::string& pattern : options.simulations) {
    const auto matches = [&](const auto& suite) { return glob_matches(pattern, suite.first); };
    if (std::ranges::any_of(suites, matches)) continue;
    report.problems.push_back(
        {ExitCode::could_not_run, fmt::format("no simulation matches {}.", ticked(pattern))});
  }
  for (const std::string& platform : options.required) {
    std::map<std::string_view, std::vector<std::string>> lacking;
    for (const auto& [simulation, suite] : suites) {
      if (!is_selected(options.simulations, simulation)) continue;
      lacking[shortfall(platform, simulation, certificates, options.allows_qualified)].push_back(
          simulation);
    }
    lacking.erase(std::string_view());
    for (const auto& [lack, simulations] : lacking) {
      report.problems.push_back(
          {ExitCode::stale, fmt::format("{} is required, but for {} it has {}.", ticked(platform),
                                        fmt::join(simulations, ", "), lack)});
    }
  }
}

}  // namespace samestep::tool
