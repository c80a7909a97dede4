// For each described type, which of its bits change during a match and are not described.
#pragma once

#include <map>
#include <samestep/state.hpp>
#include <set>
#include <string>

#include "member_walk.hpp"

namespace samestep::detail {

class MemberChanges {
 public:
  /// Compares the state with the one before. Returns the cost, in fields.
  std::size_t look_at(const StateView& state);
  /// The lines of the file that docs/reference/formats.md describes.
  [[nodiscard]] std::string text() const;

 private:
  // Each `Bytes` in these two is a mask over the type's bytes.

  struct DerivedChanges {
    /// What changed while the field did not.
    Bytes apart;
    /// What always had its value.
    Bytes equal;
    /// What ever pointed to it.
    Bytes pointing;
    /// Some of the different sets of bits that changed when it did.
    std::set<Bytes> together;
  };

  struct TypeChanges {
    Bytes covered;
    Bytes changed;
    /// Pointers to memory that changed.
    Bytes leading;
    std::map<std::string, DerivedChanges> derived{};
    bool has_a_marker = true;
  };

  struct Sighting {
    Bytes memory;
    std::vector<DerivedField> derived;
  };

  TypeChanges& cover(const DescribedObject& object, const std::vector<Extent>& covered);
  static void find_holders(ByteView object, const DerivedField& field, DerivedChanges& changes);
  /// Empty if the object is new.
  [[nodiscard]] std::optional<Sighting> last_sighting_of(const DescribedObject& object) const;
  static void compare(const Sighting& before, const DescribedObject& object, TypeChanges& type);
  /// Returns how many bytes it read.
  std::size_t follow_pointers(const MemberWalk& walk);

  std::map<const void*, TypeChanges> types_;
  /// By address and type.
  std::map<std::pair<const void*, const void*>, Sighting> objects_;
  /// By the digest of its path and its type, where each of those was.
  std::map<std::pair<std::uint64_t, const void*>, const void*> addresses_;
  /// The digest of each block of the heap that only undescribed memory leads to, by its number.
  std::map<std::uint32_t, std::uint64_t> blocks_;
};

}  // namespace samestep::detail
