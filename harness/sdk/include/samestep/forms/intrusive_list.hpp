// Lists whose nodes hold their own links.
#pragma once

#include <iterator>
#include <samestep/detail/chain.hpp>
#include <samestep/detail/shared.hpp>

namespace samestep {

template <class Node, class... Listed>
class IntrusiveList : public detail::Form {
 public:
  IntrusiveList(Node*& first, Node* Node::* next) : chain_{&first, {next}} {}

  [[nodiscard]] IntrusiveList with_previous(Node* Node::* previous) && {
    chain_.previous = {previous};
    return *this;
  }
  /// The list's pointer to its last node.
  [[nodiscard]] IntrusiveList with_last(Node*& last) && {
    chain_.last = &last;
    return *this;
  }
  /// A node that is not one of the list's, and stands at both its ends in place of null.
  [[nodiscard]] IntrusiveList with_sentinel(Node& sentinel) && {
    chain_.end = &sentinel;
    if (chain_.previous) chain_.last = &chain_.previous(&sentinel);
    return *this;
  }
  /// The last node leads to the first.
  [[nodiscard]] IntrusiveList circular() && {
    chain_.is_circular = true;
    return *this;
  }

  template <class V>
  void describe(V& v) {
    if constexpr (V::is_loading) {
      chain_.rebuild(v.read_count(), [&](Node* spare) { return load(v, spare); }, release);
    } else if constexpr (V::writes_an_element) {
      v.fault({});
    } else {
      const std::optional<std::size_t> length = chain_.length();
      if (!length) return v.fault(detail::broken_chain);
      v.next_comes_from(*chain_.first);
      v("size()", as<std::uint32_t>(*length));
      if (chain_.last != nullptr) v.cover({}, *chain_.last);
      std::size_t index = 0;
      for (Node* node = chain_.after(nullptr); node != nullptr; node = chain_.after(node)) {
        v.indexed(index++, Element{{}, node});
        v.cover({}, chain_.next(node));
        if (chain_.previous) v.cover({}, chain_.previous(node));
      }
    }
  }

  // So that a `ref` can point into it.

  struct Iterator {
    const IntrusiveList* list;
    Node* node;

    const Node& operator*() const { return *node; }
    void operator++() { node = list->chain_.after(node); }
    bool operator!=(const Iterator& other) const { return node != other.node; }
  };
  [[nodiscard]] Iterator begin() const {
    return {this, chain_.length() ? chain_.after(nullptr) : nullptr};
  }
  [[nodiscard]] Iterator end() const { return {this, nullptr}; }
  [[nodiscard]] const void* first_link() const { return static_cast<const void*>(chain_.first); }

 private:
  using Kinds = detail::Kinds<Listed...>;
  /// Then each node has the bytes of a variant.
  static constexpr bool has_kinds = std::is_polymorphic_v<Node> && !std::is_final_v<Node>;
  static_assert(has_kinds || sizeof...(Listed) == 1,
                "samestep: a list with several classes of node needs a virtual destructor");

  struct Link {
    Node* Node::* member = nullptr;

    explicit operator bool() const { return member != nullptr; }
    Node*& operator()(Node* node) const { return node->*member; }
  };

  struct Element : detail::Form {
    Node* node;

    template <class V>
    void describe(V& v) {
      Kinds::with_kind(describe_index(v, node), [&](auto kind) {
        v.pointee(static_cast<typename decltype(kind)::Type&>(*node));
      });
    }
  };

  template <class V>
  static std::uint32_t describe_index([[maybe_unused]] V& v, [[maybe_unused]] const Node* node) {
    if constexpr (has_kinds) return Kinds::describe_index(v, node);
    return 0;
  }

  static void release(Node* node) {
    if constexpr (has_kinds) {
      delete node;
    } else {
      (delete static_cast<Listed*>(node), ...);
    }
  }

  static Node* load(detail::Loader& v, Node* spare) {
    const std::uint32_t index = describe_index(v, spare);
    bool is_of_use = spare != nullptr && !v.has_stopped();
    if constexpr (has_kinds) is_of_use = is_of_use && Kinds::index_of(*spare) == index;
    if (!is_of_use && spare != nullptr) release(spare);
    if (v.has_stopped()) return nullptr;
    Node* node = nullptr;
    Kinds::with_kind(index, [&](auto kind) {
      using Kind = typename decltype(kind)::Type;
      Kind* const loaded = is_of_use ? static_cast<Kind*>(spare) : detail::new_blank<Kind>();
      v.pointee(*loaded);
      node = loaded;
    });
    return node;
  }

  detail::Chain<Node, Link> chain_;
};

/// A list that owns its nodes, which come from `new`. It has the bytes of a sequence. If the nodes
/// are of classes that derive from `Node`, list those: `intrusive_list<Door, Lift>(first,
/// &Node::next)`.
template <class... Listed, class Node>
auto intrusive_list(Node*& first, Node* Node::* next) {
  if constexpr (sizeof...(Listed) == 0) {
    return IntrusiveList<Node, Node>(first, next);
  } else {
    return IntrusiveList<Node, Listed...>(first, next);
  }
}

}  // namespace samestep
