#pragma once

#include <optional>
#include <samestep/hooks.hpp>
#include <string>
#include <vector>

#include "hunt/editable_script.hpp"
#include "matrix/builds/runner.hpp"

namespace samestep::tool {

/// The verbs that a simulation declares.
struct DeclaredVerbs {
  std::vector<Verb> verbs;

  /// Null if it is not declared.
  [[nodiscard]] const Parameter* parameter_of(const Move& move, std::size_t index) const;
};

/// Empty if the runner has no such command, as a port need not. It then has no batches either.
std::optional<DeclaredVerbs> declared_verbs_of(const Runner& runner, const std::string& simulation,
                                               const fs::path& scratch_folder);

/// In plain decimal.
std::optional<std::int64_t> integer_in(std::string_view word);
/// If it is finite.
std::optional<double> float_in(const std::string& word);

}  // namespace samestep::tool
