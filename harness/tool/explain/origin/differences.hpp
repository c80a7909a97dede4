// What a run says of the values that were not the reference's.
#pragma once

#include <optional>
#include <samestep/state.hpp>

#include "explain/rebuild/cell_runner.hpp"

namespace samestep::tool {

/// The first at one site.
struct ValueDifference {
  std::uint64_t site = 0;
  /// Empty before `main`.
  std::optional<std::uint32_t> frame;
  /// Their types are as the instrumentation names them.
  Field expected;
  Field actual;
  /// Whether the site can be given the expected value.
  bool is_forcible = false;
  /// For an operand: where it is in memory, if that can be watched, and which read this is.
  std::string place;
  std::string read;
  /// Among its site's values on that frame.
  std::string turn;

  [[nodiscard]] bool is_of_integers() const;
  [[nodiscard]] bool is_of_floats() const;
  [[nodiscard]] bool is_of_pointers() const { return actual.type.starts_with('p'); }
  [[nodiscard]] bool is_of_order() const {
    return actual.type.starts_with('o') || actual.type.starts_with('e');
  }
  [[nodiscard]] bool has_reversed_bytes() const;
  /// The expected and the actual value, as a person reads them.
  [[nodiscard]] std::pair<std::string, std::string> texts(bool is_a_condition) const;
};

/// In the order in which they happened.
std::vector<ValueDifference> differences_in(const Run& run);

}  // namespace samestep::tool
