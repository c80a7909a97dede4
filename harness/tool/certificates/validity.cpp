#include "certificates/validity.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <samestep/text.hpp>
#include <utility>

#include "certificates/certificate_file.hpp"
#include "suite/golden_file.hpp"

namespace samestep::tool {
namespace {

using Standing = CertificateStanding::Standing;

constexpr std::size_t most_reasons = 12;

std::string statement_of(const Certificate& certificate) {
  const PresetIdentity& platform = certificate.platform;
  std::vector<std::string> facts{platform.target, platform.compiler, platform.emulation()};
  std::erase(facts, "");
  std::vector<std::string> simulations;
  simulations.reserve(certificate.simulations.size());
  for (const CertifiedSimulation& simulation : certificate.simulations) {
    simulations.push_back(fmt::format("{} {}", simulation.name, simulation.version));
  }
  const SourceState& source = certificate.source;
  return concat(
      {platform.name, facts.empty() ? "" : fmt::format(" ({})", fmt::join(facts, ", ")),
       simulations.empty() ? "" : fmt::format(" on {}", fmt::join(simulations, ", ")),
       certificate.left_out.empty()
           ? ""
           : fmt::format(" but not {}", fmt::join(certificate.left_out, ", ")),
       source.revision ? ", at " + source.revision->substr(0, 10) : ", at no known revision",
       source.dirty == true ? " with uncommitted changes" : ""});
}

void add_reason(CertificateStanding& standing, const std::string& reason) {
  if (standing.reasons.size() < most_reasons) standing.reasons.push_back(printable_lines(reason));
  if (standing.reasons.size() == most_reasons) standing.reasons.emplace_back("and more");
}

void read_verdict(const Certificate& certificate, CertificateStanding& standing) {
  standing.platform = certificate.platform.name;
  standing.statement = statement_of(certificate);
  const Certificate::Verdict verdict = certificate.verdict();
  if (verdict >= Certificate::Verdict::partial) {
    standing.standing = Standing::failing;
    add_reason(standing, verdict == Certificate::Verdict::partial
                             ? "the run was partial, so it certifies nothing"
                             : "the run failed, so it certifies nothing");
  }
  for (const CellResult& result : certificate.results) {
    for (const UnvariedRead& read : result.unvaried_reads) {
      standing.waivers.push_back(
          fmt::format("{} reads {}, which is {}: {}", title_of(result), read.subject,
                      read.is_allowed ? "allowed" : "not varied", read.reason));
    }
    if (const std::optional<std::string> exemption = result.exemption()) {
      standing.waivers.push_back(fmt::format(
          "{} {}: {}", title_of(result),
          result.status == Status::skipped ? "is waived" : "diverges as expected", *exemption));
    } else if (result.status != Status::pass && !result.script.empty() &&
               (!result.is_trial() || result.status != Status::skipped)) {
      add_reason(standing, fmt::format("{}: {}", title_of(result), status_name(result.status)));
    }
  }
}

}  // namespace

void VerifiedCertificate::mark_stale(const std::string& reason) {
  if (standing.standing == Standing::valid) standing.standing = Standing::stale;
  if (standing.standing == Standing::stale) add_reason(standing, reason);
}

Verifier::Verifier(fs::path source_folder, const std::vector<std::string>& golden_folders)
    : source_folder_(std::move(source_folder)), are_folders_given_(!golden_folders.empty()) {
  for (const std::string& folder : golden_folders) {
    find_suites(fs::absolute(path_of(folder)), suites_);
  }
  if (!are_folders_given_) find_suites(source_folder_ / "golden", suites_);
}

// A folder elsewhere could be a copy of the goldens that never changes.
void Verifier::find_suites_of(const Certificate& certificate) {
  if (are_folders_given_) return;
  for (const std::string& named : certificate.golden_folders) {
    const fs::path folder = path_of(named).lexically_normal();
    if (folder.empty() || folder.has_root_path() || *folder.begin() == "..") continue;
    find_suites(source_folder_ / folder, suites_);
  }
}

VerifiedCertificate Verifier::verify(const fs::path& file) {
  VerifiedCertificate verified{{shown(file)}, std::nullopt};
  CertificateStanding& standing = verified.standing;
  const Expected<std::string> text =
      read_whole_file(standard_files(), utf8(file), std::size_t{1} << 30U);
  const Expected<Certificate> read = text ? parse_certificate(*text) : text.error();
  if (!read) {
    const bool is_missing = read.error().status == Status::missing;
    standing.standing = is_missing ? Standing::missing : Standing::damaged;
    add_reason(standing, read.error().message + (is_missing ? ". Run `samestep certify`."
                                                            : ". Restore it, or certify again."));
    return verified;
  }
  const Certificate& certificate = verified.certificate.emplace(*read);
  read_verdict(certificate, standing);

  find_suites_of(certificate);
  for (const CertifiedSimulation& simulation : certificate.simulations) {
    compare(simulation, verified);
  }
  for (const auto& [name, suite] : suites_) {
    if (std::ranges::count(certificate.simulations, name, &CertifiedSimulation::name) == 0 &&
        std::ranges::count(certificate.left_out, name) == 0) {
      verified.mark_stale(fmt::format("the simulation {} is new", name));
    }
  }
  return verified;
}

void Verifier::compare(const CertifiedSimulation& simulation, VerifiedCertificate& verified) {
  const auto found = suites_.find(simulation.name);
  if (found == suites_.end()) {
    return verified.mark_stale(fmt::format(
        "there are no goldens of {} here. If they are elsewhere, name them with --golden-dir",
        simulation.name));
  }
  const Suite& suite = found->second;
  std::map<std::string, const CellResult*> certified;
  for (const CellResult& result : verified.certificate->results) {
    if (result.simulation == simulation.name && !result.is_trial()) {
      certified[result.script] = &result;
    }
  }

  for (const std::string& script : suite.names()) {
    const auto say = [&](std::string_view what) {
      verified.mark_stale(fmt::format("{}/{}: {}", simulation.name, script, what));
    };
    const auto entry = certified.extract(script);
    if (const std::optional<Error>& flaw = flaw_of(suite, script)) {
      say(flaw->message);
      continue;
    }
    const RunHeader golden = open_hashes(suite.location(script).golden_path()).header();
    if (golden.version != simulation.version) {
      return verified.mark_stale(
          fmt::format("{} is now at version {}", simulation.name, golden.version));
    }
    if (golden.rules != simulation.rules) {
      return verified.mark_stale(fmt::format("the rules of {} have changed", simulation.name));
    }
    if (!entry) {
      say("the script is new");
    } else if (entry.mapped()->golden != suite.lock->find(script)->digest ||
               entry.mapped()->frames != golden.frames) {
      say("its golden has changed");
    }
  }
  for (const auto& [script, result] : certified) {
    verified.mark_stale(fmt::format("{}: the script was removed", title_of(*result)));
  }
}

const std::optional<Error>& Verifier::flaw_of(const Suite& suite, const std::string& script) {
  const auto [known, is_new] = flaws_.try_emplace({&suite, script});
  if (is_new) known->second = suite.flaw_of(script);
  return known->second;
}

std::vector<fs::path> find_certificates(const std::vector<std::string>& inputs) {
  std::vector<fs::path> files;
  for (const std::string& input : inputs) {
    const fs::path path = fs::absolute(path_of(input));
    if (!fs::is_directory(path)) files.push_back(path);
    for (const fs::path& file : files_below(path)) {
      // One that was cut short may not have got as far as its signature.
      const bool is_broken_json =
          file.extension() == ".json" && !nlohmann::json::accept(read_text(file).value_or(""));
      const bool may_be_json = file.extension() == ".json" || start_of(file, 1) == "{";
      if (is_broken_json || (may_be_json && looks_like_a_certificate(file))) files.push_back(file);
    }
  }
  return files;
}

std::vector<CertificateStanding> standings_of(const std::vector<fs::path>& files,
                                              const fs::path& source_folder,
                                              const std::vector<std::string>& golden_folders) {
  std::vector<CertificateStanding> standings;
  if (files.empty()) return standings;
  Verifier verifier(source_folder, golden_folders);
  for (const fs::path& file : files) standings.push_back(verifier.verify(file).standing);
  return standings;
}

}  // namespace samestep::tool
