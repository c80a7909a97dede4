// Forced into a simulation's files: sorts and heaps that treat ties alike with every library.
#pragma once

#include <algorithm>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

#include "site.hpp"

namespace samestep_instruments {

/// `library` is the real algorithm, over any range of this length.
template <class Iterator, class Less, class Library>
void arrange(const char* what, Site site, Iterator first, Iterator last, Less less,
             Library library) {
  // A stable sort is a correct partial sort too, and a correct selection.
  if (site.substitutes(what)) return std::stable_sort(first, last, less);
  if (samestep_is_watching() != 0) {
    std::vector<Iterator> order;
    for (Iterator item = first; item != last; ++item) order.push_back(item);
    library(order.begin(), order.end(), [&](Iterator a, Iterator b) { return less(*a, *b); });
    unsigned long long digest = 0;
    for (const Iterator& item : order) fold(digest, static_cast<unsigned long long>(item - first));
    site.observe(what, digest);
  }
  library(first, last, less);
}

template <class Iterator, class Less>
void sort_at(Site site, Iterator first, Iterator last, Less less) {
  arrange("std::sort", site, first, last, less,
          [](auto from, auto to, auto by) { std::sort(from, to, by); });
}

template <class Iterator, class Less>
void partial_sort_at(Site site, Iterator first, Iterator middle, Iterator last, Less less) {
  arrange("std::partial_sort", site, first, last, less, [&](auto from, auto to, auto by) {
    std::partial_sort(from, from + (middle - first), to, by);
  });
}

template <class Iterator, class Less>
void nth_element_at(Site site, Iterator first, Iterator middle, Iterator last, Less less) {
  arrange("std::nth_element", site, first, last, less, [&](auto from, auto to, auto by) {
    std::nth_element(from, from + (middle - first), to, by);
  });
}

/// Sends the item at `top` down to a leaf, and then up as far as it belongs.
template <class Iterator, class Less>
void settle(Iterator first, std::ptrdiff_t top, std::ptrdiff_t size, Less& less) {
  std::ptrdiff_t at = top;
  for (std::ptrdiff_t child = 2 * at + 1; child < size; child = 2 * at + 1) {
    if (child + 1 < size && !less(first[child + 1], first[child])) ++child;
    std::iter_swap(first + at, first + child);
    at = child;
  }
  for (; at > top && less(first[(at - 1) / 2], first[at]); at = (at - 1) / 2) {
    std::iter_swap(first + at, first + (at - 1) / 2);
  }
}

/// Finding where each item went would make a heap's work linear, so the comparisons stand for it.
template <class Less, class Library>
void watch_comparisons(const char* what, Site site, Less& less, Library library) {
  unsigned long long digest = 0;
  library([&](auto&& a, auto&& b) {
    const bool is_less = less(a, b);
    fold(digest, is_less ? 1 : 0);
    return is_less;
  });
  site.observe(what, digest);
}

template <class Iterator, class Less>
void make_heap_at(Site site, Iterator first, Iterator last, Less less) {
  if (!site.substitutes("a heap")) {
    return watch_comparisons("a heap", site, less,
                             [&](auto by) { std::make_heap(first, last, by); });
  }
  for (std::ptrdiff_t top = (last - first) / 2; top-- > 0;) settle(first, top, last - first, less);
}

template <class Iterator, class Less>
void pop_heap_at(Site site, Iterator first, Iterator last, Less less) {
  if (!site.substitutes("a heap")) {
    return watch_comparisons("a heap", site, less,
                             [&](auto by) { std::pop_heap(first, last, by); });
  }
  if (last - first < 2) return;
  std::iter_swap(first, last - 1);
  settle(first, 0, last - first - 1, less);
}

template <class Iterator, class Less>
void sort_heap_at(Site site, Iterator first, Iterator last, Less less) {
  for (; last - first > 1; --last) pop_heap_at(site, first, last, less);
}

}  // namespace samestep_instruments

