// Sorts and heaps that give equal elements one order on every platform.
#pragma once

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming): they have the standard's names.
namespace samestep::portable {

/// Equal elements keep their order.
template <class Iterator, class Less = std::less<>>
void sort(Iterator first, Iterator last, Less less = {}) {
  std::stable_sort(first, last, less);
}

// These two sort the whole range, since the order of the rest would otherwise be the library's.
template <class Iterator, class Less = std::less<>>
void partial_sort(Iterator first, Iterator /*middle*/, Iterator last, Less less = {}) {
  std::stable_sort(first, last, less);
}

template <class Iterator, class Less = std::less<>>
void nth_element(Iterator first, Iterator /*nth*/, Iterator last, Less less = {}) {
  std::stable_sort(first, last, less);
}

/// The last element rises while its parent is less than it.
template <class Iterator, class Less = std::less<>>
void push_heap(Iterator first, Iterator last, Less less = {}) {
  for (auto at = last - first - 1; at > 0 && less(first[(at - 1) / 2], first[at]);
       at = (at - 1) / 2)
    std::iter_swap(first + (at - 1) / 2, first + at);
}

/// The last element takes the top's place. It sinks while it is less than its greater child, which
/// is the left one in a tie.
template <class Iterator, class Less = std::less<>>
void pop_heap(Iterator first, Iterator last, Less less = {}) {
  const auto size = last - first - 1;
  if (size < 1) return;
  std::iter_swap(first, first + size);
  for (decltype(last - first) at = 0; 2 * at + 1 < size;) {
    auto child = 2 * at + 1;
    if (child + 1 < size && less(first[child], first[child + 1])) ++child;
    if (!less(first[at], first[child])) return;
    std::iter_swap(first + at, first + child);
    at = child;
  }
}

/// As if each element were pushed in turn.
template <class Iterator, class Less = std::less<>>
void make_heap(Iterator first, Iterator last, Less less = {}) {
  for (Iterator end = first; end != last;) portable::push_heap(first, ++end, std::ref(less));
}

template <class Iterator, class Less = std::less<>>
void sort_heap(Iterator first, Iterator last, Less less = {}) {
  for (; last != first; --last) portable::pop_heap(first, last, std::ref(less));
}

/// Unlike the standard's, it can be described as state.
template <class Element, class Container = std::vector<Element>,
          class Less = std::less<typename Container::value_type>>
class priority_queue {
 public:
  using container_type = Container;
  using value_compare = Less;
  using value_type = typename Container::value_type;
  using size_type = typename Container::size_type;
  using reference = typename Container::reference;
  using const_reference = typename Container::const_reference;

  priority_queue() : priority_queue(Less()) {}
  explicit priority_queue(const Less& less, Container elements = Container())
      : c(std::move(elements)), comp(less) {
    portable::make_heap(c.begin(), c.end(), std::ref(comp));
  }
  template <class Iterator>
  priority_queue(Iterator first, Iterator last, const Less& less = Less())
      : priority_queue(less, Container(first, last)) {}

  [[nodiscard]] bool empty() const { return c.empty(); }
  [[nodiscard]] size_type size() const { return c.size(); }
  [[nodiscard]] const_reference top() const { return c.front(); }

  void push(const value_type& element) { emplace(element); }
  void push(value_type&& element) { emplace(std::move(element)); }
  template <class... Arguments>
  void emplace(Arguments&&... arguments) {
    c.emplace_back(std::forward<Arguments>(arguments)...);
    portable::push_heap(c.begin(), c.end(), std::ref(comp));
  }
  void pop() {
    portable::pop_heap(c.begin(), c.end(), std::ref(comp));
    c.pop_back();
  }
  void swap(priority_queue& other) noexcept { std::swap(*this, other); }

  template <class V>
  void describe(V& v) {
    v(c);
  }

 protected:
  Container c;
  Less comp;
};

}  // namespace samestep::portable
// NOLINTEND(readability-identifier-naming)
