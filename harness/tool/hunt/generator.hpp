#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "hunt/dice.hpp"
#include "hunt/plot.hpp"
#include "hunt/vocabulary.hpp"

namespace samestep::tool {

/// Makes up matches from a simulation's verbs, and from its scripts.
class Generator {
 public:
  Generator(Vocabulary vocabulary, std::vector<Plot> scripts, std::uint64_t seed,
            std::uint32_t most_frames);

  [[nodiscard]] const Vocabulary& vocabulary() const { return vocabulary_; }
  [[nodiscard]] bool has_material() const {
    return !vocabulary_.verbs.empty() || !scripts_.empty();
  }
  [[nodiscard]] bool has_moves() const {
    return !vocabulary_.verbs.empty() || !known_moves_.empty();
  }

  /// It depends on no match before it.
  [[nodiscard]] Plot match(std::uint64_t number) const;

 private:
  void vary_setup(Plot& plot, Dice& dice) const;
  void invent_moves(Plot& plot, Dice& dice) const;
  void mutate(Plot& plot, Dice& dice) const;
  void splice(Plot& plot, Dice& dice) const;
  void change_argument(Move& move, const Plot& plot, Dice& dice) const;
  [[nodiscard]] Move draw_move(const std::string& verb, const Plot& plot, Dice& dice) const;

  Vocabulary vocabulary_;
  std::vector<Plot> scripts_;
  std::vector<std::string> verbs_;
  /// Those of the scripts, by verb.
  std::map<std::string, std::vector<Move>> known_moves_;
  std::uint64_t seed_;
  std::uint32_t most_frames_;
};

}  // namespace samestep::tool
