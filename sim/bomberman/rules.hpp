// The constants of the protocol. Changing one is a new simulation version.
#pragma once

#include <cstdint>

#include "fixed.hpp"

namespace bomberman::rules {

inline constexpr std::uint32_t version = 1;

inline constexpr std::int32_t frames_per_second = 30;
inline constexpr std::int32_t pause_between_rounds = 2 * frames_per_second;

inline constexpr std::int32_t fewest_players = 2;
inline constexpr std::int32_t most_players = 4;
inline constexpr std::int32_t most_bombs = 8;
inline constexpr std::int32_t longest_range = 10;

inline constexpr Fixed least_speed = Fixed::from_raw(16);
inline constexpr Fixed most_speed = Fixed::from_raw(512);
/// A speed power-up multiplies by 9/8.
inline constexpr Fixed speed_gain = Fixed::from_raw(1152);
/// A kicked bomb starts at the kicker's speed over 5/8, and keeps 15/16 of it each frame.
inline constexpr Fixed bomb_mass = Fixed::from_raw(640);
inline constexpr Fixed bomb_friction = Fixed::from_raw(960);

inline constexpr Fixed half_cell = Fixed::from_raw(Fixed::scale / 2);
inline constexpr Fixed player_half_size = Fixed::from_raw(384);
inline constexpr Fixed bomb_half_size = Fixed::from_raw(448);
inline constexpr Fixed power_up_half_size = Fixed::from_raw(256);

template <class Declare>
void declare(Declare& rule) {
  rule("scale", Fixed::scale);
  rule("limit", Fixed::limit);
  rule("frames_per_second", frames_per_second);
  rule("pause_between_rounds", pause_between_rounds);
  rule("fewest_players", fewest_players);
  rule("most_players", most_players);
  rule("most_bombs", most_bombs);
  rule("longest_range", longest_range);
  rule("least_speed", least_speed.raw());
  rule("most_speed", most_speed.raw());
  rule("speed_gain", speed_gain.raw());
  rule("bomb_mass", bomb_mass.raw());
  rule("bomb_friction", bomb_friction.raw());
  rule("player_half_size", player_half_size.raw());
  rule("bomb_half_size", bomb_half_size.raw());
  rule("power_up_half_size", power_up_half_size.raw());
}

}  // namespace bomberman::rules
