#include <gmock/gmock.h>

#include <samestep/script.hpp>
#include <set>

namespace samestep {
namespace {

using ::testing::HasSubstr;

std::string normal(const std::string& text) {
  const Expected<Script> script = parse_script(text, "a.script");
  return script ? normal_form(*script) : script.error().message;
}

std::string complaint(const std::string& text) {
  const Expected<Script> script = parse_script(text, "a.script");
  EXPECT_TRUE(!script && script.error().status == Status::damaged) << text;
  return script.error().message;
}

std::string utf16(const std::u16string& text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit & 0xFF);
    bytes += static_cast<char>(big_endian ? unit & 0xFF : unit >> 8);
  }
  return bytes;
}

TEST(Script, OnlyFramesIsRequired) {
  EXPECT_EQ(normal("frames 1"), "samestep-script 1\nseed 0\nplayers 1\nframes 1\n");
}

TEST(Script, HoweverItIsSavedItMeansTheSame) {
  const std::string clean = "samestep-script 1\nseed 16\nplayers 1\nframes 9\n2..3 0 say hi\n";
  const std::u16string wide = u"seed 16\r\nframes 9 # \u5e27\U0001F600\r\n2..3 0 say hi\r\n";
  for (const std::string& text : std::vector<std::string>{
           clean, "\xEF\xBB\xBFseed 16\r\nframes 9\r\n2..3 0 say hi",
           "seed 16\rframes 9\r2..3 0 say hi\r\x1A",
           "\n\n  SEED\t0x10\nFrames 009\n2..3\t0 say hi#x",
           "seed\u00a016\nframes\u30009\n2..3\xA0"
           "0 say \"hi\" \uff03 x",
           "# caf\xE9 \xD6\xD0\xCE\xC4 \"\n3 0 say hi\n2 0 say \"h\\x69\"\nframes 9\nseed 16",
           utf16(u"\uFEFF" + wide, false), utf16(u"\uFEFF" + wide, true), utf16(wide, false),
           utf16(wide, true)}) {
    EXPECT_EQ(normal(text), clean);
  }
}

TEST(Script, TheOrderWithinAFrameMatters) {
  EXPECT_THAT(normal("frames 9\n5 0 b\n1..9 0 a\n5 0 c"),
              ::testing::EndsWith("frames 9\n1..4 0 a\n5..5 0 b\n5..5 0 a\n5..5 0 c\n6..9 0 a\n"));
}

TEST(Script, EveryChangeOfMeaningChangesTheDigest) {
  const std::vector<std::string> lines{"",           "seed 1",       "players 2",   "set a 1",
                                       "set a 01",   "goal a > 1",   "goal a >= 1", "1 0 a",
                                       "2 0 a",      "1 0 A",        "1 0 a b c",   "1 0 a \"b c\"",
                                       "1 0 a \"\"", "1 0 a\n1 0 a", "1..2 0 a"};
  std::set<std::uint64_t> digests;
  for (const std::string& line : lines) {
    digests.insert(script_digest(*parse_script("frames 5\n" + line, "")));
  }
  EXPECT_EQ(digests.size(), lines.size());
}

TEST(Script, TheNormalFormIsItselfAScript) {
  const std::string once = normal("frames 2\nset \"a b\" \u4e2d\n1 0 say \"#\\\"\\\\\" \"\"");
  EXPECT_THAT(once, HasSubstr(R"(set "a b" "\xe4\xb8\xad")"));
  EXPECT_THAT(once, HasSubstr(R"(1..1 0 say "#\"\\" "")"));
  EXPECT_EQ(normal(once), once);
}

TEST(Script, ARangeIsNeverExpanded) {
  const std::string text = "frames 100000000\n1..100000000 0 wait\n";
  EXPECT_EQ(parse_script(text, "")->commands.size(), 1U);
  EXPECT_THAT(normal(text), ::testing::EndsWith(text));
}

TEST(Script, AMistakeGetsItsLineACaretAndAdvice) {
  EXPECT_EQ(complaint("seed 1\n\tfarmes 30 # length\n"),
            "a.script:2: unknown keyword `farmes`; a command begins with its frame. Did you mean "
            "`frames`?\n   farmes 30 # length\n   ^~~~~~");
  EXPECT_EQ(complaint("frames 5\nset \u901f\u5ea6 1 2"),
            "a.script:2: the line has a word too many. Write it like `set speed 100` or `set title "
            "\"two words\"`.\n  set \u901f\u5ea6 1 2\n             ^");
}

TEST(Script, EachMistakeHasItsOwnMessage) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "does not say how long it is"},
      {"frames 0", "`0` is out of range: use 1 to 100000000"},
      {"frames 100000001", "`100000001` is out of range"},
      {"frames", "the line is incomplete"},
      {"frames 5\nFRAMES 6", ":2: `frames` is given twice"},
      {"frames 5\nseed -1", "`-1` is out of range: use 0 to 18446744073709551615"},
      {"frames 5\nseed 18446744073709551616", "is out of range"},
      {"frames 5\nset a 1\nset a 2", ":3: `a` is set twice"},
      {"frames 5\n0 0 a", "frame 0 is the state before any step"},
      {"2..6 0 a\nframes 5", ":1: frame 6 is past the script's last, 5"},
      {"frames 5\n3..2 0 a", "the range runs backwards"},
      {"frames 5\n1-3 0 a", "`1-3` is not a frame or a range"},
      {"frames 5\n4294967297 0 a", "`4294967297` is not a frame"},
      {"frames 5\n1 1 a", "there is no player 1 in a match of 1"},
      {"frames 5\n1 move up", "the player comes after the frame"},
      {"frames 5\n1 0", "the line is incomplete"},
      {"frames 5\n1 0 say \"hi", "a quoted word ends at its closing quote"},
      {"frames 5\n1 0 caf\xE9", "this is not UTF-8 text"},
      {"frames 5\ngoal a = 1", "`=` is not a comparison"},
      {"samestep-script 2\nframes 5", "needs a newer samestep"},
      {"frames 5\nsamestep-script 1", "can only come first"},
      {"frames 5\n<<<<<<< HEAD", "merge markers"},
  };
  for (const auto& [text, message] : cases) EXPECT_THAT(complaint(text), HasSubstr(message));
}

TEST(Script, AMessageNeverHoldsAControlCharacter) {
  EXPECT_THAT(complaint("\x1b[2J"), HasSubstr("\n  \\x1b[2J\n"));
}

}  // namespace
}  // namespace samestep
