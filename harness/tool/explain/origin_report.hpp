// What a cause says of its origin.
#pragma once

#include "explain/origin/origin.hpp"

namespace samestep::tool {

bool has_a_line(const Cause& cause);

/// Before the writer's lines, and before any other if it `comes_first`. It takes the place of the
/// whole file, and of the same line as a writer's.
void add_line(Cause& cause, Location line, bool comes_first = false);

/// Adds its lines, and what it shows of its operand.
void add_origin(Cause& cause, const Origin& origin);

/// If the origin uses an index that is outside its array.
std::optional<Cause> out_of_bounds_at(const Origin& origin);

/// Makes a fix that is advice begin with the line that it is about.
void aim_the_fix(Cause& cause);

}  // namespace samestep::tool
