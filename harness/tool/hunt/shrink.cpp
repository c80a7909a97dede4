#include "hunt/shrink.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <samestep/hasher.hpp>
#include <samestep/text.hpp>
#include <utility>

namespace samestep::tool {
namespace {

std::vector<std::string> simpler_floats(const std::string& word, double value) {
  std::vector<std::string> words{"0", "1"};
  if (std::abs(value) < 1e18) words.push_back(signed_decimal(static_cast<std::int64_t>(value)));
  for (int digits = 1; digits < 9; ++digits) {
    std::string rounded = fmt::format("{:.{}g}", value, digits);
    if (rounded.size() < word.size()) words.push_back(std::move(rounded));
  }
  return words;
}

std::vector<std::string> simpler_bytes(const std::string& word) {
  const std::size_t size = (word.size() - 2) / 2;
  std::vector<std::string> words;
  for (std::size_t cut = size; cut > 0; cut /= 2) {
    words.push_back(word.substr(0, word.size() - 2 * cut));
    words.push_back("0x" + word.substr(2 + 2 * cut));
  }
  for (std::size_t at = 2; at + 2 <= word.size() && at < 66; at += 2) {
    if (word.substr(at, 2) != "00") words.push_back(std::string(word).replace(at, 2, "00"));
  }
  return words;
}

/// Of an argument that is no integer, simplest first.
std::vector<std::string> simpler_words(const std::string& word, const Parameter* parameter) {
  if (parameter != nullptr && parameter->type == Parameter::Type::word) {
    const std::vector<std::string>& choices = parameter->choices;
    if (!choices.empty()) return {choices.begin(), std::ranges::find(choices, word)};
    return word.size() > 1 ? std::vector<std::string>{"a"} : std::vector<std::string>();
  }
  if (const std::optional<double> value = float_in(word)) return simpler_floats(word, *value);
  return word.starts_with("0x") ? simpler_bytes(word) : std::vector<std::string>();
}

class Shrinker {
 public:
  Shrinker(Plot failing, const Vocabulary& vocabulary, const FailureTest& test,
           unsigned most_attempts)
      : plot_(std::move(failing)),
        vocabulary_(vocabulary),
        test_(test),
        attempts_left_(most_attempts) {}

  Shrunk run() {
    accept(plot_);
    for (Plot before; before != plot_ && attempts_left_ > 0;) {
      before = plot_;
      drop_moves();
      join_moves();
      shorten_moves();
      close_gaps();
      simplify_setup();
      simplify_arguments();
      lower(plot_.frames, 1, [](Plot& plot, std::int64_t frames) {
        plot.frames = static_cast<std::uint32_t>(frames);
      });
    }
    return {plot_, attempts_left_ > 0};
  }

 private:
  /// Takes the candidate if it fails too, less the frames after it does.
  bool accept(Plot candidate) {
    candidate.tidy();
    if (attempts_left_ == 0 || !tried_.insert(hash_text(candidate.text())).second) return false;
    --attempts_left_;
    const std::optional<std::uint32_t> frame = test_(candidate);
    if (!frame) return false;
    plot_ = candidate;
    candidate.frames = std::clamp(*frame, 1U, candidate.frames);
    accept(std::move(candidate));
    return true;
  }

  template <class Change>
  bool attempt(Change change) {
    Plot candidate = plot_;
    change(candidate);
    return accept(std::move(candidate));
  }

  /// Brings a number as near to the goal as still fails, by halves. Each try starts from the same
  /// plot.
  template <class Set>
  void lower(std::int64_t value, std::int64_t goal, Set set) {
    const Plot start = plot_;
    const auto fails_with = [&](std::int64_t tried) {
      Plot candidate = start;
      set(candidate, tried);
      return accept(std::move(candidate));
    };
    if (value == goal || fails_with(goal)) return;
    for (std::int64_t middle = 0; (middle = std::midpoint(goal, value)) != goal;) {
      (fails_with(middle) ? value : goal) = middle;
    }
  }

  void drop_moves() {
    for (std::size_t size = plot_.moves.size(); size > 0; size /= 2) {
      for (std::size_t at = 0; at < plot_.moves.size();) {
        const bool is_dropped = attempt([&](Plot& plot) {
          const auto first = plot.moves.begin() + static_cast<std::ptrdiff_t>(at);
          plot.moves.erase(
              first, first + static_cast<std::ptrdiff_t>(std::min(size, plot.moves.size() - at)));
        });
        if (!is_dropped) at += size;
      }
    }
  }

  /// Two of a verb become one that lasts longer, or that has the sum of their arguments.
  void join_moves() {
    for (std::size_t i = 1; i < plot_.moves.size(); ++i) {
      const Move later = plot_.moves[i];
      for (std::size_t j = 0; j < i && i < plot_.moves.size(); ++j) {
        if (plot_.moves[j].verb != later.verb) continue;
        const auto without_later = [&](Plot& plot) -> Move& {
          plot.moves.erase(plot.moves.begin() + static_cast<std::ptrdiff_t>(i));
          return plot.moves[j];
        };
        const std::uint32_t length = later.last - later.first + 1;
        if (attempt([&](Plot& plot) { add_arguments(without_later(plot), later); }) ||
            attempt([&](Plot& plot) { lengthen(plot, without_later(plot), length); })) {
          return join_moves();
        }
      }
    }
  }

