// Holds certificates to the suite as it is now. It builds and runs nothing.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "certificates/certificate.hpp"
#include "model/certificate_standing.hpp"
#include "suite/suite.hpp"

namespace samestep::tool {

struct VerifiedCertificate {
  CertificateStanding standing;
  /// Empty if it is missing or damaged.
  std::optional<Certificate> certificate;

  /// Unless it is already worse than that.
  void mark_stale(const std::string& reason);
};

class Verifier {
 public:
  /// Without `golden_folders`, the suite is in `golden` and in those of the project's folders that
  /// a certificate names.
  Verifier(fs::path source_folder, const std::vector<std::string>& golden_folders);

  VerifiedCertificate verify(const fs::path& file);

  [[nodiscard]] const Suites& suites() const { return suites_; }

 private:
  void find_suites_of(const Certificate& certificate);
  void compare(const CertifiedSimulation& simulation, VerifiedCertificate& verified);
  [[nodiscard]] const std::optional<Error>& flaw_of(const Suite& suite, const std::string& script);

  fs::path source_folder_;
  bool are_folders_given_;
  Suites suites_;
  std::map<std::pair<const Suite*, std::string>, std::optional<Error>> flaws_;
};

/// Each input that is a file, and the certificates below each that is a folder.
std::vector<fs::path> find_certificates(const std::vector<std::string>& inputs);

std::vector<CertificateStanding> standings_of(const std::vector<fs::path>& files,
                                              const fs::path& source_folder,
                                              const std::vector<std::string>& golden_folders);

}  // namespace samestep::tool
