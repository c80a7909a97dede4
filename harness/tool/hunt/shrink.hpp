#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "hunt/declared_verbs.hpp"
#include "hunt/editable_script.hpp"

namespace samestep::tool {

/// The frame by which a script has failed in the way that is sought; empty if it does not.
using FailureTest = std::function<std::optional<std::uint32_t>(const EditableScript&)>;

struct Shrunk {
  EditableScript input;
  /// False if it ran out of attempts.
  bool is_minimal = false;
};

/// Until no single step gives a smaller one that still fails. The result is the last that failed.
Shrunk shrink(EditableScript failing, const DeclaredVerbs& declared_verbs, const FailureTest& test,
              unsigned most_attempts);

}  // namespace samestep::tool
