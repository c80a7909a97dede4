#pragma once

#include <string>
#include <vector>

#include "suite/suite.hpp"

namespace samestep::tool {

/// Which scripts a command is about.
struct ScriptFilter {
  /// Globs. A script's may be `rally` or `pong/rally`.
  std::vector<std::string> simulations;
  std::vector<std::string> scripts;
  /// Each suite's chosen scripts are dealt out in order of name, so every machine deals alike.
  unsigned shard = 1;
  unsigned shards = 1;

  [[nodiscard]] std::vector<std::string> scripts_of(const Suite& suite) const;

  /// One for each pattern that matches nothing.
  [[nodiscard]] std::vector<std::string> complaints(const Suites& suites) const;
};

}  // namespace samestep::tool
