// Where UBSan's checks fire, up to a divergence.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "explain/causes/hypothesis.hpp"
#include "explain/causes/sites.hpp"

namespace samestep::tool {

/// `checks` is what follows -fsanitize=. Only these units get them. Empty if the checks change the
/// match before the divergence's frame. Throws ExperimentError.
std::optional<std::vector<Site>> sanitize(const Divergence& divergence, Role role,
                                          const std::string& checks,
                                          const std::vector<std::size_t>& units);

/// Every unit, on the first side whose match the checks leave alone. Throws ExperimentError.
std::vector<Site> sanitize_all(const Divergence& divergence, const std::string& checks);

/// The lines of the nearest of those, if they fire on the divergence's frame.
std::vector<Location> lines_on_the_frame(const Divergence& divergence, const CellRunner& side,
                                         const std::vector<Site>& fired);

/// Those that first fire on the frame; else those that fire on it; else the last before it. One
/// that fired earlier, while the states still agreed, was harmless then.
std::vector<Site> nearest_to(std::uint32_t frame, std::vector<Site> fired);

}  // namespace samestep::tool
