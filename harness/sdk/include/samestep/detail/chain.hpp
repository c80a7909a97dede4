// The links of an intrusive list, in C and C++.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace samestep::detail {

inline constexpr std::string_view broken_chain =
    "is a broken list: its links loop, stop short of its end, or disagree with those that lead "
    "back";

/// `Link` gives a node's pointer to its neighbour, and is false if nodes have none.
template <class Node, class Link>
struct Chain {
  Node** first = nullptr;
  Link next{};
  Link previous{};
  Node** last = nullptr;
  /// What the last node leads to, unless it leads to the first.
  Node* end = nullptr;
  bool is_circular = false;

  /// Null after the last.
  [[nodiscard]] Node* after(Node* node) const {
    Node* const following = node == nullptr ? *first : next(node);
    return following == end || (is_circular && node != nullptr && following == *first) ? nullptr
                                                                                       : following;
  }

  /// Empty if the list is broken.
  [[nodiscard]] std::optional<std::size_t> length() const {
    std::size_t count = 0;
    Node* before = nullptr;
    // Brent's method: a loop comes back to the node that was noted at the last power of two.
    Node* noted = nullptr;
    for (Node* node = after(nullptr); node != nullptr; before = node, node = after(node)) {
      if (node == noted || (previous && before != nullptr && previous(node) != before))
        return std::nullopt;
      ++count;
      if ((count & (count - 1)) == 0) noted = node;
    }
    if (before == nullptr) return count;
    const bool is_whole =
        next(before) == (is_circular ? *first : end) && (last == nullptr || *last == before);
    return is_whole ? std::optional(count) : std::nullopt;
  }

  /// Makes it `count` nodes long. `load(spare)` gets a node of the old list, or null, and returns
  /// the one to append, or null to stop. `release` gets the nodes that are left over.
  template <class Load, class Release>
  void rebuild(std::size_t count, const Load& load, const Release& release) const {
    std::size_t spares = length().value_or(0);
    Node* spare = *first;
    const auto take_spare = [&]() -> Node* {
      if (spares == 0) return nullptr;
      --spares;
      Node* const taken = spare;
      spare = next(taken);
      // A destructor may follow them.
      next(taken) = nullptr;
      if (previous) previous(taken) = nullptr;
      return taken;
    };
    Node* tail = nullptr;
    *first = end;
    for (std::size_t i = 0; i < count; ++i) {
      Node* const node = load(take_spare());
      if (node == nullptr) break;
      (tail == nullptr ? *first : next(tail)) = node;
      if (previous) previous(node) = tail == nullptr ? end : tail;
      tail = node;
    }
    while (Node* const node = take_spare()) release(node);
    if (last != nullptr) *last = tail == nullptr ? end : tail;
    if (tail == nullptr) return;
    next(tail) = is_circular ? *first : end;
    if (previous && is_circular) previous(*first) = tail;
  }
};

}  // namespace samestep::detail
