#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace samestep::tool {

using TableRow = std::vector<std::string>;

/// Aligned columns. A table wider than `columns` goes on in blocks that repeat the first column.
std::string render_table(const std::vector<TableRow>& rows, std::size_t columns);

}  // namespace samestep::tool
