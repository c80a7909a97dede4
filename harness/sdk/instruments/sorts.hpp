// Forced into a simulation's files: sorts and heaps that treat ties alike with every library.
#pragma once

#include <algorithm>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

#include "site.hpp"

// clang-cl looks a name up late, and would find the overloads below. These arguments rule them out.
#define SAMESTEP_REAL(name) std::name<decltype(from), decltype(by)>

namespace samestep_instruments {

/// `library` is the real algorithm, over any range of this length. `cut` is its middle, if any.
template <class Iterator, class Less, class Library>
void run_watched(const char* what, Site site, Iterator first, Iterator last, Less less,
                 Library library, std::ptrdiff_t cut = 0) {
  if (samestep_is_watching() != 0) {
    std::vector<std::size_t> order(static_cast<std::size_t>(last - first));
    std::iota(order.begin(), order.end(), std::size_t{0});
    const auto is_less = [&](std::size_t a, std::size_t b) {
      return less(first[static_cast<std::ptrdiff_t>(a)], first[static_cast<std::ptrdiff_t>(b)]);
    };
    library(order.begin(), order.end(), is_less);
    unsigned long long outcome = 0;
    for (const std::size_t index : order) fold(outcome, index);
    site.observe(what,
                 digest_of_ranks(order.size(), is_less) + static_cast<unsigned long long>(cut),
                 outcome);
  }
  library(first, last, less);
}

template <class Iterator, class Less, class Library>
void arrange(const char* what, Site site, Iterator first, Iterator last, Less less, Library library,
             std::ptrdiff_t cut = 0) {
  // A stable sort is a correct partial sort too, and a correct selection.
  if (site.substitutes(what)) return std::stable_sort(first, last, less);
  run_watched(what, site, first, last, less, library, cut);
}

template <class Iterator, class Less>
void sort_at(Site site, Iterator first, Iterator last, Less less) {
  arrange("std::sort", site, first, last, less,
          [](auto from, auto to, auto by) { SAMESTEP_REAL(sort)(from, to, by); });
}

template <class Iterator, class Less>
void partial_sort_at(Site site, Iterator first, Iterator middle, Iterator last, Less less) {
  arrange(
      "std::partial_sort", site, first, last, less,
      [&](auto from, auto to, auto by) {
        SAMESTEP_REAL(partial_sort)(from, from + (middle - first), to, by);
      },
      middle - first);
}

template <class Iterator, class Less>
void nth_element_at(Site site, Iterator first, Iterator middle, Iterator last, Less less) {
  arrange(
      "std::nth_element", site, first, last, less,
      [&](auto from, auto to, auto by) {
        SAMESTEP_REAL(nth_element)(from, from + (middle - first), to, by);
      },
      middle - first);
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

/// Watching takes a sort of the whole heap, so a large one is simply taken to differ with the
/// library.
template <class Iterator, class Less, class Library>
void run_on_heap(Site site, Iterator first, Iterator last, Less less, Library library) {
  if (last - first <= 500) return run_watched("a heap", site, first, last, less, library);
#ifdef _LIBCPP_VERSION
  site.observe("a heap", 0, 1);
#else
  site.observe("a heap", 0, 0);
#endif
  library(first, last, less);
}

template <class Iterator, class Less>
void make_heap_at(Site site, Iterator first, Iterator last, Less less) {
  if (!site.substitutes("a heap")) {
    return run_on_heap(site, first, last, less,
                       [](auto from, auto to, auto by) { SAMESTEP_REAL(make_heap)(from, to, by); });
  }
  for (std::ptrdiff_t top = (last - first) / 2; top-- > 0;) settle(first, top, last - first, less);
}

template <class Iterator, class Less>
void pop_heap_at(Site site, Iterator first, Iterator last, Less less) {
  if (!site.substitutes("a heap")) {
    return run_on_heap(site, first, last, less,
                       [](auto from, auto to, auto by) { SAMESTEP_REAL(pop_heap)(from, to, by); });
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
// NOLINTBEGIN(bugprone-macro-parentheses,readability-identifier-naming): the macros make names.
namespace samestep_ranges {

template <class Less, class Project>
auto projected(Less& less, Project& project) {
  return [&](auto&& a, auto&& b) {
    return std::invoke(less, std::invoke(project, a), std::invoke(project, b));
  };
}

#define SAMESTEP_ORDERING class Less = std::ranges::less, class Project = std::identity
#define SAMESTEP_RANGE_ALGORITHM(name)                                                            \
  struct Call_##name {                                                                            \
    template <std::random_access_iterator It, SAMESTEP_ORDERING>                                  \
    It operator()(It first, It last, Less less = {}, Project project = {}, SAMESTEP_HERE) const { \
      samestep_instruments::name##_at(site, first, last, projected(less, project));               \
      return last;                                                                                \
    }                                                                                             \
    template <std::ranges::random_access_range Range, SAMESTEP_ORDERING>                          \
    auto operator()(Range&& range, Less less = {}, Project project = {}, SAMESTEP_HERE) const {   \
      const auto first = std::ranges::begin(range);                                               \
      return (*this)(first, first + std::ranges::distance(range), less, project, site);           \
    }                                                                                             \
  };                                                                                              \
  inline constexpr Call_##name name;
#define SAMESTEP_RANGE_SELECTION(name)                                                          \
  struct Call_##name {                                                                          \
    template <std::random_access_iterator It, SAMESTEP_ORDERING>                                \
    It operator()(It first, It middle, It last, Less less = {}, Project project = {},           \
                  SAMESTEP_HERE) const {                                                        \
      samestep_instruments::name##_at(site, first, middle, last, projected(less, project));     \
      return last;                                                                              \
    }                                                                                           \
    template <std::ranges::random_access_range Range, SAMESTEP_ORDERING>                        \
    auto operator()(Range&& range, std::ranges::iterator_t<Range> middle, Less less = {},       \
                    Project project = {}, SAMESTEP_HERE) const {                                \
      const auto first = std::ranges::begin(range);                                             \
      return (*this)(first, middle, first + std::ranges::distance(range), less, project, site); \
    }                                                                                           \
  };                                                                                            \
  inline constexpr Call_##name name;

SAMESTEP_RANGE_ALGORITHM(sort)
SAMESTEP_RANGE_ALGORITHM(make_heap)
SAMESTEP_RANGE_ALGORITHM(pop_heap)
SAMESTEP_RANGE_ALGORITHM(sort_heap)
SAMESTEP_RANGE_SELECTION(partial_sort)
SAMESTEP_RANGE_SELECTION(nth_element)

}  // namespace samestep_ranges
// NOLINTEND(bugprone-macro-parentheses,readability-identifier-naming)
#endif

#define SAMESTEP_ALGORITHM(name, It, ...)                                                     \
  template <__VA_ARGS__, class Less, class = typename iterator_traits<It>::iterator_category> \
  void name(It first, It last, Less less, SAMESTEP_HERE) {                                    \
    samestep_instruments::name##_at(site, first, last, less);                                 \
  }                                                                                           \
  template <__VA_ARGS__, class = typename iterator_traits<It>::iterator_category>             \
  void name(It first, It last, SAMESTEP_HERE) {                                               \
    samestep_instruments::name##_at(site, first, last, std::less<>());                        \
  }
#define SAMESTEP_SELECTION(name, It, ...)                                                     \
  template <__VA_ARGS__, class Less, class = typename iterator_traits<It>::iterator_category> \
  void name(It first, It middle, It last, Less less, SAMESTEP_HERE) {                         \
    samestep_instruments::name##_at(site, first, middle, last, less);                         \
  }                                                                                           \
  template <__VA_ARGS__, class = typename iterator_traits<It>::iterator_category>             \
  void name(It first, It middle, It last, SAMESTEP_HERE) {                                    \
    samestep_instruments::name##_at(site, first, middle, last, std::less<>());                \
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
  samestep_priority_queue() = default;
  explicit samestep_priority_queue(const Less& order) : priority_queue<T, Container, Less>(order) {}
  samestep_priority_queue(const Less& order, Container items, SAMESTEP_HERE)
      : samestep_priority_queue(order) {
    this->c = std::move(items);
    samestep_instruments::make_heap_at(site, this->c.begin(), this->c.end(), this->comp);
  }
  template <class It, class = typename iterator_traits<It>::iterator_category>
  samestep_priority_queue(It first, It last, const Less& order = Less(), SAMESTEP_HERE)
      : samestep_priority_queue(order, Container(first, last), site) {}

  // Every library pushes in the same way.
  void pop(SAMESTEP_HERE) {
    samestep_instruments::pop_heap_at(site, this->c.begin(), this->c.end(), this->comp);
    this->c.pop_back();
  }
};

}  // namespace std

#define priority_queue samestep_priority_queue
// NOLINTEND
