#include <array>
#include <cstddef>
#include <samestep/status.hpp>

namespace samestep {
namespace {

struct StatusRow {
  std::string_view name;
  ExitCode exit_code;
};

// In the order of the enum.
constexpr std::array<StatusRow, 13> status_rows{{
    {"pass", ExitCode::conforms},
    {"diverged", ExitCode::diverged},
    {"expected-divergence", ExitCode::conforms},
    {"unexpected-pass", ExitCode::diverged},
    {"invariant-failed", ExitCode::diverged},
    {"goal-not-reached", ExitCode::diverged},
    {"stale", ExitCode::stale},
    {"missing", ExitCode::stale},
    {"damaged", ExitCode::malformed},
    {"crashed", ExitCode::could_not_run},
    {"timeout", ExitCode::could_not_run},
    {"build-failed", ExitCode::could_not_run},
    {"skipped", ExitCode::conforms},
}};
static_assert(status_rows.size() == static_cast<std::size_t>(Status::skipped) + 1);

}  // namespace

std::string_view status_name(Status status) {
  return status_rows[static_cast<std::size_t>(status)].name;
}

std::optional<Status> parse_status(std::string_view name) {
  for (std::size_t i = 0; i < status_rows.size(); ++i) {
    if (status_rows[i].name == name) return static_cast<Status>(i);
  }
  return std::nullopt;
}

ExitCode exit_code_of(Status status) {
  return status_rows[static_cast<std::size_t>(status)].exit_code;
}

ExitCode worst(ExitCode a, ExitCode b) {
  for (const ExitCode code :
       {ExitCode::malformed, ExitCode::diverged, ExitCode::could_not_run, ExitCode::stale}) {
    if (a == code || b == code) return code;
  }
  return ExitCode::conforms;
}

}  // namespace samestep
