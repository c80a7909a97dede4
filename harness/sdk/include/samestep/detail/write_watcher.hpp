// Seeing which code changes one field during one frame.
#pragma once

#include <cstdint>
#include <optional>
#include <samestep/bytes.hpp>
#include <samestep/detail/call_stack.hpp>
#include <samestep/result.hpp>
#include <string>
#include <vector>

namespace samestep::detail {

/// The same in every process that runs the same program in the same way, though addresses are not.
struct MemoryPlace {
  /// Which part of the address space `offset` is counted from.
  std::uint8_t region = 0;
  std::int64_t offset = 0;
  /// 0 for no place.
  std::uint8_t size = 0;

  [[nodiscard]] bool is(const MemoryPlace& other) const {
    return region == other.region && offset == other.offset && size == other.size;
  }

  template <class V>
  void describe(V& v) {
    v("region", region);
    v("offset", offset);
    v("size", size);
  }
};

struct FieldChange {
  /// The new value of a number; 0 for anything larger.
  std::uint64_t bits = 0;
  CallStack stack{};

  template <class V>
  void describe(V& v) {
    v("bits", bits);
    v("stack", stack);
  }
};

class WriteWatcher {
 public:
  /// Null where writes cannot be seen.
  static inline WriteWatcher* registered = nullptr;

  /// No place, for memory that cannot be watched.
  virtual MemoryPlace place_of(ByteView memory) = 0;
  virtual void start(const MemoryPlace& place) = 0;
  /// In order. None if there were too many writes near the place to see them all.
  virtual std::vector<FieldChange> stop() = 0;

  virtual CallStack current_stack() = 0;
  /// For each stack, its lines in the user's code.
  virtual std::vector<std::vector<Location>> lines_of(const std::vector<CallStack>& stacks,
                                                      const std::string& scratch_file,
                                                      std::size_t most) = 0;

 protected:
  ~WriteWatcher() = default;
};

struct PartingChange {
  std::size_t position = 0;
  /// Then the run itself made no further change.
  bool is_of_the_other = false;
};

/// Given the values that a field took in two runs, the change with which the runs part.
std::optional<PartingChange> parting_change(const std::vector<std::uint64_t>& own,
                                            const std::vector<std::uint64_t>& other);

/// Adds the lines of one call stack, after the cause's own. `when` ends the first one's note.
void add_writer(Cause& cause, std::vector<Location> lines, std::string_view path,
                std::string_view when);

}  // namespace samestep::detail
