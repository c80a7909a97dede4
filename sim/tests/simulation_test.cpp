#include "bomberman/simulation.hpp"

#include <gmock/gmock.h>

#include <samestep/runner.hpp>
#include <samestep/script.hpp>

#include "support/checkout.hpp"
#include "support/memory_files.hpp"

namespace bomberman {
namespace {

using samestep::testing::checkout;

template <class T>
samestep::Status check_golden(const std::string& script) {
  samestep::Files& files = samestep::standard_files();
  const std::string folder = checkout() / "golden/bomberman";
  return check_script(samestep::simulation_of<T>("bomberman", rules::version), files,
                      {folder, script}, samestep::SuiteLock::read(files, folder))
      .status;
}

/// Draws as many pictures between two logic frames as a screen of that rate would.
template <std::uint32_t Hertz>
struct OnAScreen : Simulation {
  using Simulation::Simulation;
  static inline std::uint32_t pictures = 0;

  void step(const samestep::Frame& frame) {
    Simulation::step(frame);
    for (; pictures * 30 < frame.number * Hertz; ++pictures) {
      present({static_cast<float>(pictures * 30 % Hertz) / Hertz, 0});
    }
  }
};

TEST(Presentation, ThirtySixtyAnd144HertzGiveTheGoldenHashes) {
  EXPECT_EQ(check_golden<OnAScreen<30>>("four-players"), samestep::Status::pass);
  EXPECT_EQ(check_golden<OnAScreen<60>>("four-players"), samestep::Status::pass);
  EXPECT_EQ(check_golden<OnAScreen<144>>("four-players"), samestep::Status::pass);
  // The script lasts 100 seconds.
  EXPECT_EQ(OnAScreen<144>::pictures, 14400U);
}

TEST(Presentation, InterpolatesBetweenTwoLogicFrames) {
  samestep::Setup setup;
  setup.players = 2;
  Simulation simulation(setup);
  const std::vector<std::string_view> right{"right"};
  const std::vector<samestep::Command> commands{{0, "move", right}, {0, "bomb", {}}};
  simulation.step({1, commands});

  simulation.present({0.25F, 0});
  ASSERT_EQ(simulation.picture().size(), 3U);
  EXPECT_EQ(simulation.picture()[0].x, (512.0F + 32) / 1024);
  EXPECT_EQ(simulation.picture()[1].x, 10.5F);
  EXPECT_EQ(simulation.picture()[2].x, 0.5F);
}

/// Before every step, moves into a new object through a snapshot.
struct AlwaysRejoining : Simulation {
  explicit AlwaysRejoining(const samestep::Setup& given) : Simulation(given), setup(given) {}

  void step(const samestep::Frame& frame) {
    Simulation& self = *this;
    const samestep::Bytes snapshot = samestep::save_snapshot(self, {}, frame.number - 1);
    self = Simulation(setup);
    EXPECT_TRUE(samestep::restore_snapshot(self, {}, snapshot));
    self.step(frame);
  }

  samestep::Setup setup;
};

TEST(Snapshot, HoldsAllThatAWholeMatchNeeds) {
  EXPECT_EQ(check_golden<AlwaysRejoining>("four-players"), samestep::Status::pass);
}

TEST(Scripts, AnIllegalSetupIsRefusedAtItsLine) {
  const auto complaint = [](const std::string& text) {
    samestep::testing::MemoryFiles files;
    files.contents["g/a.script"] = text;
    return check_script(samestep::simulation_of<Simulation>("bomberman", 1), files, {"g", "a"},
                        samestep::SuiteLock())
        .reason;
  };
  EXPECT_THAT(complaint("frames 1\nplayers 5\n1 4 bomb"),
              ::testing::StartsWith("g/a.script:2: players must be from 2 to 4."));
  EXPECT_THAT(complaint("frames 1\nplayers 2\nset speed 4294967424"),
              ::testing::StartsWith("g/a.script:3: `4294967424` is out of range: use 16 to 512."));
  EXPECT_THAT(complaint("frames 1\nplayers 2\nset height 8"),
              ::testing::StartsWith("g/a.script:3: width and height must be odd"));
}

TEST(Scripts, EachStatesWhatItWasWrittenFor) {
  samestep::Files& files = samestep::standard_files();
  const std::string folder = checkout() / "golden/bomberman";
  const samestep::SuiteLock lock = *samestep::SuiteLock::read(files, folder);
  EXPECT_GE(lock.entries().size(), 8U);
  for (const samestep::LockEntry& entry : lock.entries()) {
    const samestep::ScriptLocation location{folder, entry.script};
    EXPECT_FALSE(samestep::read_script(files, location.script_path())->goals.empty())
        << entry.script;
  }
}

}  // namespace
}  // namespace bomberman
