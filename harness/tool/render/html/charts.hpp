// The page's drawings, as inline SVG.
#pragma once

#include <cstdint>
#include <vector>

#include "model/cell_result.hpp"
#include "render/html/markup.hpp"

namespace samestep::tool {

/// The whole script as a bar: solid while it matches, and hatched from the bad frame on.
Markup timeline(std::uint32_t bad_frame, std::uint32_t frames);

/// How many fields differ, and the largest error, against the frame. `growth` is not empty.
Markup growth_charts(const std::vector<ErrorSample>& growth);

/// What the timelines refer to; once in a page.
Markup chart_definitions();

}  // namespace samestep::tool
