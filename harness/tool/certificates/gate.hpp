#pragma once

#include <string>
#include <vector>

#include "certificates/validity.hpp"
#include "model/matrix_results.hpp"

namespace samestep::tool {

struct GateOptions {
  /// Platforms, by name.
  std::vector<std::string> required;
  /// What is being released; the checkout as it is, if empty.
  std::string revision;
  bool allows_qualified = false;
  /// Globs: what each platform must cover. All, if empty.
  std::vector<std::string> simulations;

  [[nodiscard]] bool is_on() const { return !required.empty() || !revision.empty(); }
};

/// New code can break one platform and change no golden. So for a release, a certificate counts
/// only if it is of that very source.
void apply_gate(const GateOptions& options, const fs::path& source_folder, const Suites& suites,
                std::vector<VerifiedCertificate>& certificates, MatrixResults& report);

}  // namespace samestep::tool
