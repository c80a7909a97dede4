// Distributions that make the same numbers of an engine's output on every platform. None keeps any
// state between two draws, so a snapshot needs only the engine.
#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <limits>

namespace samestep::portable::detail {

constexpr unsigned bits_needed_for(std::uint64_t value) {
  unsigned bits = 0;
  for (; value != 0; value >>= 1U) ++bits;
  return bits;
}

/// The first draw gives the highest bits, and each draw's own highest are used. A draw beyond the
/// engine's last whole power of two is left out.
template <class Engine>
std::uint64_t random_bits(Engine& engine, unsigned count) {
  constexpr auto span = static_cast<std::uint64_t>((Engine::max)() - (Engine::min)());
  constexpr unsigned width = span == UINT64_MAX ? 64 : bits_needed_for(span + 1) - 1;
  std::uint64_t bits = 0;
  while (count != 0) {
    const auto draw = static_cast<std::uint64_t>(engine() - (Engine::min)());
    if (draw >> (width - 1) > 1) continue;
    const unsigned taken = count < width ? count : width;
    bits = bits << (taken - 1) << 1U | draw >> (width - taken);
    count -= taken;
  }
  return bits;
}

/// It draws as many bits as `most` has, until they are no more than that.
template <class Engine>
std::uint64_t random_up_to(Engine& engine, std::uint64_t most) {
  const unsigned count = bits_needed_for(most);
  for (;;) {
    const std::uint64_t bits = detail::random_bits(engine, count);
    if (bits <= most) return bits;
  }
}

// The arithmetic is in the library, where no flag of the caller's reaches it. Each takes 53 bits
// for a fraction from 0 up to 1.
inline constexpr unsigned fraction_bits = 53;
float between(float least, float limit, std::uint64_t fraction);
double between(double least, double limit, std::uint64_t fraction);
float around(float mean, float deviation, std::uint64_t radius, std::uint64_t angle);
double around(double mean, double deviation, std::uint64_t radius, std::uint64_t angle);

}  // namespace samestep::portable::detail

// NOLINTBEGIN(readability-identifier-naming): they have the standard's names.
namespace samestep::portable {

template <class Integer = int>
class uniform_int_distribution {
 public:
  using result_type = Integer;

  uniform_int_distribution() : uniform_int_distribution(0) {}
  explicit uniform_int_distribution(Integer least,
                                    Integer most = (std::numeric_limits<Integer>::max)())
      : least_(least), most_(most) {}

  template <class Engine>
  Integer operator()(Engine& engine) const {
    const auto least = static_cast<std::uint64_t>(least_);
    return static_cast<Integer>(
        least + detail::random_up_to(engine, static_cast<std::uint64_t>(most_) - least));
  }

  [[nodiscard]] Integer a() const { return least_; }
  [[nodiscard]] Integer b() const { return most_; }
  [[nodiscard]] Integer(min)() const { return least_; }
  [[nodiscard]] Integer(max)() const { return most_; }
  void reset() {}

 private:
  Integer least_;
  Integer most_;
};

/// It never gives `limit`, unless that is `least`.
template <class Real = double>
class uniform_real_distribution {
 public:
  using result_type = Real;

  uniform_real_distribution() : uniform_real_distribution(0) {}
  explicit uniform_real_distribution(Real least, Real limit = 1) : least_(least), limit_(limit) {}

  template <class Engine>
  Real operator()(Engine& engine) const {
    return detail::between(least_, limit_, detail::random_bits(engine, detail::fraction_bits));
  }

  [[nodiscard]] Real a() const { return least_; }
  [[nodiscard]] Real b() const { return limit_; }
  [[nodiscard]] Real(min)() const { return least_; }
  [[nodiscard]] Real(max)() const { return limit_; }
  void reset() {}

 private:
  Real least_;
  Real limit_;
};

class bernoulli_distribution {
 public:
  using result_type = bool;

  bernoulli_distribution() : bernoulli_distribution(0.5) {}
  explicit bernoulli_distribution(double chance) : chance_(chance) {}

  template <class Engine>
  bool operator()(Engine& engine) const {
    return uniform_real_distribution<double>()(engine) < chance_;
  }

  [[nodiscard]] double p() const { return chance_; }
  void reset() {}

 private:
  double chance_;
};

/// By Box and Muller's method.
template <class Real = double>
class normal_distribution {
 public:
  using result_type = Real;

  normal_distribution() : normal_distribution(0) {}
  explicit normal_distribution(Real mean, Real deviation = 1)
      : mean_(mean), deviation_(deviation) {}

  template <class Engine>
  Real operator()(Engine& engine) const {
    const std::uint64_t radius = detail::random_bits(engine, detail::fraction_bits);
    const std::uint64_t angle = detail::random_bits(engine, detail::fraction_bits);
    return detail::around(mean_, deviation_, radius, angle);
  }

  [[nodiscard]] Real mean() const { return mean_; }
  [[nodiscard]] Real stddev() const { return deviation_; }
  void reset() {}

 private:
  Real mean_;
  Real deviation_;
};

/// From the last element down, each changes places with itself or an earlier one.
template <class Iterator, class Engine>
void shuffle(Iterator first, Iterator last, Engine&& engine) {
  for (auto at = last - first - 1; at > 0; --at) {
    const std::uint64_t other = detail::random_up_to(engine, static_cast<std::uint64_t>(at));
    std::iter_swap(first + at, first + static_cast<decltype(at)>(other));
  }
}

template <class Range, class Engine>
void shuffle(Range&& range, Engine&& engine) {
  portable::shuffle(std::begin(range), std::end(range), engine);
}

}  // namespace samestep::portable
// NOLINTEND(readability-identifier-naming)
