#pragma once

#include <cstddef>
#include <vector>

namespace samestep::tool {

/// Adds to `needed` the candidates without which `suffices` fails, each by a binary search, until
/// they suffice alone or there are `most`. All the candidates together must suffice. Returns
/// whether those that it found do.
template <class T, class Suffices>
bool find_needed(std::vector<T> candidates, std::vector<T>& needed, std::size_t most,
                 const Suffices& suffices) {
  for (const T& known : needed) std::erase(candidates, known);
  const auto with_first = [&](std::size_t count) {
    std::vector<T> chosen = needed;
    chosen.insert(chosen.end(), candidates.begin(),
                  candidates.begin() + static_cast<std::ptrdiff_t>(count));
    return chosen;
  };
  while (needed.empty() || !suffices(needed)) {
    if (candidates.empty() || needed.size() >= most) return false;
    std::size_t too_few = 0;
    std::size_t enough = candidates.size();
    while (enough - too_few > 1) {
      const std::size_t middle = (too_few + enough) / 2;
      (suffices(with_first(middle)) ? enough : too_few) = middle;
    }
    needed.push_back(candidates[enough - 1]);
    candidates.resize(enough - 1);
  }
  return true;
}

}  // namespace samestep::tool
