// Forced into a simulation's files: distributions and a shuffle that are the same with every
// library. They give values that the game can go on with, and make no claim to good statistics.
#pragma once

#include <algorithm>

#include <random>
#include <type_traits>
#include <vector>

#include "site.hpp"

namespace samestep_instruments {

/// An engine that counts the draws that are taken from another.
template <class Engine>
struct Counted {
  using result_type = typename Engine::result_type;

  static constexpr result_type min() { return Engine::min(); }
  static constexpr result_type max() { return Engine::max(); }

  result_type operator()() {
    const result_type draw = engine();
    if (draws++ == 0) first_draw = draw;
    return draw;
  }

  Engine& engine;
  unsigned long long draws = 0;
  /// It stands for the state of the engine.
  unsigned long long first_draw = 0;
};

template <class Engine>
unsigned long long draw_from(Engine& engine) {
  return static_cast<unsigned long long>(engine() - Engine::min());
}

template <class Value>
Value portable_value(const std::uniform_int_distribution<Value>& range, unsigned long long draw) {
  const auto least = static_cast<unsigned long long>(range.a());
  const unsigned long long count = static_cast<unsigned long long>(range.b()) - least + 1;
  return static_cast<Value>(least + (count == 0 ? draw : draw % count));
}

template <class Value>
Value portable_value(const std::discrete_distribution<Value>& weighted, unsigned long long draw) {
  const std::vector<double> chances = weighted.probabilities();
  auto choice = static_cast<std::size_t>(draw % chances.size());
  while (chances[choice] == 0) choice = (choice + 1) % chances.size();
  return static_cast<Value>(choice);
}

inline bool portable_value(const std::bernoulli_distribution& coin, unsigned long long draw) {
  return samestep_between(static_cast<unsigned>(draw), 0, 1) < coin.p();
}

#define SAMESTEP_PORTABLE_BETWEEN(name, least, most, first, second)                               \
  template <class Value>                                                                          \
  Value portable_value([[maybe_unused]] const std::name<Value>& given, unsigned long long draw) { \
    return static_cast<Value>(samestep_between(static_cast<unsigned>(draw), least, most));        \
  }                                                                                               \
  template <class Value>                                                                          \
  void fold_parameters(unsigned long long& digest, const std::name<Value>& given) {               \
    fold(digest, bits_of(static_cast<double>(given.first())));                                    \
    fold(digest, bits_of(static_cast<double>(given.second())));                                   \
  }

SAMESTEP_PORTABLE_BETWEEN(uniform_real_distribution, given.a(), given.b(), a, b)
SAMESTEP_PORTABLE_BETWEEN(normal_distribution, given.mean() - given.stddev(),
                          given.mean() + given.stddev(), mean, stddev)
SAMESTEP_PORTABLE_BETWEEN(exponential_distribution, 0, 2 / given.lambda(), lambda, lambda)
SAMESTEP_PORTABLE_BETWEEN(gamma_distribution, 0, 2 * given.alpha() * given.beta(), alpha, beta)
SAMESTEP_PORTABLE_BETWEEN(lognormal_distribution, 0.5, 1.5, m, s)
SAMESTEP_PORTABLE_BETWEEN(poisson_distribution, 0, 2 * given.mean() + 1, mean, mean)
SAMESTEP_PORTABLE_BETWEEN(geometric_distribution, 0, 2 / given.p(), p, p)
SAMESTEP_PORTABLE_BETWEEN(binomial_distribution, 0, given.t() + 1, t, p)

template <class Value>
void fold_parameters(unsigned long long& digest,
                     const std::uniform_int_distribution<Value>& range) {
  fold(digest, static_cast<unsigned long long>(range.a()));
  fold(digest, static_cast<unsigned long long>(range.b()));
}

inline void fold_parameters(unsigned long long& digest, const std::bernoulli_distribution& coin) {
  fold(digest, bits_of(coin.p()));
}

template <class Value>
void fold_parameters(unsigned long long& digest,
                     const std::discrete_distribution<Value>& weighted) {
  for (const double chance : weighted.probabilities())
    fold(digest, bits_of(static_cast<double>(static_cast<float>(chance))));
}

template <class Library, class Engine>
typename Library::result_type sample_at(const char* what, Site site, Library& library,
                                        Engine& engine) {
  if (site.substitutes(what)) return portable_value(library, draw_from(engine));
  Counted<Engine> counted{engine};
  const typename Library::result_type value = library(counted);
  if (counted.draws == 0 || samestep_is_watching() == 0) return value;
  unsigned long long question = counted.first_draw;
  fold_parameters(question, library);
  unsigned long long outcome = bits_of(static_cast<double>(value));
  fold(outcome, counted.draws);
  site.observe(what, question, outcome);
  return value;
}

template <class Iterator, class Engine>
void shuffle_at(Site site, Iterator first, Iterator last, Engine& engine) {
  std::vector<std::ptrdiff_t> order(static_cast<std::size_t>(last - first));
  std::iota(order.begin(), order.end(), 0);
  if (site.substitutes("std::shuffle")) {
    for (std::size_t left = order.size(); left > 1; --left) {
      std::swap(order[left - 1], order[static_cast<std::size_t>(draw_from(engine) % left)]);
    }
  } else {
    Counted<Engine> counted{engine};
    // With these arguments, no overload of ours can be meant.
    std::shuffle<decltype(order.begin()), Counted<Engine>&>(order.begin(), order.end(), counted);
    unsigned long long digest = counted.draws;
    for (const std::ptrdiff_t index : order) fold(digest, static_cast<unsigned long long>(index));
    unsigned long long question = counted.first_draw;
    fold(question, order.size());
    site.observe("std::shuffle", question, digest);
  }
  std::vector<typename std::iterator_traits<Iterator>::value_type> items(
      std::make_move_iterator(first), std::make_move_iterator(last));
  for (const std::ptrdiff_t index : order) *first++ = std::move(items.begin()[index]);
}

}  // namespace samestep_instruments

