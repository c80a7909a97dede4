// bomberman_bots HEADER.script
// Lets bots play the match that the header sets up, and prints their commands as script lines.
#include <cstdio>
#include <samestep/script.hpp>
#include <string>
#include <vector>

#include "bomberman/simulation.hpp"
#include "bot.hpp"

namespace {

using bomberman::Direction;

struct HeldMove {
  Direction direction = Direction::none;
  std::uint32_t since = 0;
};

void release(const HeldMove& held, std::size_t player, std::uint32_t last_frame) {
  if (held.direction == Direction::none) return;
  const std::string name(bomberman::name_of(held.direction));
  std::printf("%u..%u %zu move %s\n", held.since, last_frame, player, name.c_str());
}

void play(const samestep::Script& script) {
  samestep::Setup setup;
  setup.seed = script.seed;
  setup.players = script.players;
  for (const samestep::ScriptSetting& setting : script.settings) {
    setup.settings.push_back({std::string(setting.name), std::string(setting.value)});
  }
  bomberman::World world = bomberman::new_match(bomberman::config_from(setup));
  bomberman::Random whims(~script.seed);
  std::vector<HeldMove> held(world.players.size());

  for (std::uint32_t frame = 1; frame <= script.frames; ++frame) {
    bomberman::Inputs inputs{};
    for (std::size_t player = 0; player < held.size(); ++player) {
      inputs[player] = bomberman::choose_input(world, player, whims);
      if (inputs[player].move != held[player].direction) {
        release(held[player], player, frame - 1);
        held[player] = {inputs[player].move, frame};
      }
      if (inputs[player].bomb) std::printf("%u %zu bomb\n", frame, player);
    }
    bomberman::step(world, inputs);
  }
  for (std::size_t player = 0; player < held.size(); ++player) {
    release(held[player], player, script.frames);
  }
}

}  // namespace

int main(int argc, char** argv) {
  samestep::Files& files = samestep::standard_files();
  if (argc != 2) {
    files.tell("usage: bomberman_bots HEADER.script\n");
    return 2;
  }
  const samestep::Expected<samestep::Script> script = samestep::read_script(files, argv[1]);
  if (!script) {
    files.tell(script.error().message + "\n");
    return 2;
  }
  play(*script);
  return 0;
}
