#include <algorithm>
#include <cstddef>
#include <samestep/text.hpp>

namespace samestep {
namespace {

constexpr std::size_t longest_compared = 64;
constexpr std::size_t most_listed = 30;

/// Edits, counting a swap of neighbours as one, since that is the usual typing mistake.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  const std::size_t width = b.size() + 1;
  std::vector<std::size_t> cost((a.size() + 1) * width);
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      std::size_t& here = cost[i * width + j];
      here = i + j;
      if (i == 0 || j == 0) continue;
      const std::size_t replace = a[i - 1] == b[j - 1] ? 0 : 1;
      here = std::min({cost[(i - 1) * width + j] + 1, cost[i * width + j - 1] + 1,
                       cost[(i - 1) * width + j - 1] + replace});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        here = std::min(here, cost[(i - 2) * width + j - 2] + 1);
      }
    }
  }
  return cost.back();
}

}  // namespace

std::string suggestion(std::string_view word, const std::vector<std::string_view>& candidates) {
  if (candidates.empty()) return {};
  const std::string typed = ascii_lower(word.substr(0, longest_compared));
  std::size_t best_distance = typed.size() / 3 + 1;
  const std::string_view* best = nullptr;
  for (const std::string_view& candidate : candidates) {
    const std::size_t distance =
        edit_distance(typed, ascii_lower(candidate.substr(0, longest_compared)));
    if (distance < best_distance) {
      best_distance = distance;
      best = &candidate;
    }
  }
  if (best != nullptr) return concat({" Did you mean ", ticked(*best), "?"});

  std::string list = " Choose from:";
  for (std::size_t i = 0; i < std::min(candidates.size(), most_listed); ++i) {
    list += concat({i == 0 ? " " : ", ", printable(candidates[i])});
  }
  return list + (candidates.size() > most_listed ? ", ..." : ".");
}

}  // namespace samestep
