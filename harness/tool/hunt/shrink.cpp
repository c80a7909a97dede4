#include "hunt/shrink.hpp"

#include <fmt/format.h>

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
  Shrinker(EditableScript failing, const DeclaredVerbs& declared_verbs, const FailureTest& test,
           unsigned most_attempts)
      : input_(std::move(failing)),
        declared_verbs_(declared_verbs),
        test_(test),
        attempts_left_(most_attempts) {}

  Shrunk run() {
    accept(input_);
    for (EditableScript before; before != input_ && attempts_left_ > 0;) {
      before = input_;
      drop_moves();
      join_moves();
      shorten_moves();
      close_gaps();
      simplify_setup();
      simplify_arguments();
      lower(input_.frames, 1, [](EditableScript& input, std::int64_t frames) {
        input.frames = static_cast<std::uint32_t>(frames);
      });
    }
    return {input_, attempts_left_ > 0};
  }

 private:
  /// Takes the candidate if it fails too, less the frames after it does.
  bool accept(EditableScript candidate) {
    candidate.tidy();
    if (attempts_left_ == 0 || !tried_.insert(hash_text(candidate.text())).second) return false;
    --attempts_left_;
    const std::optional<std::uint32_t> frame = test_(candidate);
    if (!frame) return false;
    input_ = candidate;
    candidate.frames = std::clamp(*frame, 1U, candidate.frames);
    accept(std::move(candidate));
    return true;
  }

  template <class Change>
  bool attempt(Change change) {
    EditableScript candidate = input_;
    change(candidate);
    return accept(std::move(candidate));
  }

  /// Brings a number as near to the goal as still fails, by halves. Each try starts from the same
  /// script.
  template <class Set>
  void lower(std::int64_t value, std::int64_t goal, Set set) {
    const EditableScript start = input_;
    const auto fails_with = [&](std::int64_t tried) {
      EditableScript candidate = start;
      set(candidate, tried);
      return accept(std::move(candidate));
    };
    if (value == goal || fails_with(goal)) return;
    for (std::int64_t middle = 0; (middle = std::midpoint(goal, value)) != goal;) {
      (fails_with(middle) ? value : goal) = middle;
    }
  }

  void drop_moves() {
    for (std::size_t size = input_.moves.size(); size > 0; size /= 2) {
      for (std::size_t at = 0; at < input_.moves.size();) {
        const bool is_dropped = attempt([&](EditableScript& input) {
          const auto first = input.moves.begin() + static_cast<std::ptrdiff_t>(at);
          input.moves.erase(
              first, first + static_cast<std::ptrdiff_t>(std::min(size, input.moves.size() - at)));
        });
        if (!is_dropped) at += size;
      }
    }
  }

  /// Two of a verb become one that lasts longer, or that has the sum of their arguments.
  void join_moves() {
    for (std::size_t i = 1; i < input_.moves.size(); ++i) {
      const Move later = input_.moves[i];
      for (std::size_t j = 0; j < i && i < input_.moves.size(); ++j) {
        if (input_.moves[j].verb != later.verb) continue;
        const auto without_later = [&](EditableScript& input) -> Move& {
          input.moves.erase(input.moves.begin() + static_cast<std::ptrdiff_t>(i));
          return input.moves[j];
        };
        const std::uint32_t length = later.last - later.first + 1;
        if (attempt([&](EditableScript& input) { add_arguments(without_later(input), later); }) ||
            attempt(
                [&](EditableScript& input) { lengthen(input, without_later(input), length); })) {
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
  static void lengthen(EditableScript& input, Move& longer, std::uint32_t frames) {
    for (Move& move : input.moves) {
      if (&move <= &longer) continue;
      move.first += frames;
      move.last += frames;
    }
    longer.last += frames;
    input.frames += frames;
  }

  void shorten_moves() {
    for (std::size_t i = 0; i < input_.moves.size(); ++i) {
      const Move move = input_.moves[i];
      if (move.first == move.last ||
          attempt([&](EditableScript& input) { input.moves[i].first = move.last; }))
        continue;
      lower(move.last, move.first, [i](EditableScript& input, std::int64_t last) {
        input.moves[i].last = static_cast<std::uint32_t>(last);
      });
    }
  }

  /// Each move comes earlier, with all that follow it; then alone.
  void close_gaps() {
    for (const bool with_the_rest : {true, false}) {
      for (std::size_t i = 0; i < input_.moves.size(); ++i) {
        const std::uint32_t first = input_.moves[i].first;
        lower(first, i == 0 ? 1 : input_.moves[i - 1].first,
              [&](EditableScript& input, std::int64_t earlier) {
                const std::uint32_t shift = first - static_cast<std::uint32_t>(earlier);
                for (std::size_t j = i; j < (with_the_rest ? input.moves.size() : i + 1); ++j) {
                  input.moves[j].first -= shift;
                  input.moves[j].last -= shift;
                }
              });
      }
    }
  }

  void simplify_setup() {
    for (std::uint64_t seed = 0; seed < std::min<std::uint64_t>(input_.seed, 4); ++seed) {
      attempt([&](EditableScript& input) { input.seed = seed; });
    }
    attempt([](EditableScript& input) {
      for (Move& move : input.moves) move.player = 0;
    });
    for (std::size_t i = 0; i < input_.moves.size(); ++i)
      attempt([&](EditableScript& input) { input.moves[i].player = 0; });
    lower(input_.players, 1, [](EditableScript& input, std::int64_t players) {
      input.players = static_cast<int>(players);
    });
    const EditableScript before = input_;
    for (const auto& setting : before.settings)
      attempt([&](EditableScript& input) { input.settings.erase(setting.first); });
    for (const auto& asset : before.assets)
      attempt([&](EditableScript& input) { input.assets.erase(asset.first); });
  }

  /// First wherever the same word stands, since it may be an id; then in one place.
  void simplify_arguments() {
    for (const bool everywhere : {true, false}) {
      for (std::size_t i = 0; i < input_.moves.size(); ++i) {
        for (std::size_t j = 0; i < input_.moves.size() && j < input_.moves[i].arguments.size();
             ++j) {
          simplify_argument(i, j, everywhere);
        }
      }
    }
  }

  void simplify_argument(std::size_t move, std::size_t index, bool everywhere) {
    const std::string word = input_.moves[move].arguments[index];
    const Parameter* parameter = declared_verbs_.parameter_of(input_.moves[move], index);
    const auto put = [&](EditableScript& input, const std::string& simpler) {
      input.moves[move].arguments[index] = simpler;
      if (!everywhere) return;
      for (Move& other : input.moves) std::ranges::replace(other.arguments, word, simpler);
    };
    const std::optional<std::int64_t> value = integer_in(word);
    const Parameter::Type type = parameter == nullptr ? Parameter::Type::f64 : parameter->type;
    if (value && type != Parameter::Type::word && type != Parameter::Type::bytes) {
      const bool has_range = type == Parameter::Type::integer;
      return lower(*value,
                   has_range ? std::clamp<std::int64_t>(0, parameter->least, parameter->most) : 0,
                   [&](EditableScript& input, std::int64_t smaller) {
                     put(input, signed_decimal(smaller));
                   });
    }
    for (const std::string& simpler : simpler_words(word, parameter)) {
      if (attempt([&](EditableScript& input) { put(input, simpler); })) return;
    }
  }

  EditableScript input_;
  const DeclaredVerbs& declared_verbs_;
  const FailureTest& test_;
  unsigned attempts_left_;
  /// No script is tried twice, so no two steps can undo each other for ever.
  std::set<std::uint64_t> tried_;
};

}  // namespace

Shrunk shrink(EditableScript failing, const DeclaredVerbs& declared_verbs, const FailureTest& test,
              unsigned most_attempts) {
  return Shrinker(std::move(failing), declared_verbs, test, most_attempts).run();
}

}  // namespace samestep::tool
