#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace samestep::tool {

/// What `bless` did to one golden, or would have done.
struct GoldenChange {
  enum class Kind : std::uint8_t { added, unchanged, updated, removed, orphaned, refused };

  std::string simulation;
  std::string script;
  Kind kind = Kind::unchanged;
  std::optional<std::uint32_t> first_changed_frame;
  std::string detail;
};

inline std::string_view kind_name(GoldenChange::Kind kind) {
  constexpr std::array names{"new", "unchanged", "changed", "removed", "orphan", "refused"};
  return names.at(static_cast<std::size_t>(kind));
}

}  // namespace samestep::tool
