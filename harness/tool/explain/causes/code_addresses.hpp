// From an address in a program to the lines that a person would look at.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "explain/rebuild/cell_runner.hpp"

namespace samestep::tool {

/// The innermost of the user's functions there that is no operator; and if that is in a header,
/// the line of the source file that it was inlined into. `symbol` is in the program, and `offset`
/// counts from it.
std::vector<Location> lines_at(CellRunner& side, const Variant& variant, const std::string& symbol,
                               std::int64_t offset, const std::string& note);

}  // namespace samestep::tool
