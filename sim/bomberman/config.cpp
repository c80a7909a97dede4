#include "config.hpp"

#include <samestep/text.hpp>

namespace bomberman {
namespace {

std::optional<ConfigError> check_range(const Config& config, const ConfigOption& option) {
  const std::int32_t value = config.*option.value;
  if (value >= option.least && value <= option.most) return std::nullopt;
  return ConfigError{option.name, samestep::concat({option.name, " must be from ",
                                                    samestep::signed_decimal(option.least), " to ",
                                                    samestep::signed_decimal(option.most), "."})};
}

}  // namespace

std::optional<ConfigError> validate(const Config& config) {
  const ConfigOption players{"players", &Config::players, rules::fewest_players,
                             rules::most_players};
  if (std::optional<ConfigError> error = check_range(config, players)) return error;
  for (const ConfigOption& option : config_options) {
    if (std::optional<ConfigError> error = check_range(config, option)) return error;
  }
  if (config.width % 2 == 1 && config.height % 2 == 1) return std::nullopt;
  return ConfigError{config.width % 2 == 0 ? "width" : "height",
                     "width and height must be odd, so that the pillars leave every edge open."};
}

}  // namespace bomberman
