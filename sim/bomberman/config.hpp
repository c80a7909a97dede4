// What the players agree on before a match.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "rules.hpp"

namespace bomberman {

struct Config {
  std::uint64_t seed = 0;
  std::int32_t players = 2;
  std::int32_t width = 11;
  std::int32_t height = 9;
  std::int32_t speed = 128;
  std::int32_t bombs = 1;
  std::int32_t range = 2;
  std::int32_t kick = 0;
  std::int32_t fuse_frames = 2 * rules::frames_per_second;
  std::int32_t flame_frames = rules::frames_per_second / 2;
  std::int32_t round_frames = 120 * rules::frames_per_second;
  std::int32_t block_percent = 60;
  std::int32_t power_up_percent = 35;

  template <class V>
  void describe(V& v);
};

struct ConfigOption {
  std::string_view name;
  std::int32_t Config::* value;
  std::int64_t least;
  std::int64_t most;
};

/// All but the seed and the number of players, which every script has anyway.
inline constexpr std::array<ConfigOption, 11> config_options{{
    {"width", &Config::width, 5, 31},
    {"height", &Config::height, 5, 31},
    {"speed", &Config::speed, rules::least_speed.raw(), rules::most_speed.raw()},
    {"bombs", &Config::bombs, 1, rules::most_bombs},
    {"range", &Config::range, 1, rules::longest_range},
    {"kick", &Config::kick, 0, 1},
    {"fuse_frames", &Config::fuse_frames, 1, 600},
    {"flame_frames", &Config::flame_frames, 1, 600},
    {"round_frames", &Config::round_frames, 1, 1'000'000},
    {"block_percent", &Config::block_percent, 0, 100},
    {"power_up_percent", &Config::power_up_percent, 0, 100},
}};

template <class V>
void Config::describe(V& v) {
  v("seed", seed);
  v("players", players);
  for (const ConfigOption& option : config_options) v(option.name, this->*option.value);
}

struct ConfigError {
  std::string_view option;
  std::string reason;
};

std::optional<ConfigError> validate(const Config& config);

}  // namespace bomberman
