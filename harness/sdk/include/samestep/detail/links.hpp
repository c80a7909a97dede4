// What one walk over the state remembers about addresses, so that it can store positions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <samestep/detail/inlining.hpp>
#include <string_view>
#include <utility>
#include <vector>

namespace samestep::detail {

using Address = std::uintptr_t;

inline Address address_of(const volatile void* pointer) {
  return reinterpret_cast<Address>(pointer);
}

template <class T>
T* object_at(Address address) {
  return reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr)
}

/// Its address stands for the type, and the debug information has the type under that address.
template <class T>
inline T* type_marker = nullptr;

template <class T>
const void* marker_of() {
  return static_cast<const void*>(&type_marker<T>);
}

inline constexpr std::uint32_t null_position = 0xFFFFFFFF;
/// Of an address that is no target's. It is never stored.
inline constexpr std::uint32_t no_position = 0xFFFFFFFE;

inline constexpr std::string_view dangling =
    "dangles: it points to none of its targets. Clear it when its target goes, or allow that with "
    "`or_null`";

/// The objects that a position counts.
struct Targets {
  std::size_t count = 0;
  /// With 0, they are not evenly spaced, and the tables list them.
  std::size_t stride = 0;
  /// The first one's address, or else where their list starts.
  std::size_t first = 0;
  std::size_t first_slot = 0;
  unsigned slot_bits = 0;
};

inline std::size_t slot_of(Address address, unsigned bits) {
  return static_cast<std::size_t>((std::uint64_t{address} * 0x9E3779B97F4A7C15U) >> (64U - bits));
}

/// Numbers pairs of addresses from 0, in the order in which they come.
class Numbering {
 public:
  SAMESTEP_INLINE std::size_t number_of(Address first, Address second) {
    for (std::size_t slot = slot_of(first + second, bits_);; slot = (slot + 1) & mask()) {
      if (slots_[slot] == 0) return add(slot, {first, second});
      const std::size_t number = slots_[slot] - 1;
      if (keys_[number].first == first && keys_[number].second == second) return number;
    }
  }
  [[nodiscard]] std::size_t size() const { return keys_.size(); }
  void clear();

 private:
  static constexpr unsigned least_bits = 4;

  [[nodiscard]] std::size_t mask() const { return (std::size_t{1} << bits_) - 1; }
  std::size_t add(std::size_t slot, std::pair<Address, Address> key);

  std::vector<std::pair<Address, Address>> keys_;
  /// Each is 0, or one more than a number.
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(std::size_t{1} << least_bits);
  unsigned bits_ = least_bits;
};

/// What a `shared_ptr` points to.
struct SharedObject {
  const void* type = nullptr;
  /// Null until a `shared_ptr` to it is met. `object` is of the most derived type.
  void (*visit)(void* visitor, void* object) = nullptr;
  void* object = nullptr;
  bool is_visited = false;
};

/// It keeps its memory from one walk to the next.
class LinkTables {
 public:
  /// `list` calls `add_target` for each object, once in a walk for each container and `kind`.
  template <class List>
  SAMESTEP_INLINE const Targets& targets_of(Address container, Address kind, const List& list) {
    const std::size_t number = containers_.number_of(container, kind);
    if (number == listed_.size()) list_targets(list);
    return listed_[number];
  }
  /// 0 for an element that owns nothing.
  void add_target(Address address) { addresses_.push_back(address); }

  [[nodiscard]] SAMESTEP_INLINE std::uint32_t position_of(const Targets& targets,
                                                          Address address) const {
    const std::size_t mask = (std::size_t{1} << targets.slot_bits) - 1;
    for (std::size_t slot = slot_of(address, targets.slot_bits);; slot = (slot + 1) & mask) {
      const std::uint32_t after = slots_[targets.first_slot + slot];
      if (after == 0) return no_position;
      if (addresses_[targets.first + after - 1] == address) return after - 1;
    }
  }
  [[nodiscard]] Address target_at(const Targets& targets, std::size_t position) const {
    return addresses_[targets.first + position];
  }

  /// Where the pointers to one type point, from here on.
  void declare(const void* type, const Targets& targets);
  [[nodiscard]] const Targets* declared_for(const void* type) const {
    for (const auto& [known, targets] : declared_) {
      if (known == type) return &targets;
    }
    return nullptr;
  }

  /// Forgets all but what a restore has loaded.
  void begin_linking();
  void clear();

  /// The keys and values of the unordered containers that the walk is in.
  std::vector<std::pair<const void*, const void*>> sorted_entries;

  Numbering shared_numbers;
  std::vector<SharedObject> shared;
  /// Those that were met inside another, and so follow the rest of the state.
  std::vector<std::uint32_t> postponed;
  bool is_in_a_shared_object = false;

  std::vector<std::uint32_t> loaded_positions;
  std::size_t linked_positions = 0;
  std::vector<std::shared_ptr<void>> loaded_owners;

 private:
  template <class List>
  SAMESTEP_INLINE_CALLEES void list_targets(const List& list) {
    const std::size_t first = addresses_.size();
    list();
    index_targets_from(first);
  }
  void index_targets_from(std::size_t first);

  Numbering containers_;
  std::vector<Targets> listed_;
  std::vector<Address> addresses_;
  /// Each is 0, or one more than a position.
  std::vector<std::uint32_t> slots_;
  std::vector<std::pair<const void*, Targets>> declared_;
};

/// A restore makes two walks. The first loads the objects and the positions. Only then is every
/// object in its place, so the second, which reads the state as a hash does, sets the pointers.
class Links {
 public:
  Links() = default;
  Links(const Links&) = delete;
  Links& operator=(const Links&) = delete;
  ~Links() {
    if (tables_ != nullptr) give_back();
  }

  SAMESTEP_INLINE LinkTables& tables() {
    if (tables_ == nullptr) take();
    return *tables_;
  }
  [[nodiscard]] bool has_tables() const { return tables_ != nullptr; }

  /// Makes this the second walk.
  void link(Links& loaded);
  [[nodiscard]] bool is_linking() const { return is_linking_; }
  /// `no_position`, if the first walk loaded no more.
  std::uint32_t next_loaded_position();

  [[nodiscard]] SAMESTEP_INLINE std::uint32_t position_of(const Targets& targets, Address address) {
    if (targets.stride == 0) return tables_->position_of(targets, address);
    const std::size_t offset = address - targets.first;
    const std::size_t position = offset / targets.stride;
    const bool is_a_target = position < targets.count && offset % targets.stride == 0;
    return is_a_target ? static_cast<std::uint32_t>(position) : no_position;
  }
  /// 0 if there is none.
  [[nodiscard]] Address target_at(const Targets& targets, std::uint32_t position) const {
    if (position >= targets.count) return 0;
    return targets.stride == 0 ? tables_->target_at(targets, position)
                               : targets.first + position * targets.stride;
  }

 private:
  void take();
  void give_back();

  LinkTables* tables_ = nullptr;
  bool is_linking_ = false;
};

}  // namespace samestep::detail
