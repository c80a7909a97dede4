#include "certificates/gate.hpp"
#include "commands/commands.hpp"
#include "util/failure.hpp"

namespace samestep::tool {

void verify(const MatrixOptions& matrix_options, const VerifyOptions& options, Report& report) {
  const fs::path source_folder = find_source_folder(matrix_options.source_folder, BuildSystem::any);
  const std::vector<fs::path> files = find_certificates(options.inputs);
  if (files.empty()) {
    throw Failure(ExitCode::stale,
                  "there is no certificate in those folders. Write one with `samestep certify`.");
  }
  Verifier verifier(source_folder, matrix_options.external.golden_folders);
  std::vector<VerifiedCertificate> certificates;
  certificates.reserve(files.size());
  for (const fs::path& file : files) certificates.push_back(verifier.verify(file));

  if (options.gate.is_on()) {
    apply_gate(options.gate, source_folder, verifier.suites(), certificates, report);
  }
  report.suite_digest = suite_digest(verifier.suites());
  for (const VerifiedCertificate& verified : certificates) {
    std::get<VerifyOutcome>(report.outcome).certificates.push_back(verified.standing);
  }
}

}  // namespace samestep::tool
