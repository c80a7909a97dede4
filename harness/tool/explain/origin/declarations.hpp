#pragma once

#include <optional>

#include "explain/origin/syntax.hpp"

namespace samestep::tool {

struct Declaration {
  enum class Scope : std::uint8_t { local, member, global };

  Scope scope = Scope::local;
  Place place;
};

/// Of the variable or member that this name means on that line. A function's `static` counts as a
/// global. Empty if there is none, or several may be meant.
std::optional<Declaration> declaration_of(const Syntax& syntax, std::string_view name,
                                          const Place& use);

}  // namespace samestep::tool
