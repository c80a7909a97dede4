// Child processes: never through a shell, and never outliving a time-out or an interrupt.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "util/files.hpp"

namespace samestep::tool {

/// An empty value unsets the variable.
using EnvironmentChanges = std::map<std::string, std::optional<std::string>>;

struct ProcessRequest {
  std::vector<std::string> command;
  fs::path directory;
  /// Takes both stdout and stderr. A file, since Wine's server holds a pipe open for seconds.
  fs::path log;
  std::chrono::seconds timeout{0};
  EnvironmentChanges environment;
  /// If given, stdout goes here, and only stderr to the log.
  fs::path output{};
  /// If given, the time-out starts again whenever this file grows.
  fs::path sign_of_life{};
};

struct ProcessOutcome {
  enum class Ending : std::uint8_t { exited, signalled, timed_out, not_started };

  Ending ending = Ending::not_started;
  std::int64_t exit_code = 0;
  /// Follows the program's name: "exited with code 3".
  std::string description;

  [[nodiscard]] bool succeeded() const { return ending == Ending::exited && exit_code == 0; }
};

/// Names this run of the tool. The marker of each of its children begins with it.
const std::string& command_marker();

/// Blocks until the child ends; any thread may call it. Throws Interrupted, and a Failure if the
/// child failed on a full disk.
ProcessOutcome run_process(const ProcessRequest& request);

}  // namespace samestep::tool
