#include <gmock/gmock.h>

#include "matrix/builds/type_clash.hpp"
#include "matrix/builds/units.hpp"
#include "suite/portable_names.hpp"
#include "util/words.hpp"

namespace samestep::tool {
namespace {

using ::testing::ElementsAre;

// The expected words are what `sh -c 'printf "[%s]" ...'` prints.
TEST(BuildCommand, IsSplitAsAPosixShellSplitsIt) {
  EXPECT_THAT(
      split_build_command(R"(cc -DSEP="\"a\\tb\"" -DP=\$x "\$y\n" 'a\\ b' "" c\ d)", Shell::posix),
      ElementsAre("cc", R"(-DSEP="a\tb")", "-DP=$x", R"($y\n)", R"(a\\ b)", "", "c d"));
}

// The cases are the table in Microsoft's "Parsing C command-line arguments".
TEST(BuildCommand, IsSplitAsAWindowsProgramSplitsIt) {
  const auto split = [](const char* line) { return split_build_command(line, Shell::windows); };
  EXPECT_THAT(split(R"("a b c" d e)"), ElementsAre("a b c", "d", "e"));
  EXPECT_THAT(split(R"("ab\"c" "\\" d)"), ElementsAre("ab\"c", "\\", "d"));
  EXPECT_THAT(split(R"(a\\\b d"e f"g h)"), ElementsAre(R"(a\\\b)", "de fg", "h"));
  EXPECT_THAT(split(R"(a\\\"b c d)"), ElementsAre(R"(a\"b)", "c", "d"));
  EXPECT_THAT(split(R"(a\\\\"b c" d e)"), ElementsAre(R"(a\\b c)", "d", "e"));
}

TEST(BuildCommand, MayBeAListOfArguments) {
  const TemporaryFolder folder;
  write_text(
      folder.path() / "compile_commands.json",
      R"([{"directory": "/b", "file": "/s/a.c", "arguments": ["cc", "-DA=\\ b", "-o", "a.o"]}])");
  const std::vector<Unit> units = read_units(folder.path());
  ASSERT_EQ(units.size(), 1U);
  EXPECT_THAT(units[0].command, ElementsAre("cc", "-DA=\\ b"));
  EXPECT_EQ(units[0].object, "/b/a.o");
}

TEST(TypeClash, OnlyTypesThatAnotherFileCouldSeeAreCompared) {
  const auto types = types_defined_in(R"cpp(
    struct Ball {
      int x;
    };  // struct InAComment {};
    struct Declared;
    namespace game::rules {
    class Board final : Ball {
      struct Inner {};
    };
    }  // namespace game::rules
    namespace {
    struct Hidden {};
    }  // namespace
    void step() {
      struct Local {};
      const char* text = "} struct InAString {";
    }
    const char* raw = R"x(")
      struct InARawString {};)x";
#if A
    struct Conditional {};
#endif)cpp");
  EXPECT_THAT(types, ElementsAre(::testing::Key("Ball"), ::testing::Key("game::rules::Board")));
  EXPECT_EQ(types.at("Ball"), types_defined_in("struct Ball{ /* wide */ int\nx;};").at("Ball"));
  EXPECT_NE(types.at("Ball"), types_defined_in("struct Ball { long x; };").at("Ball"));
}

TEST(ScriptNames, MustSuitEveryFileSystem) {
  EXPECT_THAT(
      unportable_names({"A/x", "a/y", "com1", "com10", "console", "dot./z", "why?"}),
      ElementsAre(
          ::testing::Pair(
              "A/x", "`A` differs only in case from `a`, so Windows and macOS take them for one"),
          ::testing::Pair(
              "a/y", "`a` differs only in case from `A`, so Windows and macOS take them for one"),
          ::testing::Pair("com1", "Windows reserves the name `com1`"),
          ::testing::Pair("dot./z",
                          "Windows cannot hold a folder whose name ends in a dot or a space"),
          ::testing::Pair("why?", "Windows cannot hold a name with `?`")));
}

}  // namespace
}  // namespace samestep::tool
