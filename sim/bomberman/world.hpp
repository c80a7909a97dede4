// The whole state of a match.
#pragma once

#include <cstdint>
#include <samestep/describe.hpp>
#include <vector>

#include "config.hpp"
#include "fixed.hpp"
#include "geometry.hpp"
#include "random.hpp"

namespace bomberman {

enum class Ground : std::uint8_t { floor, solid, breakable };
enum class PowerUp : std::uint8_t { none, bomb, range, speed, kick };

struct Tile {
  Ground ground = Ground::floor;
  PowerUp power_up = PowerUp::none;
  /// The first frame without the flame; 0 if there is none.
  std::uint32_t flame_ends_on = 0;

  template <class V>
  void describe(V& v) {
    v("ground", ground);
    v("power_up", power_up);
    v("flame_ends_on", flame_ends_on);
  }
};

struct Player {
  Fixed x;
  Fixed y;
  /// The direction of the latest step; `none` at rest.
  Direction heading = Direction::none;
  Fixed speed;
  std::int32_t bombs = 0;
  std::int32_t range = 0;
  bool can_kick = false;
  bool alive = true;
  std::uint32_t wins = 0;

  [[nodiscard]] Cell cell() const { return {cell_of(x), cell_of(y)}; }
  [[nodiscard]] Box box() const { return {x, y, rules::player_half_size}; }

  template <class V>
  void describe(V& v) {
    v("x", x);
    v("y", y);
    v("heading", heading);
    v("speed", speed);
    v("bombs", bombs);
    v("range", range);
    v("can_kick", can_kick);
    v("alive", alive);
    v("wins", wins);
  }
};

struct Bomb {
  std::uint32_t id = 0;
  std::int32_t owner = 0;
  Fixed x;
  Fixed y;
  Fixed vx;
  Fixed vy;
  std::int32_t range = 0;
  std::uint32_t explodes_on = 0;

  [[nodiscard]] Cell cell() const { return {cell_of(x), cell_of(y)}; }
  [[nodiscard]] bool is_sliding() const { return vx != Fixed() || vy != Fixed(); }

  template <class V>
  void describe(V& v) {
    v("id", id);
    v("owner", owner);
    v("x", x);
    v("y", y);
    v("vx", vx);
    v("vy", vy);
    v("range", range);
    v("explodes_on", explodes_on);
  }
};

/// What has happened since the match began. Scripts state their goals in these terms.
struct Tally {
  std::uint32_t steps = 0;
  std::uint32_t bombs_placed = 0;
  std::uint32_t kicks = 0;
  std::uint32_t explosions = 0;
  std::uint32_t chain_reactions = 0;
  std::uint32_t blocks_broken = 0;
  std::uint32_t bomb_power_ups = 0;
  std::uint32_t range_power_ups = 0;
  std::uint32_t speed_power_ups = 0;
  std::uint32_t kick_power_ups = 0;
  std::uint32_t power_ups_burnt = 0;
  std::uint32_t flame_touches = 0;
  std::uint32_t deaths = 0;
  std::uint32_t rounds_won = 0;
  std::uint32_t rounds_drawn = 0;

  template <class V>
  void describe(V& v) {
    v("steps", steps);
    v("bombs_placed", bombs_placed);
    v("kicks", kicks);
    v("explosions", explosions);
    v("chain_reactions", chain_reactions);
    v("blocks_broken", blocks_broken);
    v("bomb_power_ups", bomb_power_ups);
    v("range_power_ups", range_power_ups);
    v("speed_power_ups", speed_power_ups);
    v("kick_power_ups", kick_power_ups);
    v("power_ups_burnt", power_ups_burnt);
    v("flame_touches", flame_touches);
    v("deaths", deaths);
    v("rounds_won", rounds_won);
    v("rounds_drawn", rounds_drawn);
  }
};

enum class Phase : std::uint8_t { playing, round_over };

struct World {
  /// Not described: it never changes, and a snapshot's label holds its digest.
  Config config;

  std::uint32_t frame = 0;
  Phase phase = Phase::playing;
  std::uint32_t phase_ends_on = 0;
  Random random;
  std::vector<Player> players;
  /// By id, which is the order in which they were placed.
  std::vector<Bomb> bombs;
  /// Row by row.
  std::vector<Tile> tiles;
  Tally tally;

  [[nodiscard]] bool contains(Cell cell) const;
  Tile& tile(Cell cell);
  [[nodiscard]] const Tile& tile(Cell cell) const;
  /// Beyond the edge, everything is solid.
  [[nodiscard]] Ground ground(Cell cell) const;
  [[nodiscard]] bool is_burning(Cell cell) const;
  [[nodiscard]] bool is_all_floor(const Box& box) const;
  Bomb* bomb_in(Cell cell);
  [[nodiscard]] const Bomb* bomb_in(Cell cell) const;

  template <class V>
  void describe(V& v) {
    v("frame", frame);
    v("phase", phase);
    v("phase_ends_on", phase_ends_on);
    v("random", random);
    v("players", players);
    v("bombs", samestep::keyed(bombs, "id", &Bomb::id));
    v("tiles", tiles);
    v("tally", tally);
  }
};

}  // namespace bomberman