#if defined(__cpp_lib_ranges)
// An object cannot be overloaded, so the tool rewrites `std::ranges::` before this name.
namespace samestep_ranges {

template <std::random_access_iterator It, class Engine>
It shuffle(It first, It last, Engine&& engine, SAMESTEP_HERE) {
  samestep_instruments::shuffle_at(site, first, last, engine);
  return last;
}

template <std::ranges::random_access_range Range, class Engine>
auto shuffle(Range&& range, Engine&& engine, SAMESTEP_HERE) {
  const auto first = std::ranges::begin(range);
  return samestep_ranges::shuffle(first, first + std::ranges::distance(range), engine, site);
}

}  // namespace samestep_ranges
#endif

// NOLINTBEGIN: the names are the standard library's, on purpose.
#define SAMESTEP_SHUFFLE(It, ...)                                   \
  template <__VA_ARGS__, class Engine>                              \
  void shuffle(It first, It last, Engine&& engine, SAMESTEP_HERE) { \
    samestep_instruments::shuffle_at(site, first, last, engine);    \
  }

#define SAMESTEP_DRAWS(name, Library)                                                         \
  using Library::Library;                                                                     \
  template <class Engine>                                                                     \
  auto operator()(Engine& engine, SAMESTEP_HERE) {                                            \
    return samestep_instruments::sample_at<Library>("std::" #name, site, *this, engine);      \
  }                                                                                           \
  template <class Engine>                                                                     \
  auto operator()(Engine& engine, const typename Library::param_type& given, SAMESTEP_HERE) { \
    Library library(given);                                                                   \
    return samestep_instruments::sample_at("std::" #name, site, library, engine);             \
  }

#define SAMESTEP_DISTRIBUTION(name, Usual)     \
  template <class Value = Usual>               \
  class samestep_##name : public name<Value> { \
    using Library = name<Value>;               \
                                               \
   public:                                     \
    SAMESTEP_DRAWS(name, Library)              \
  };

#define SAMESTEP_DEDUCE(name) \
  template <class Value>      \
  samestep_##name(Value, Value)->samestep_##name<Value>;

namespace std {

SAMESTEP_OVERLOAD(SAMESTEP_SHUFFLE)

SAMESTEP_DISTRIBUTION(uniform_int_distribution, int)
SAMESTEP_DISTRIBUTION(uniform_real_distribution, double)
SAMESTEP_DISTRIBUTION(normal_distribution, double)
SAMESTEP_DISTRIBUTION(exponential_distribution, double)
SAMESTEP_DISTRIBUTION(gamma_distribution, double)
SAMESTEP_DISTRIBUTION(lognormal_distribution, double)
SAMESTEP_DISTRIBUTION(poisson_distribution, int)
SAMESTEP_DISTRIBUTION(geometric_distribution, int)
SAMESTEP_DISTRIBUTION(binomial_distribution, int)
SAMESTEP_DISTRIBUTION(discrete_distribution, int)
SAMESTEP_DEDUCE(uniform_int_distribution)
SAMESTEP_DEDUCE(uniform_real_distribution)
SAMESTEP_DEDUCE(normal_distribution)

class samestep_bernoulli_distribution : public bernoulli_distribution {
 public:
  SAMESTEP_DRAWS(bernoulli_distribution, bernoulli_distribution)
};

}  // namespace std

#define uniform_int_distribution samestep_uniform_int_distribution
#define uniform_real_distribution samestep_uniform_real_distribution
#define normal_distribution samestep_normal_distribution
#define exponential_distribution samestep_exponential_distribution
#define gamma_distribution samestep_gamma_distribution
#define lognormal_distribution samestep_lognormal_distribution
#define poisson_distribution samestep_poisson_distribution
#define geometric_distribution samestep_geometric_distribution
#define binomial_distribution samestep_binomial_distribution
#define discrete_distribution samestep_discrete_distribution
#define bernoulli_distribution samestep_bernoulli_distribution
// NOLINTEND
