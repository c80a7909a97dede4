#include "bomberman/game.hpp"

#include <gmock/gmock.h>

#include <samestep/state.hpp>

namespace bomberman {
namespace {

using ::testing::ElementsAre;

World open_arena(std::int32_t speed = 128) {
  Config config;
  config.speed = speed;
  config.block_percent = 0;
  return new_match(config);
}

void hold(World& world, int frames, Input first = {}, Input second = {}) {
  for (int i = 0; i < frames; ++i) step(world, {first, second});
}

void stand(Player& player, Cell cell) {
  player.x = centre_of(cell.column);
  player.y = centre_of(cell.row);
}

void lay_bomb(World& world, Cell cell, std::uint32_t explodes_on) {
  world.bombs.push_back({++world.tally.bombs_placed, 0, centre_of(cell.column), centre_of(cell.row),
                         Fixed(), Fixed(), 2, explodes_on});
}

std::vector<std::int64_t> strides_across_one_cell(std::int32_t speed) {
  World world = open_arena(speed);
  std::vector<std::int64_t> strides;
  do {
    const Fixed before = world.players[0].x;
    hold(world, 1, {Direction::right});
    strides.push_back((world.players[0].x - before).raw());
  } while (world.players[0].x < centre_of(1));
  return strides;
}

TEST(Game, Speed128CrossesACellInEightFrames) {
  EXPECT_EQ(strides_across_one_cell(128), std::vector<std::int64_t>(8, 128));
}

TEST(Game, Speed128IsThreeAndThreeQuarterCellsASecond) {
  World world = open_arena(128);
  ASSERT_EQ(rules::frames_per_second, 30);
  hold(world, rules::frames_per_second, {Direction::right});
  EXPECT_EQ(world.players[0].x.raw() - 512, 3 * 1024 + 768);
}

TEST(Game, Speed100IsTenStepsOf100AndThen24) {
  EXPECT_THAT(strides_across_one_cell(100),
              ElementsAre(100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 24));
}

TEST(Game, SpeedHasALegalRange) {
  for (const std::int32_t speed : {15, 16, 512, 513}) {
    Config config;
    config.speed = speed;
    EXPECT_EQ(validate(config).value_or(ConfigError{}).reason,
              speed == 16 || speed == 512 ? "" : "speed must be from 16 to 512.");
  }
}

TEST(Game, APlayerTurnsAndRestsOnlyOnACentre) {
  World world = open_arena();
  const Player& player = world.players[0];
  hold(world, 9, {Direction::right});
  hold(world, 7, {Direction::down});
  EXPECT_EQ(player.x.raw(), 2560);
  EXPECT_EQ(player.y.raw(), 512);
  hold(world, 1, {Direction::down});
  hold(world, 20);
  EXPECT_EQ(player.x.raw(), 2560);
  EXPECT_EQ(player.y.raw(), 1536);
  EXPECT_EQ(player.heading, Direction::none);
}

TEST(Game, FusesAndFlamesHoldTheFrameOnWhichTheyEnd) {
  World world = open_arena();
  hold(world, 1, {Direction::right, true});
  EXPECT_EQ(world.bombs.at(0).explodes_on, 61U);
  hold(world, 59, {Direction::right});
  EXPECT_FALSE(world.is_burning({0, 0}));
  hold(world, 1);
  EXPECT_EQ(world.tile({2, 0}).flame_ends_on, 76U);
  EXPECT_FALSE(world.is_burning({3, 0}));
  hold(world, 14);
  EXPECT_TRUE(world.is_burning({0, 0}));
  hold(world, 1);
  EXPECT_FALSE(world.is_burning({0, 0}));
}

TEST(Game, AFlameStopsAtAPillarAndInTheBlockThatItBreaks) {
  World world = open_arena();
  world.tile({4, 2}).ground = world.tile({5, 2}).ground = Ground::breakable;
  lay_bomb(world, {3, 2}, 1);
  hold(world, 1);
  EXPECT_TRUE(world.is_burning({1, 2}));
  EXPECT_FALSE(world.is_burning({3, 1}) || world.is_burning({3, 0}));
  EXPECT_EQ(world.ground({4, 2}), Ground::floor);
  EXPECT_EQ(world.ground({5, 2}), Ground::breakable);
}

TEST(Game, AChainGoesOffWithinOneFrameWhateverTheOrderOfItsBombs) {
  World world = open_arena();
  lay_bomb(world, {6, 4}, 50);
  lay_bomb(world, {4, 4}, 50);
  lay_bomb(world, {2, 4}, 1);
  lay_bomb(world, {9, 4}, 50);
  hold(world, 1);
  EXPECT_EQ(world.tally.chain_reactions, 2U);
  ASSERT_EQ(world.bombs.size(), 1U);
  EXPECT_EQ(world.bombs[0].id, 4U);
}

TEST(Game, APowerUpIsTakenOnOverlapNotOnTouchAndTheLowerPlayerWinsATie) {
  World world = open_arena();
  stand(world.players[1], {2, 0});
  world.tile({1, 0}).power_up = PowerUp::speed;
  // Three steps leave 640 units, which is the two half-sizes exactly.
  hold(world, 3, {Direction::right}, {Direction::left});
  EXPECT_EQ(world.tile({1, 0}).power_up, PowerUp::speed);
  hold(world, 1);
  EXPECT_EQ(world.players[0].speed.raw(), 144);
  EXPECT_EQ(world.players[1].speed.raw(), 128);
}

TEST(Game, TheLastPlayerAliveWinsAndANewRoundFollows) {
  World world = open_arena();
  lay_bomb(world, {1, 0}, 1);
  hold(world, 60);
  EXPECT_EQ(world.phase, Phase::round_over);
  EXPECT_FALSE(world.players[0].alive);
  hold(world, 1);
  EXPECT_EQ(world.phase, Phase::playing);
  EXPECT_TRUE(world.players[0].alive);
  EXPECT_EQ(world.players[1].wins, 1U);
}

TEST(Game, EveryBitOfTheSeedShapesTheArena) {
  const auto arena = [](std::uint64_t seed) { return samestep::hash(new_match({seed}).tiles); };
  EXPECT_EQ(arena(0), arena(0));
  for (unsigned bit = 0; bit < 64; ++bit)
    EXPECT_NE(arena(std::uint64_t{1} << bit), arena(0)) << bit;
}

TEST(Game, TheGeneratorsStateAndDrawsAreGameState) {
  // 99 cells, less 20 pillars and three clear cells in each corner: 67 draws.
  const Random random = new_match({7}).random;
  const std::uint32_t state = 7U + 67U * 0x9E3779B9U;
  EXPECT_EQ(samestep::canonical_bytes(random),
            samestep::canonical_bytes(std::pair(state, std::uint64_t{67})));
}

}  // namespace
}  // namespace bomberman
