#include <gmock/gmock.h>

#include <samestep/runner.hpp>
#include <samestep/text.hpp>

#include "hunt/generator.hpp"
#include "hunt/shrink.hpp"
#include "support/cart.hpp"
#include "support/checkout.hpp"
#include "support/memory_files.hpp"

namespace samestep::testing {
namespace {

using ::testing::IsSupersetOf;
using tool::EditableScript;
using tool::Move;

struct Wide : Cart {
  using Cart::Cart;
  void step(const Frame& /*frame*/) {}

  static void declare_verbs(Verbs& verbs) {
    verbs("push").integer(-9, 1000).word({"up", "two words"});
    verbs("load").bytes(1, 3).f32(0, 1.5F).f64(-HUGE_VAL, 2).word();
    verbs("all").integer(INT64_MIN, INT64_MAX);
  }
};

constexpr Simulation wide = simulation_of<Wide>("wide", 1);

tool::DeclaredVerbs wide_verbs() { return {wide.verbs()->declared}; }

EditableScript script_from(const std::string& text) {
  return tool::editable_copy_of(*parse_script(text, "a"));
}

std::string output_of(std::vector<std::string> arguments, const std::string& input,
                      const Simulation& simulation) {
  MemoryFiles files;
  files.contents["in"] = input;
  arguments.insert(arguments.end(), {"--output", "out"});
  EXPECT_EQ(run(arguments, files, {simulation}), ExitCode::conforms) << files.told;
  return files.contents["out"];
}

TEST(HuntFormats, Verbs) {
  EXPECT_EQ(output_of({"verbs"}, {}, wide),
            documented_example("docs/reference/formats.md", "wide.verbs"));
}

TEST(HuntFormats, Batch) {
  const std::string scripts = documented_example("docs/reference/formats.md", "push.normal") +
                              "samestep-script 1\nframes 3\n1 0 push x\n";
  EXPECT_EQ(output_of({"batch", "--script", "in"}, scripts, cart),
            documented_example("docs/reference/formats.md", "push.batch"));
}

TEST(Generator, KeepsToWhatIsDeclaredAndFavoursItsEdges) {
  const tool::Generator generator(wide_verbs(), {}, 1, 50);
  std::string batch;
  std::multiset<std::string> words;
  std::size_t pushes = 0;
  for (std::uint64_t number = 1; number <= 3000; ++number) {
    const EditableScript input = generator.match(number);
    ASSERT_LE(input.frames, 50U);
    batch += input.text();
    for (const Move& move : input.moves) {
      if (move.verb == "push") ++pushes;
      for (const std::string& argument : move.arguments) words.insert(move.verb + " " + argument);
    }
  }
  const std::string lines = output_of({"batch", "--script", "in"}, batch, wide);
  EXPECT_EQ(std::ranges::count(lines, '\n'), 3001);
  EXPECT_THAT(lines, ::testing::Not(::testing::HasSubstr("damaged")));
  for (const char* word :
       {"push -8", "push 0", "push 255", "push 256", "push 999", "push two words", "load 1.5",
        "load 1e-45", "load 0xff", "all -9223372036854775808", "all 2147483648"}) {
    EXPECT_TRUE(words.contains(word)) << word;
  }
  // By chance alone it would be one in 1010.
  EXPECT_GT(words.count("push 1000") * 20, pushes);
}

TEST(Generator, AMatchDependsOnItsSeedAndNumberAlone) {
  const tool::Generator generator(wide_verbs(), {}, 1, 600);
  const std::string ninth = generator.match(9).text();
  EXPECT_NE(generator.match(8).text(), ninth);
  EXPECT_EQ(tool::Generator(wide_verbs(), {}, 1, 600).match(9).text(), ninth);
  EXPECT_NE(tool::Generator(wide_verbs(), {}, 2, 600).match(9).text(), ninth);
}

TEST(Generator, WithoutVerbsItSplicesScriptsAndKeepsTheirAssets) {
  const tool::Generator generator(
      {},
      {script_from("frames 9\nasset a = 00\n2 0 go left 5\ngoal x > 1"),
       script_from("players 2\nframes 9000\nasset a = 01\n3..8000 1 stop 0.5")},
      1, 100);
  std::size_t spliced = 0;
  std::set<std::string> words;
  for (std::uint64_t number = 1; number <= 3000; ++number) {
    const EditableScript input = generator.match(number);
    const Expected<Script> script = parse_script(input.text(), "a");
    ASSERT_TRUE(script) << script.error().message;
    EXPECT_TRUE(script->assets.size() == 1 && script->goals.empty() && script->frames <= 100);
    if (input.verbs().size() == 2) ++spliced;
    for (const Move& move : input.moves) {
      EXPECT_TRUE(move.verb == "stop" || move.arguments.at(0) == "left");
      words.insert(move.arguments.back());
    }
  }
  EXPECT_GT(spliced, 600U);
  EXPECT_THAT(words, IsSupersetOf({"0", "4", "6", "-5", "256", "0.5"}));
}

/// Calls `fails` with each command of each frame, in order.
template <class Fails>
std::string shrunk(const std::string& text, Fails fails_from_the_start) {
  const auto test = [&](const EditableScript& input) -> std::optional<std::uint32_t> {
    Fails fails = fails_from_the_start;
    for (std::uint32_t frame = 1; frame <= input.frames; ++frame) {
      for (const Move& move : input.moves) {
        if (move.first <= frame && frame <= move.last && fails(move, frame)) return frame;
      }
    }
    return std::nullopt;
  };
  const tool::Shrunk result = tool::shrink(script_from(text), wide_verbs(), test, 3000);
  EXPECT_TRUE(result.is_minimal);
  return result.input.text().substr(std::string("samestep-script 1\n").size());
}

TEST(Shrink, LeavesTheFewestFramesAndCommandsAndTheSmallestArguments) {
  const auto needs_a_wait = [armed = 0U](const Move& move, std::uint32_t frame) mutable {
    if (move.verb == "push" && std::stoi(move.arguments[0]) >= 300 && armed == 0) armed = frame;
    return move.verb == "all" && armed != 0 && frame >= armed + 4 &&
           std::stoll(move.arguments[0]) < -7;
  };
  EXPECT_EQ(shrunk("seed 99\nplayers 3\nframes 500\nset speed 4\n5 1 all 3\n20..90 2 push 870 "
                   "\"two words\"\n"
                   "40 0 push 5 up\n200..300 1 all -9000000000\n400 0 all 1",
                   needs_a_wait),
            "seed 0\nplayers 1\nframes 5\n1 0 push 300 up\n5 0 all -8\n");
}

TEST(Shrink, JoinsRepeatsAndKeepsAnIdThatTwoCommandsShare) {
  const auto needs_five = [count = 0](const Move& /*move*/, std::uint32_t /*frame*/) mutable {
    return ++count == 5;
  };
  EXPECT_EQ(shrunk("frames 99\n3 0 tap\n9 0 tap\n20 0 tap\n30 0 tap\n44 0 tap", needs_five),
            "seed 0\nplayers 1\nframes 5\n1..5 0 tap\n");
  const auto needs_its_id = [id = std::string()](const Move& move,
                                                 std::uint32_t /*frame*/) mutable {
    if (move.verb == "make") id = move.arguments[0];
    return move.verb == "kill" && move.arguments[0] == id;
  };
  EXPECT_EQ(shrunk("frames 9\n2 0 make 77\n6 0 kill 77", needs_its_id),
            "seed 0\nplayers 1\nframes 1\n1 0 make 0\n1 0 kill 0\n");
}

TEST(Shrink, SimplifiesBytesFloatsAndWords) {
  const auto needs_a_high_byte = [](const Move& move, std::uint32_t /*frame*/) {
    return move.arguments[0].find("ff") != std::string::npos && std::stod(move.arguments[1]) > 1.2;
  };
  EXPECT_EQ(shrunk("frames 9\n2 0 load 0x12ff34 1.2345678 -3.25 anything", needs_a_high_byte),
            "seed 0\nplayers 1\nframes 1\n1 0 load 0xff 1.23 0 a\n");
}

TEST(Shrink, SaysIfItRanOutOfAttempts) {
  const tool::Shrunk result = tool::shrink(
      script_from("frames 9\n2 0 a\n3 0 b"), {},
      [](const EditableScript& input) { return input.frames; }, 2);
  EXPECT_FALSE(result.is_minimal);
}

}  // namespace
}  // namespace samestep::testing
