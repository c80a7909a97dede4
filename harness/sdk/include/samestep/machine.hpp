// The conditions that a process can change about itself, for the trials.
#pragma once

#include <cstdint>
#include <string>

namespace samestep {

enum class AllocationOrder : std::uint8_t { rising, falling, shuffled };

struct HeapConditions {
  AllocationOrder order = AllocationOrder::rising;
  /// For `shuffled`.
  std::uint32_t seed = 0;
  /// What new memory holds.
  std::uint8_t fill = 0;
};

/// A runner from samestep_add_runner has one. Until a trial calls it, it changes nothing.
class Machine {
 public:
  enum class HeapCoverage : std::uint8_t { none, only_new, new_and_malloc };

  /// Null if the program has none.
  static Machine* registered();

  [[nodiscard]] virtual HeapCoverage heap_coverage() = 0;
  /// They apply between `enter` and `leave`. A process that has `falling` can have no other order.
  virtual void set_heap(const HeapConditions& conditions) = 0;

  // Each returns false if it cannot. Variant 0, or `false`, is what every other trial holds still.
  virtual bool set_clock(std::uint32_t variant) = 0;
  virtual bool set_time_zone(bool is_foreign) = 0;
  virtual bool set_locale(bool is_foreign, const std::string& scratch_folder) = 0;

  /// Around each call into the simulation. The clock depends on the frame, not on what came before.
  virtual void enter(std::uint32_t frame) = 0;
  virtual void leave() = 0;

 protected:
  Machine() noexcept;
  ~Machine() = default;
};

}  // namespace samestep
