#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "hunt/declared_verbs.hpp"
#include "hunt/editable_script.hpp"
#include "hunt/portable_random.hpp"

namespace samestep::tool {

/// Makes up matches from a simulation's verbs, and from its scripts.
class Generator {
 public:
  Generator(DeclaredVerbs declared_verbs, std::vector<EditableScript> scripts, std::uint64_t seed,
            std::uint32_t most_frames);

  [[nodiscard]] const DeclaredVerbs& declared_verbs() const { return declared_verbs_; }
  [[nodiscard]] bool has_material() const {
    return !declared_verbs_.verbs.empty() || !scripts_.empty();
  }
  [[nodiscard]] bool has_moves() const {
    return !declared_verbs_.verbs.empty() || !known_moves_.empty();
  }

  /// It depends on no match before it.
  [[nodiscard]] EditableScript match(std::uint64_t number) const;

 private:
  void vary_setup(EditableScript& input, PortableRandom& random) const;
  void invent_moves(EditableScript& input, PortableRandom& random) const;
  void mutate(EditableScript& input, PortableRandom& random) const;
  void splice(EditableScript& input, PortableRandom& random) const;
  void change_argument(Move& move, const EditableScript& input, PortableRandom& random) const;
  [[nodiscard]] Move draw_move(const std::string& verb, const EditableScript& input,
                               PortableRandom& random) const;

  DeclaredVerbs declared_verbs_;
  std::vector<EditableScript> scripts_;
  std::vector<std::string> verbs_;
  /// Those of the scripts, by verb.
  std::map<std::string, std::vector<Move>> known_moves_;
  std::uint64_t seed_;
  std::uint32_t most_frames_;
};

}  // namespace samestep::tool
