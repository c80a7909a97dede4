#pragma once

#include <string>

#include "explain/causes/hypothesis.hpp"

namespace samestep::tool {

/// Names the lines that last made a call, up to the divergence's frame. `question` is the call as
/// the instrumentation knows it, and `instrumentation` intercepts it.
void name_callers(const Divergence& divergence, const VariantEdit& instrumentation,
                  const Words& question, const std::string& note, Attribution& attribution);

}  // namespace samestep::tool
