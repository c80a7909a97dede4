#pragma once

#include "matrix/builds/runner.hpp"
#include "matrix/builds/units.hpp"

namespace samestep::tool {

/// The linker silently merges two types of one name, so one simulation would play the other's code.
/// This compares the types that the files which register the target's simulations define.
std::optional<LoggedError> find_type_clash(const std::vector<Unit>& units,
                                           const std::string& target);

/// By qualified name, the tokens of each struct, class and union that other files could see. What
/// is inside an #if is left out.
std::map<std::string, std::string> types_defined_in(std::string_view source);

}  // namespace samestep::tool
