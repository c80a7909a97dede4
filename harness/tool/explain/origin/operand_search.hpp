// Whether the origin's statement made the difference itself, or read it from somewhere.
#pragma once

#include "explain/origin/guilty_value.hpp"
#include "explain/origin/origin.hpp"

namespace samestep::tool {

/// With no guilty value, it looks at the writer's statement. Throws ExperimentError.
void look_at_operands(TracedPair& pair, const OriginRequest& request,
                      const std::optional<GuiltyValue>& guilty, Origin& origin);

}  // namespace samestep::tool
