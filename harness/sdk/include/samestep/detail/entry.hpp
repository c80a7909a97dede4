#pragma once

#include <type_traits>

namespace samestep::detail {

/// A function, alone or with its context. Unlike std::function it can be made before `main`.
template <class Result, class... Arguments>
class Entry {
 public:
  using Alone = Result (*)(Arguments...);
  using Bound = Result (*)(const void* context, Arguments...);

  constexpr Entry() = default;
  template <class Function, class = std::enable_if_t<std::is_convertible_v<Function, Alone>>>
  constexpr Entry(Function function) : alone_(function) {}
  constexpr Entry(Bound function, const void* context) : bound_(function), context_(context) {}

  constexpr explicit operator bool() const { return alone_ != nullptr || bound_ != nullptr; }

  Result operator()(Arguments... arguments) const {
    return bound_ != nullptr ? bound_(context_, arguments...) : alone_(arguments...);
  }

 private:
  Alone alone_ = nullptr;
  Bound bound_ = nullptr;
  const void* context_ = nullptr;
};

}  // namespace samestep::detail
