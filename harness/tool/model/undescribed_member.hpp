#pragma once

#include <samestep/result.hpp>
#include <string>
#include <tuple>

namespace samestep::tool {

/// A member that changed during play, and that no `describe` lists or ignores.
struct UndescribedMember {
  std::string type;
  std::string member;
  /// Its declaration; with no file if that is unknown.
  Location place{};
  /// What leaves it out on purpose.
  std::string ignoring_code{};
  /// One match in which it changed.
  std::string simulation{};
  std::string script{};

  friend bool operator<(const UndescribedMember& left, const UndescribedMember& right) {
    return std::tie(left.type, left.member) < std::tie(right.type, right.member);
  }
};

}  // namespace samestep::tool
