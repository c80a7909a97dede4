// The other engines of <random>: `ranlux24`, `ranlux48`, `knuth_b`, and the parts that they are
// made of. They give up their state only to a stream, so this header is not among the usual ones.
#pragma once

#include <algorithm>
#include <array>
#include <istream>
#include <locale>
#include <ostream>
#include <random>
#include <samestep/state.hpp>

namespace samestep::detail {

/// Keeps its text on the stack, so that hashing allocates nothing.
template <std::size_t Numbers>
class EngineText : private std::streambuf {
 public:
  EngineText() {
    setp(text_.data(), text_.data() + text_.size());
    stream.imbue(std::locale::classic());
  }

  std::iostream stream{this};

 private:
  int_type underflow() override {
    setg(pbase(), gptr() == nullptr ? pbase() : gptr(), pptr());
    return gptr() == pptr() ? traits_type::eof() : traits_type::to_int_type(*gptr());
  }

  std::array<char, 21 * Numbers> text_{};
};

/// The standard has an engine write its base's numbers, and then its own.
template <class Engine>
struct EngineLayout {
  static_assert(has<Multiplier, Engine>,
                "samestep: this adaptor's base has no text that all libraries share. Describe a "
                "base and the adaptor's own counters yourself");
  static constexpr std::size_t numbers = 1;
  static constexpr std::size_t lag = 0;
};
template <class Word, std::size_t Bits, std::size_t Short, std::size_t Long>
struct EngineLayout<std::subtract_with_carry_engine<Word, Bits, Short, Long>> {
  static constexpr std::size_t numbers = Long + 1;
  static constexpr std::size_t lag = Long;
};
template <class Base, std::size_t Block, std::size_t Used>
struct EngineLayout<std::discard_block_engine<Base, Block, Used>> : EngineLayout<Base> {
  static constexpr std::size_t numbers = EngineLayout<Base>::numbers + 1;
};
template <class Base, std::size_t Table>
struct EngineLayout<std::shuffle_order_engine<Base, Table>> : EngineLayout<Base> {
  static constexpr std::size_t numbers = EngineLayout<Base>::numbers + Table + 1;
};

template <class Engine>
struct StreamedEngine {
  template <class V>
  SAMESTEP_NEVER_INLINE static void describe(V& v, Engine& engine) {
    Numbers numbers = numbers_of(engine);
    for (std::size_t i = 0; i < numbers.size() && !v.has_stopped(); ++i) {
      if constexpr (!V::is_loading) v.next_comes_from(engine);
      v.indexed(i, numbers[i]);
    }
    if constexpr (V::is_loading) {
      if (!v.has_stopped() && !load(numbers, engine)) v.fault({});
    }
  }

 private:
  using Layout = EngineLayout<Engine>;
  using Numbers = std::array<std::uint64_t, Layout::numbers>;
  using Text = EngineText<Layout::numbers + 1>;

#ifdef __GLIBCXX__
  // It writes its ring of words as it lies, and after the carry, where the ring starts.
  static constexpr bool writes_a_start = Layout::lag != 0;
#else
  static constexpr bool writes_a_start = false;
#endif

  static Numbers numbers_of(const Engine& engine) {
    Text text;
    text.stream << engine;
    Numbers numbers{};
    std::ptrdiff_t start = 0;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      text.stream >> numbers[i];
      if (writes_a_start && i == Layout::lag) text.stream >> start;
    }
    std::rotate(numbers.begin(), numbers.begin() + start, numbers.begin() + Layout::lag);
    return numbers;
  }

  static bool load(const Numbers& numbers, Engine& engine) {
    const auto is_too_large = [](std::uint64_t number) { return number > (Engine::max)(); };
    if (std::any_of(numbers.begin(), numbers.end(), is_too_large)) return false;
    Text text;
    for (std::size_t i = 0; i < numbers.size(); ++i)
      text.stream << numbers[i] << (writes_a_start && i == Layout::lag ? " 0 " : " ");
    return static_cast<bool>(text.stream >> engine);
  }
};

template <class Word, std::size_t Bits, std::size_t Short, std::size_t Long>
struct Supplied<Supplier::library, std::subtract_with_carry_engine<Word, Bits, Short, Long>>
    : StreamedEngine<std::subtract_with_carry_engine<Word, Bits, Short, Long>> {};

template <class Base, std::size_t Block, std::size_t Used>
struct Supplied<Supplier::library, std::discard_block_engine<Base, Block, Used>>
    : StreamedEngine<std::discard_block_engine<Base, Block, Used>> {};

template <class Base, std::size_t Table>
struct Supplied<Supplier::library, std::shuffle_order_engine<Base, Table>>
    : StreamedEngine<std::shuffle_order_engine<Base, Table>> {};

/// It has no state but its base's.
template <class Base, std::size_t Bits, class Word>
struct Supplied<Supplier::library, std::independent_bits_engine<Base, Bits, Word>> {
  template <class V>
  static void describe(V& v, std::independent_bits_engine<Base, Bits, Word>& engine) {
    v(const_cast<Base&>(engine.base()));
  }
};

}  // namespace samestep::detail
