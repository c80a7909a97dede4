// What a runner's `members` command writes: which bits of each described type changed.
#pragma once

#include <map>
#include <samestep/error.hpp>
#include <string>
#include <vector>

#include "util/files.hpp"

namespace samestep::tool {

struct BitRanges {
  /// In order; each has its first bit and the one after its last.
  std::vector<std::pair<std::uint64_t, std::uint64_t>> ranges;

  [[nodiscard]] bool overlaps(std::uint64_t first, std::uint64_t count) const;
};

/// A field that is not in its object's memory, such as a property.
struct DerivedField {
  /// Where the object has the field's value, or a pointer to it.
  BitRanges holders{};
  /// What changed while the field did not.
  BitRanges apart{};
  /// What changed when it did, at some of those times.
  std::vector<BitRanges> together{};
};

struct TypeChanges {
  std::int64_t marker = 0;
  /// If the marker is a C function: the size of the object that it describes. Else 0.
  std::uint64_t size = 0;
  BitRanges covered{};
  BitRanges changed{};
  /// Pointers to memory that changed.
  BitRanges leading{};
  std::map<std::string, DerivedField> derived{};
};

/// Only the types in which something changed that is not covered.
Expected<std::vector<TypeChanges>> read_member_file(const fs::path& path);

}  // namespace samestep::tool
