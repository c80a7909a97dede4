#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "hunt/plot.hpp"
#include "hunt/vocabulary.hpp"

namespace samestep::tool {

/// The frame by which a plot has failed in the way that is sought; empty if it does not.
using FailureTest = std::function<std::optional<std::uint32_t>(const Plot&)>;

struct Shrunk {
  Plot plot;
  /// False if it ran out of attempts.
  bool is_minimal = false;
};

/// Until no single step gives a smaller one that still fails. The result is the last that failed.
Shrunk shrink(Plot failing, const Vocabulary& vocabulary, const FailureTest& test,
              unsigned most_attempts);

}  // namespace samestep::tool
