// The usual engines of <random>. The standard fixes their sequences, but not how they are stored.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <samestep/detail/standard_types.hpp>

namespace samestep::detail {

/// `result_type` may be wider, as `uint_fast32_t` is on some platforms.
template <class Engine>
using EngineWord =
    std::conditional_t<((Engine::max)() >> 16U >> 16U) == 0, std::uint32_t, std::uint64_t>;

template <class T>
using Multiplier = decltype(T::multiplier, T::increment, T::modulus);

/// Its state is its last result, which is all that any library stores.
template <class Engine>
struct Supplied<Supplier::library, Engine, If<Engine, Multiplier>> {
  template <class V>
  static void describe(V& v, Engine& engine) {
    using Result = typename Engine::result_type;
    static_assert(sizeof(Engine) == sizeof(Result));
    Result state = 0;
    std::memcpy(&state, static_cast<const void*>(&engine), sizeof(state));
    describe_copy(v, engine, static_cast<EngineWord<Engine>>(state), [&](auto loaded) {
      if (loaded < (Engine::min)() || loaded > (Engine::max)()) return v.fault({});
      engine.seed(static_cast<Result>(loaded));
    });
  }
};

template <class T>
using Tempering = decltype(T::tempering_u);

/// A Mersenne twister is described by its next `state_size` results, which determine all others.
template <class Engine>
struct Supplied<Supplier::library, Engine, If<Engine, Tempering>> {
  template <class V>
  SAMESTEP_NEVER_INLINE static void describe(V& v, Engine& engine) {
    Words results = next_results(engine);
    for (std::size_t i = 0; i < size && !v.has_stopped(); ++i) {
      if constexpr (!V::is_loading) v.next_comes_from(engine);
      v.indexed(i, results[i]);
    }
    if constexpr (V::is_loading) {
      if (v.has_stopped()) return;
      Seeds seeds{state_before(results)};
      engine.seed(seeds);
      if (next_results(engine) != results) v.fault({});
    }
  }

 private:
  using Word = EngineWord<Engine>;
  static constexpr std::size_t size = Engine::state_size;
  using Words = std::array<Word, size>;

  /// A seed sequence that gives exactly these words.
  struct Seeds {
    using result_type = std::uint32_t;  // NOLINT(readability-identifier-naming)
    Words words;

    template <class Iterator>
    void generate(Iterator next, Iterator /*end*/) const {
      for (const std::uint64_t word : words) {
        for (std::size_t bit = 0; bit < Engine::word_size; bit += 32)
          *next++ = static_cast<std::uint32_t>(word >> bit);
      }
    }
  };

  static Words next_results(Engine engine) {
    Words results{};
    for (Word& result : results) result = static_cast<Word>(engine());
    return results;
  }

  /// Solves `result == word ^ mix(word)`, where `mix` shifts.
  template <class Mix>
  static Word unmix(Word result, std::size_t shift, const Mix& mix) {
    Word word = result;
    for (std::size_t known = shift; known < Engine::word_size; known += shift)
      word = result ^ static_cast<Word>(mix(word));
    return word;
  }

  static Word untemper(Word word) {
    using E = Engine;
    word = unmix(word, E::tempering_l, [](Word x) { return x >> E::tempering_l; });
    word =
        unmix(word, E::tempering_t, [](Word x) { return (x << E::tempering_t) & E::tempering_c; });
    word =
        unmix(word, E::tempering_s, [](Word x) { return (x << E::tempering_s) & E::tempering_b; });
    return unmix(word, E::tempering_u,
                 [](Word x) { return (x >> E::tempering_u) & E::tempering_d; });
  }

  /// Runs the recurrence backwards. Each step gives the upper bits of a word and the lower of the
  /// next.
  static Words state_before(const Words& results) {
    constexpr Word top_bit = Word{1} << (Engine::word_size - 1);
    constexpr Word lower = (Word{1} << Engine::mask_bits) - 1;
    constexpr auto twist = static_cast<Word>(Engine::xor_mask);
    static_assert((twist & top_bit) != 0 && Engine::shift_size > 1);
    Words words{};
    for (std::size_t i = 0; i < size; ++i) words[i] = untemper(results[i]);
    for (std::size_t i = size; i-- > 0;) {
      const Word mixed = words[i] ^ words[(i + Engine::shift_size) % size];
      const Word joined = (mixed & top_bit) != 0 ? ((mixed ^ twist) << 1U) | 1U : mixed << 1U;
      words[i] = joined & ~lower;
      if (i + 1 < size) words[i + 1] |= joined & lower;
    }
    return words;
  }
};

}  // namespace samestep::detail
