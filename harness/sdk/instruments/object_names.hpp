// Names for objects that hold in two runs of one program, though addresses do not.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <deque>
#include <samestep/hasher.hpp>
#include <samestep/machine.hpp>
#include <set>
#include <vector>

#ifdef __linux__
// NOLINTBEGIN(readability-identifier-naming)
extern "C" const char __executable_start;
extern "C" const char _end;
// NOLINTEND(readability-identifier-naming)
#endif

namespace samestep::instruments {

inline const void* pointer_stored_at(const void* place) {
  const void* pointer = nullptr;
  std::memcpy(static_cast<void*>(&pointer), place, sizeof pointer);
  return pointer;
}

inline std::uintptr_t distance_to(const void* address, const void* start) {
  return reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(start);
}

/// A block is named by its frame and its turn in that frame, so that what `present` allocates in
/// between changes no name.
class PointerNames {
 public:
  void begin_frame() { first_events_.push_back(Machine::registered()->heap_events().count); }

  /// 0 for null, and 1 where it is not known.
  [[nodiscard]] std::uint32_t name_of(const void* pointer) const {
    if (pointer == nullptr) return 0;
#ifdef __linux__
    const std::uintptr_t in_the_program = distance_to(pointer, &__executable_start);
    if (in_the_program < distance_to(&_end, &__executable_start)) return digest({in_the_program});
#endif
    const HeapBlock block = Machine::registered()->block_holding(pointer);
    const auto next = std::lower_bound(first_events_.begin(), first_events_.end(), block.event);
    if (next == first_events_.begin()) return 1;
    return digest({distance_to(pointer, block.start), block.event - next[-1],
                   static_cast<std::uint64_t>(next - first_events_.begin())});
  }

 private:
  static std::uint32_t digest(const std::array<std::uint64_t, 3>& parts) {
    return static_cast<std::uint32_t>(
        hash_text({reinterpret_cast<const char*>(parts.data()), sizeof parts}) | 2U);
  }

  std::vector<std::uint32_t> first_events_;
};

/// It needs no constructor, since the user's may come first.
class Globals {
 public:
  void add(std::uint64_t site, const void* variable, std::size_t size) {
    const auto is_known = [&](const Memory& one) { return one.start == variable; };
    if (count_ < all_.size() && std::none_of(all_.data(), all_.data() + count_, is_known))
      all_[count_++] = {site, static_cast<const unsigned char*>(variable), size};
  }

  /// The site of the one that holds the address, or leads to it by the fewest pointers; or 0.
  [[nodiscard]] std::uint64_t owner_of(const void* address) const {
    std::deque<Memory> queue(all_.data(), all_.data() + count_);
    std::set<const void*> seen;
    for (; !queue.empty(); queue.pop_front()) {
      const Memory memory = queue.front();
      if (distance_to(address, memory.start) < memory.size) return memory.site;
      for (std::size_t at = 0; at + sizeof(void*) <= memory.size; at += sizeof(void*)) {
        const HeapBlock block =
            Machine::registered()->block_holding(pointer_stored_at(memory.start + at));
        if (block.event != 0 && seen.insert(block.start).second)
          queue.push_back({memory.site, block.start, block.size});
      }
    }
    return 0;
  }

 private:
  struct Memory {
    std::uint64_t site;
    const unsigned char* start;
    std::size_t size;
  };

  std::array<Memory, 4096> all_{};
  std::size_t count_ = 0;
};

}  // namespace samestep::instruments
