#include "timeline.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace samestep::detail {

Timeline::Timeline(const Script& script)
    : script_(script), by_first_frame_(script.commands.size()) {
  std::iota(by_first_frame_.begin(), by_first_frame_.end(), std::size_t{0});
  std::sort(by_first_frame_.begin(), by_first_frame_.end(), [&](std::size_t a, std::size_t b) {
    return std::make_pair(script.commands[a].first_frame, a) <
           std::make_pair(script.commands[b].first_frame, b);
  });
  find_next_change();
}

void Timeline::advance() {
  const auto has_ended = [&](std::size_t index) {
    return script_.commands[index].last_frame < next_change_;
  };
  active_.erase(std::remove_if(active_.begin(), active_.end(), has_ended), active_.end());

  const auto carried_over = static_cast<std::ptrdiff_t>(active_.size());
  while (started_ < by_first_frame_.size() &&
         script_.commands[by_first_frame_[started_]].first_frame == next_change_) {
    active_.push_back(by_first_frame_[started_++]);
  }
  std::inplace_merge(active_.begin(), active_.begin() + carried_over, active_.end());
  find_next_change();
}

void Timeline::find_next_change() {
  next_change_ = started_ < by_first_frame_.size()
                     ? script_.commands[by_first_frame_[started_]].first_frame
                     : script_.frames + 1;
  for (const std::size_t index : active_) {
    next_change_ = std::min(next_change_, script_.commands[index].last_frame + 1);
  }
}

}  // namespace samestep::detail