  static void add_arguments(Move& move, const Move& other) {
    for (std::size_t i = 0; i < std::min(move.arguments.size(), other.arguments.size()); ++i) {
      const std::optional<std::int64_t> a = integer_in(move.arguments[i]);
      const std::optional<std::int64_t> b = integer_in(other.arguments[i]);
      if (!a || !b) continue;
      move.arguments[i] = signed_decimal(static_cast<std::int64_t>(static_cast<std::uint64_t>(*a) +
                                                                   static_cast<std::uint64_t>(*b)));
    }
  }

  /// What comes after it comes that much later.
  static void lengthen(Plot& plot, Move& longer, std::uint32_t frames) {
    for (Move& move : plot.moves) {
      if (&move <= &longer) continue;
      move.first += frames;
      move.last += frames;
    }
    longer.last += frames;
    plot.frames += frames;
  }

  void shorten_moves() {
    for (std::size_t i = 0; i < plot_.moves.size(); ++i) {
      const Move move = plot_.moves[i];
      if (move.first == move.last || attempt([&](Plot& plot) { plot.moves[i].first = move.last; }))
        continue;
      lower(move.last, move.first, [i](Plot& plot, std::int64_t last) {
        plot.moves[i].last = static_cast<std::uint32_t>(last);
      });
    }
  }

  /// Each move comes earlier, with all that follow it; then alone.
  void close_gaps() {
    for (const bool with_the_rest : {true, false}) {
      for (std::size_t i = 0; i < plot_.moves.size(); ++i) {
        const std::uint32_t first = plot_.moves[i].first;
        lower(first, i == 0 ? 1 : plot_.moves[i - 1].first, [&](Plot& plot, std::int64_t earlier) {
          const std::uint32_t shift = first - static_cast<std::uint32_t>(earlier);
          for (std::size_t j = i; j < (with_the_rest ? plot.moves.size() : i + 1); ++j) {
            plot.moves[j].first -= shift;
            plot.moves[j].last -= shift;
          }
        });
      }
    }
  }

  void simplify_setup() {
    for (std::uint64_t seed = 0; seed < std::min<std::uint64_t>(plot_.seed, 4); ++seed) {
      attempt([&](Plot& plot) { plot.seed = seed; });
    }
    attempt([](Plot& plot) {
      for (Move& move : plot.moves) move.player = 0;
    });
    for (std::size_t i = 0; i < plot_.moves.size(); ++i)
      attempt([&](Plot& plot) { plot.moves[i].player = 0; });
    lower(plot_.players, 1,
          [](Plot& plot, std::int64_t players) { plot.players = static_cast<int>(players); });
    const Plot before = plot_;
    for (const auto& setting : before.settings)
      attempt([&](Plot& plot) { plot.settings.erase(setting.first); });
    for (const auto& asset : before.assets)
      attempt([&](Plot& plot) { plot.assets.erase(asset.first); });
  }

  /// First wherever the same word stands, since it may be an id; then in one place.
  void simplify_arguments() {
    for (const bool everywhere : {true, false}) {
      for (std::size_t i = 0; i < plot_.moves.size(); ++i) {
        for (std::size_t j = 0; i < plot_.moves.size() && j < plot_.moves[i].arguments.size();
             ++j) {
          simplify_argument(i, j, everywhere);
        }
      }
    }
  }

  void simplify_argument(std::size_t move, std::size_t index, bool everywhere) {
    const std::string word = plot_.moves[move].arguments[index];
    const Parameter* parameter = vocabulary_.parameter_of(plot_.moves[move], index);
    const auto put = [&](Plot& plot, const std::string& simpler) {
      plot.moves[move].arguments[index] = simpler;
      if (!everywhere) return;
      for (Move& other : plot.moves) std::ranges::replace(other.arguments, word, simpler);
    };
    const std::optional<std::int64_t> value = integer_in(word);
    const Parameter::Type type = parameter == nullptr ? Parameter::Type::f64 : parameter->type;
    if (value && type != Parameter::Type::word && type != Parameter::Type::bytes) {
      const bool has_range = type == Parameter::Type::integer;
      return lower(*value,
                   has_range ? std::clamp<std::int64_t>(0, parameter->least, parameter->most) : 0,
                   [&](Plot& plot, std::int64_t smaller) { put(plot, signed_decimal(smaller)); });
    }
    for (const std::string& simpler : simpler_words(word, parameter)) {
      if (attempt([&](Plot& plot) { put(plot, simpler); })) return;
    }
  }

  Plot plot_;
  const Vocabulary& vocabulary_;
  const FailureTest& test_;
  unsigned attempts_left_;
  /// No plot is tried twice, so no two steps can undo each other for ever.
  std::set<std::uint64_t> tried_;
};

}  // namespace

Shrunk shrink(Plot failing, const Vocabulary& vocabulary, const FailureTest& test,
              unsigned most_attempts) {
  return Shrinker(std::move(failing), vocabulary, test, most_attempts).run();
}

}  // namespace samestep::tool