#if defined(__cpp_lib_ranges)
// An object cannot be overloaded, so the tool rewrites `std::ranges::` before these names.
namespace samestep_ranges {

template <class Less, class Project>
auto projected(Less& less, Project& project) {
  return [&](auto&& a, auto&& b) {
    return std::invoke(less, std::invoke(project, a), std::invoke(project, b));
  };
}

#define SAMESTEP_ORDERING class Less = std::ranges::less, class Project = std::identity
#define SAMESTEP_RANGE_ALGORITHM(name)                                                       \
  template <std::random_access_iterator It, SAMESTEP_ORDERING>                               \
  It name(It first, It last, Less less = {}, Project project = {}, SAMESTEP_HERE) {          \
    samestep_instruments::name##_at(site, first, last, projected(less, project));            \
    return last;                                                                             \
  }                                                                                          \
  template <std::ranges::random_access_range Range, SAMESTEP_ORDERING>                       \
  auto name(Range&& range, Less less = {}, Project project = {}, SAMESTEP_HERE) {            \
    const auto first = std::ranges::begin(range);                                            \
    return samestep_ranges::name(first, first + std::ranges::distance(range), less, project, \
                                 site);                                                      \
  }
#define SAMESTEP_RANGE_SELECTION(name)                                                         \
  template <std::random_access_iterator It, SAMESTEP_ORDERING>                                 \
  It name(It first, It middle, It last, Less less = {}, Project project = {}, SAMESTEP_HERE) { \
    samestep_instruments::name##_at(site, first, middle, last, projected(less, project));      \
    return last;                                                                               \
  }                                                                                            \
  template <std::ranges::random_access_range Range, SAMESTEP_ORDERING>                         \
  auto name(Range&& range, std::ranges::iterator_t<Range> middle, Less less = {},              \
            Project project = {}, SAMESTEP_HERE) {                                             \
    const auto first = std::ranges::begin(range);                                              \
    return samestep_ranges::name(first, middle, first + std::ranges::distance(range), less,    \
                                 project, site);                                               \
  }

SAMESTEP_RANGE_ALGORITHM(sort)
SAMESTEP_RANGE_ALGORITHM(make_heap)
SAMESTEP_RANGE_ALGORITHM(pop_heap)
SAMESTEP_RANGE_ALGORITHM(sort_heap)
SAMESTEP_RANGE_SELECTION(partial_sort)
SAMESTEP_RANGE_SELECTION(nth_element)

}  // namespace samestep_ranges
#endif

#define SAMESTEP_ALGORITHM(name, It, ...)                              \
  template <__VA_ARGS__, class Less>                                   \
  void name(It first, It last, Less less, SAMESTEP_HERE) {             \
    samestep_instruments::name##_at(site, first, last, less);          \
  }                                                                    \
  template <__VA_ARGS__>                                               \
  void name(It first, It last, SAMESTEP_HERE) {                        \
    samestep_instruments::name##_at(site, first, last, std::less<>()); \
  }
#define SAMESTEP_SELECTION(name, It, ...)                                      \
  template <__VA_ARGS__, class Less>                                           \
  void name(It first, It middle, It last, Less less, SAMESTEP_HERE) {          \
    samestep_instruments::name##_at(site, first, middle, last, less);          \
  }                                                                            \
  template <__VA_ARGS__>                                                       \
  void name(It first, It middle, It last, SAMESTEP_HERE) {                     \
    samestep_instruments::name##_at(site, first, middle, last, std::less<>()); \
  }
#define SAMESTEP_SORTS(It, ...)                     \
  SAMESTEP_ALGORITHM(sort, It, __VA_ARGS__)         \
  SAMESTEP_ALGORITHM(make_heap, It, __VA_ARGS__)    \
  SAMESTEP_ALGORITHM(pop_heap, It, __VA_ARGS__)     \
  SAMESTEP_ALGORITHM(sort_heap, It, __VA_ARGS__)    \
  SAMESTEP_SELECTION(partial_sort, It, __VA_ARGS__) \
  SAMESTEP_SELECTION(nth_element, It, __VA_ARGS__)

// NOLINTBEGIN: the names are the standard library's, on purpose.
namespace std {

SAMESTEP_OVERLOAD(SAMESTEP_SORTS)

template <class T, class Container = vector<T>, class Less = less<typename Container::value_type>>
class samestep_priority_queue : public priority_queue<T, Container, Less> {
 public:
  using priority_queue<T, Container, Less>::priority_queue;

  // Every library pushes in the same way.
  void pop(SAMESTEP_HERE) {
    samestep_instruments::pop_heap_at(site, this->c.begin(), this->c.end(), this->comp);
    this->c.pop_back();
  }
};

}  // namespace std

#define priority_queue samestep_priority_queue
// NOLINTEND
