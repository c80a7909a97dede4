#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "certificates/certificate_file.hpp"
#include "certificates/issue.hpp"
#include "certificates/validity.hpp"
#include "check/judging.hpp"
#include "commands/commands.hpp"
#include "matrix/external/packing.hpp"
#include "os/durable_file.hpp"
#include "util/failure.hpp"

namespace samestep::tool {
namespace {

void require_one_platform(const Matrix& matrix) {
  if (matrix.builds().size() == 1) return;
  throw Failure(ExitCode::malformed,
                fmt::format("a certificate is of one platform, but --preset chooses {}. Certify "
                            "each by its name.",
                            matrix.builds().size()));
}

/// A typing mistake must not cost a result that took a trip to the device, or a source file.
void require_a_free_name(const fs::path& output) {
  const bool is_in_other_use =
      fs::is_directory(output) || (fs::is_regular_file(output) && fs::file_size(output) != 0 &&
                                   !looks_like_a_certificate(output));
  if (!is_in_other_use) return;
  throw Failure(ExitCode::malformed,
                fmt::format("{} exists, and is not a certificate. Give --output another name.",
                            shown(output)));
}

SourceState source_throughout(const SourceState& before, SourceState after) {
  if (before.dirty == true) return before;
  if (before.revision != after.revision) after.dirty = true;
  return after;
}

/// The second trip to the device: each script that diverged, with the state at its first bad frame.
void pack_bad_frames(const Matrix& matrix, fs::path target, Report& report) {
  Pack pack = *matrix.builds().front().external->pack;
  const std::vector<PackJob> played = std::exchange(pack.jobs, {});
  for (const CellResult& result : report.results) {
    if (result.is_trial() || result.status != Status::diverged || !result.frame || result.diagnosis)
      continue;
    const auto trace = std::ranges::find_if(played, [&](const PackJob& job) {
      return job.simulation == result.simulation && job.name == result.script;
    });
    pack.jobs.push_back(*trace);
    pack.jobs.push_back({trace->simulation, trace->script, {}, result.frame});
  }
  if (pack.jobs.empty()) return;
  if (target.empty()) target = path_of(matrix.options().external.results.front() + ".dump-pack");
  write_pack(pack, matrix.suites(), target);
  auto& outcome = std::get<CertifyOutcome>(report.outcome);
  outcome.pack = pack.id();
  outcome.next_steps = fmt::format(
      "\nTo name the fields, run the pack {} on the device, and give its result to this command.\n",
      shown(target));
}

/// A pack that dumps has only the scripts that failed, so only those are asked of its result.
void narrow_to_diagnosis(const Pack& pack, Report& report) {
  std::erase_if(report.results, [&](const CellResult& result) {
    return std::ranges::none_of(pack.jobs, [&](const PackJob& job) {
      return job.simulation == result.simulation && job.name == result.script;
    });
  });
  if (report.exit_code() != ExitCode::conforms) return;
  report.problems.push_back(
      {ExitCode::could_not_run,
       "what diverged before now matches. If the runner is the same, it does not repeat itself, or "
       "a script left something behind for the next. If it was fixed, make a new pack: this one "
       "certifies nothing."});
}

void note_weaknesses(const Certificate& certificate, const SourceState& here, Report& report) {
  const auto note = [&](std::string_view text) { report.notes.emplace_back(text); };
  const SourceState& source = certificate.source;
  if (source.dirty == true) {
    note(fmt::format("the tree was not clean, so a release gate will refuse this{}{}",
                     source.dirty_files.empty() ? "" : ": ", fmt::join(source.dirty_files, ", ")));
  }
  if (source.revision != here.revision) {
    note(
        "the pack was made at another revision than this checkout's; the certificate is for the "
        "pack's revision");
  }
  if (certificate.platform.traits.empty()) note("the runner gave no traits, so none are recorded");
  if (certificate.flags.empty()) note("the compiler flags are not known; give them with --flags");
  if (!certificate.platform.emulated) {
    note("it is not known whether the run was native; say which with --native or --emulated");
  }
  if (std::ranges::any_of(certificate.runners, [](const auto& runner) { return !runner.digest; })) {
    note("the runner's digest is not known; name its file with --runner");
  }
}

void issue(const Matrix& matrix, const SourceState& source, const fs::path& output,
           Report& report) {
  const Certificate certificate = draw_up_certificate(matrix, report, source);
  DurableFile::from_text(output, certificate_text(certificate)).commit();

  std::vector<std::string> golden_folders;
  for (const fs::path& folder : matrix.golden_folders()) golden_folders.push_back(utf8(folder));
  auto& outcome = std::get<CertifyOutcome>(report.outcome);
  outcome.certificates = standings_of({output}, matrix.project().source_folder(), golden_folders);
  if (report.exit_code() != ExitCode::conforms) return;
  if (outcome.certificates.back().standing == CertificateStanding::Standing::valid) {
    return note_weaknesses(certificate, source, report);
  }
  report.problems.push_back(
      {ExitCode::could_not_run,
       certificate.verdict() == Certificate::Verdict::partial
           ? "a certificate needs every script of a simulation, and one at least that is not "
             "waived. Leave out --script, or narrow the waivers."
           : "the suite changed during the run. Certify again."});
}

}  // namespace

void certify(const MatrixOptions& matrix_options, const CertifyOptions& options, Report& report) {
  require_a_free_name(options.output);
  Progress progress;
  Matrix matrix(matrix_options, progress);
  require_one_platform(matrix);
  std::set<std::uint64_t> runners;
  for (const std::string& runner : matrix_options.external.runners) {
    runners.insert(or_fail(file_digest(standard_files(), runner)));
  }
  const auto source_now = [&] {
    return source_state_of(matrix.project().source_folder(), runners);
  };
  const SourceState before = source_now();
  judge_matrix(matrix, Purpose::certificate, report);

  const std::optional<ExternalFacts>& external = matrix.builds().front().external;
  const bool is_offline = external && external->pack;
  if (is_offline && is_for_diagnosis(*external->pack)) narrow_to_diagnosis(*external->pack, report);
  issue(matrix, source_throughout(before, source_now()), options.output, report);
  if (is_offline) pack_bad_frames(matrix, options.pack, report);
}

}  // namespace samestep::tool
