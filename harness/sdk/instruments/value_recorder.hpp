#pragma once

#include <deque>
#include <samestep/io.hpp>

#include "traced_value.hpp"

namespace samestep::instruments {

/// Stands for the time before the first match, in which globals are constructed.
inline constexpr std::uint32_t before_main = UINT32_MAX;

/// Keeps the values of frame 0 and of the latest frames. In its file, each frame has its number,
/// its size, and then each value after its site.
class ValueRecorder {
 public:
  ValueRecorder() { present_.reserve(most_bytes_of_a_frame); }

  void add(std::uint64_t site, const TracedValue& value) {
    if (present_.size() + sizeof site + sizeof value > most_bytes_of_a_frame) return;
    append_number(present_, site, sizeof site);
    value.append_to(present_);
  }

  void end_frame(std::uint32_t number) {
    std::string frame;
    append_number(frame, number, 4);
    append_number(frame, present_.size(), 4);
    frame += present_;
    present_.clear();
    if (number == 0 || number == before_main) return static_cast<void>(first_ += frame);
    size_ += latest_.emplace_back(std::move(frame)).size();
    for (; size_ > 2 * most_bytes_of_a_frame; latest_.pop_front()) size_ -= latest_.front().size();
  }

  void write(const std::string& path) const {
    const std::unique_ptr<Sink> sink = std::move(*standard_files().create(path));
    static_cast<void>(sink->write(first_));
    for (const std::string& frame : latest_) static_cast<void>(sink->write(frame));
  }

 private:
  static constexpr std::size_t most_bytes_of_a_frame = std::size_t{24} << 20U;

  std::string present_;
  std::string first_;
  std::deque<std::string> latest_;
  std::size_t size_ = 0;
};

}  // namespace samestep::instruments
