#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace samestep {

enum class Status : std::uint8_t {
  pass,
  diverged,
  expected_divergence,
  unexpected_pass,
  invariant_failed,
  goal_not_reached,
  stale,
  missing,
  damaged,
  crashed,
  timeout,
  build_failed,
  skipped,
};

enum class ExitCode : std::uint8_t {
  conforms = 0,
  diverged = 1,
  malformed = 2,
  stale = 3,
  could_not_run = 4,
};

/// The spelling used in files and reports, such as "build-failed".
std::string_view status_name(Status status);
std::optional<Status> parse_status(std::string_view name);

ExitCode exit_code_of(Status status);

/// Whichever of the two comes first in the order 2, 1, 4, 3, 0.
ExitCode worst(ExitCode a, ExitCode b);

}  // namespace samestep
