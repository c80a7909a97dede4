#pragma once

#include <cstddef>
#include <cstdint>
#include <samestep/script.hpp>
#include <vector>

namespace samestep::detail {

/// Sweeps over a script's frames without expanding its ranges.
class Timeline {
 public:
  explicit Timeline(const Script& script);

  /// The next frame on which a command starts or has just ended; past the end if there is none.
  [[nodiscard]] std::uint32_t next_change() const { return next_change_; }

  /// Moves to that frame.
  void advance();

  /// The indices of the commands in force, in file order.
  [[nodiscard]] const std::vector<std::size_t>& active() const { return active_; }

 private:
  void find_next_change();

  const Script& script_;
  std::vector<std::size_t> by_first_frame_;
  std::size_t started_ = 0;
  std::vector<std::size_t> active_;
  std::uint32_t next_change_ = 0;
};

}  // namespace samestep::detail
