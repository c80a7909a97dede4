#include <gmock/gmock.h>

#include <samestep/play.hpp>
#include <samestep/text.hpp>

#include "support/cart.hpp"

namespace samestep::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

struct Recording final : RunListener {
  bool begin(const RunHeader& /*header*/) override { return true; }
  bool frame(std::uint32_t /*number*/, std::uint64_t hash) override {
    hashes.push_back(hash);
    return true;
  }
  void stop(std::uint32_t frame, const Error& error) override {
    stops += concat({decimal(frame), " ", status_name(error.status), " ", error.message});
  }

  std::vector<std::uint64_t> hashes;
  std::string stops;
};

template <class T = Cart>
Recording played(const std::string& text) {
  Recording recording;
  play(simulation_of<T>("test", 1), *parse_script(text, "a.script"), recording);
  return recording;
}

/// Neither copyable nor movable, and with no state of its own.
struct Witness {
  static inline std::vector<std::string> heard;

  explicit Witness(const samestep::Setup& setup) {
    heard = {concat({decimal(setup.seed), " ", signed_decimal(setup.players), " ",
                     setup.text("title", "untitled")})};
  }
  Witness(const Witness&) = delete;

  void step(const Frame& frame) {
    std::string& line = heard.emplace_back(decimal(frame.number));
    for (const Command& command : frame.commands) {
      line += concat({" ", signed_decimal(command.player), ":", command.verb});
    }
  }

  template <class V>
  void describe(V& /*v*/) {}
};

TEST(Play, AStepGetsItsFramesCommandsInFileOrder) {
  played<Witness>(
      "seed 18446744073709551615\nplayers 2\nframes 5\nset title \"a b\"\n"
      "3 1 late\n2..3 0 held\n5 0 last\n3 0 Later\n");
  EXPECT_THAT(Witness::heard, ElementsAre("18446744073709551615 2 a b", "1", "2 0:held",
                                          "3 1:late 0:held 0:Later", "4", "5 0:last"));
}

TEST(Play, FrameZeroIsTheStateAfterConstructionAndALiveGameHashesTheSame) {
  samestep::Setup setup;
  setup.seed = 5;
  Cart live(setup);
  const std::uint64_t before = hash(live);
  const std::vector<std::string_view> arguments{"2"};
  const std::vector<Command> commands{{0, "push", arguments}};
  live.step({1, commands});
  EXPECT_EQ(live.x, 7);
  EXPECT_THAT(played("seed 5\nframes 1\n1 0 push 2").hashes, ElementsAre(before, hash(live)));
}

TEST(Play, ARefusedArgumentPointsAtItsWord) {
  const Recording recording = played("frames 5\n3 0 push far");
  EXPECT_EQ(recording.stops,
            "3 damaged a.script:2: `far` is not a whole number. Write digits alone, such as 1500.\n"
            "  3 0 push far\n           ^~~");
  EXPECT_EQ(recording.hashes.size(), 3U);
  EXPECT_EQ(played("frames 5\n3 0 push").stops,
            "3 damaged a.script:2: `push` needs at least 1 argument.\n  3 0 push\n           ^");
}

TEST(Play, ASettingMustBeReadAndWellFormed) {
  EXPECT_THAT(
      played("frames 1\nset sped 2").stops,
      HasSubstr("damaged a.script:2: the simulation never reads `sped`. Did you mean `speed`?"));
  EXPECT_THAT(played("frames 1\nset speed fast").stops,
              HasSubstr("0 damaged a.script:2: `fast` is not a whole number"));
}

TEST(Play, ABrokenInvariantStopsTheRunAfterItsFramesHash) {
  const Recording recording = played("frames 9\n1..9 0 push 400");
  EXPECT_EQ(recording.stops, "3 invariant-failed broken invariant: the cart is on the track");
  EXPECT_EQ(recording.hashes.size(), 4U);
}

TEST(Play, EachComparisonOfAGoalHoldsExactlyWhenItShould) {
  const std::vector<std::pair<std::string, std::string>> truth_for_4_5_6{
      {"==", "-+-"}, {"!=", "+-+"}, {"<", "--+"}, {"<=", "-++"}, {">", "+--"}, {">=", "++-"}};
  for (const auto& [comparison, expected] : truth_for_4_5_6) {
    std::string actual;
    for (const char* value : {" 4", " 5", " 6"}) {
      const std::string stops =
          played(concat({"seed 5\nframes 1\ngoal x ", comparison, value})).stops;
      if (stops.empty()) actual += '+';
      if (stops.starts_with("1 goal-not-reached a.script:3: `x` is 5 after")) actual += '-';
    }
    EXPECT_EQ(actual, expected) << comparison;
  }
}

TEST(Play, AGoalThatNothingReportsIsAMistake) {
  EXPECT_THAT(played<Witness>("frames 1\ngoal x == 0").stops,
              HasSubstr("damaged a.script:2: the simulation's report_goals gives no figure `x`"));
}

struct Declaring : Witness {
  using Witness::Witness;

  static void declare_verbs(Verbs& verbs) {
    verbs("move").word({"up", "down"}).integer(-1, 1);
    verbs("aim").f32(-0.5F, 0.1F).f64(0, 1);
    verbs("send").bytes(1, 2);
  }
};

TEST(Play, DeclaredVerbsAreCheckedBeforeTheFirstFrame) {
  const auto complaint = [](const std::string& command) {
    return played<Declaring>("frames 9\n9 0 " + command).stops;
  };
  for (const char* valid : {"move up -1", "aim 0.1 -0", "aim -0.5 1", "send 00ff"}) {
    EXPECT_EQ(complaint(valid), "");
  }
  EXPECT_THAT(complaint("Move up 0"), HasSubstr("0 damaged a.script:2: the simulation declares no "
                                                "verb `Move`. Did you mean `move`?"));
  EXPECT_THAT(complaint("move up"), HasSubstr("`move` takes 2 arguments, not 1"));
  EXPECT_THAT(complaint("move left 0"), HasSubstr("Choose from: up, down."));
  EXPECT_THAT(complaint("move up 2"), HasSubstr("`2` is out of range: use -1 to 1"));
  EXPECT_THAT(complaint("aim -0.51 0"), HasSubstr("`-0.51` is outside the range"));
  EXPECT_THAT(complaint("aim 0 nan"), HasSubstr("`nan` is outside the range"));
  EXPECT_THAT(complaint("send 000000"), HasSubstr("use 1 to 2 bytes"));
}

struct Counter {
  std::size_t count = 254;

  explicit Counter(const samestep::Setup& setup) { static_cast<void>(setup.integer("needed")); }
  void step(const Frame& /*frame*/) { ++count; }

  template <class V>
  void describe(V& v) {
    v("count", as<std::uint8_t>(count));
  }
};

TEST(Play, AValueThatOutgrowsItsWidthIsNamedOnItsFrame) {
  EXPECT_EQ(played<Counter>("frames 5\nset needed 1").stops,
            "2 invariant-failed count does not fit the width that it is stored at.");
}

TEST(Play, ARequiredSettingIsAskedFor) {
  EXPECT_THAT(played<Counter>("frames 5").stops, HasSubstr("Add a line `set needed <value>`"));
}

}  // namespace
}  // namespace samestep::testing
