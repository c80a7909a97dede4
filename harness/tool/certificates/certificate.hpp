// The statement that one platform played a suite.
#pragma once

#include <cstdint>
#include <optional>
#include <samestep/result.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "certificates/source_state.hpp"
#include "model/cell_result.hpp"
#include "model/preset_identity.hpp"

namespace samestep::tool {

struct FlagSet {
  std::string flags;
  /// `compile-commands`, `debug-information`, `preset` or `statement`.
  std::string known_from;
  std::vector<std::string> sources{};
};

struct CertifiedRunner {
  std::string name;
  std::optional<std::uint64_t> digest;
  /// Those that are not as the platform's.
  std::vector<Trait> traits;
};

struct CertifiedSimulation {
  std::string name;
  std::uint32_t version = 0;
  std::uint64_t rules = 0;
  std::string runner;
};

struct OutsideSource {
  /// Relative to the project.
  std::string path;
  std::optional<std::uint64_t> digest;
};

struct Certificate {
  enum class Verdict : std::uint8_t { pass, qualified, partial, fail };

  std::string issued;
  std::string tool_version;
  PresetIdentity platform;
  /// `preset`, `runner` or `offline`.
  std::string route;
  std::vector<std::string> launcher;
  std::optional<std::uint64_t> pack;
  std::vector<FlagSet> flags;
  std::vector<CertifiedRunner> runners;
  SourceState source;

  std::vector<std::string> golden_folders;
  std::optional<std::uint64_t> suite_digest;
  std::vector<CertifiedSimulation> simulations;
  /// The project's other simulations, of which it says nothing.
  std::vector<std::string> left_out;
  /// One for every script of the simulations, played or not.
  std::vector<CellResult> results;
  std::vector<std::string> errors;
  /// What the runners were built from, and the revision does not pin.
  std::vector<OutsideSource> outside_sources;

  /// Worked out from the results, never taken from a file.
  [[nodiscard]] Verdict verdict() const;
};

std::string_view verdict_name(Certificate::Verdict verdict);

}  // namespace samestep::tool
