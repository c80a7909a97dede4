// The presets that have played one script, and those that can still be called as witnesses.
#pragma once

#include <list>
#include <map>
#include <string>
#include <vector>

#include "explain/rebuild/side.hpp"
#include "matrix/matrix.hpp"

namespace samestep::tool {

struct Player {
  Cell cell;
  Replay replay;
  CellResult result{};
  std::vector<CellResult> trials{};
};

/// One for each runner, whatever script it plays.
class Workshops {
 public:
  explicit Workshops(Lab& used) : lab(used) {}

  Workshop& of(const Cell& cell);

  Lab& lab;

 private:
  std::map<const Runner*, Workshop> workshops_;
};

class Panel {
 public:
  Panel(Matrix& matrix, Workshops& workshops, std::list<Player> selected)
      : players(std::move(selected)), matrix_(matrix), workshops_(workshops) {}

  /// Builds the preset and plays the script if need be. Null if it cannot play here.
  Player* call(const std::string& preset);
  /// The project's reference.
  Player* call_reference();
  /// A witness's result is reported only once it is among the players.
  void admit(const Player& witness);

  Side& side_of(const Player& player);

  [[nodiscard]] Lab& lab() const { return workshops_.lab; }
  [[nodiscard]] Matrix& matrix() const { return matrix_; }

  std::list<Player> players;

 private:
  Matrix& matrix_;
  Workshops& workshops_;
  std::list<Player> witnesses_;
  std::map<const Player*, Side> sides_;
};

}  // namespace samestep::tool
