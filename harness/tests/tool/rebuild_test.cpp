#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "explain/causes/rewriters.hpp"
#include "explain/causes/unfuse.hpp"
#include "explain/rebuild/bisection.hpp"
#include "explain/rebuild/toolchain.hpp"

namespace samestep::tool {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

SourceText users_part_of(std::string_view text) {
  return {text,
          [](const std::string& /*file*/, bool is_system_header) { return !is_system_header; }};
}

const IsChosen every_line = [](const Place& /*place*/) { return true; };

std::string after(Rewriter rewriter, const std::string& code) {
  const std::string marker = "# 1 \"a.cpp\"\n";
  const std::string text = marker + code;
  const SourceText tokens = users_part_of(text);
  return tokens.with(rewriter(tokens, Unit::Language::cpp, every_line).edits).substr(marker.size());
}

TEST(Bisection, FindsExactlyThoseThatAreNeeded) {
  EXPECT_TRUE(rc::check([] {
    const int count = *rc::gen::inRange(1, 60);
    const auto faulty = *rc::gen::nonEmpty(rc::gen::map(
        rc::gen::container<std::vector<int>>(rc::gen::inRange(0, count)),
        [](const std::vector<int>& some) { return std::set<int>(some.begin(), some.end()); }));
    std::vector<int> all(static_cast<std::size_t>(count));
    std::iota(all.begin(), all.end(), 0);
    std::vector<int> needed;
    RC_ASSERT(find_needed(all, needed, all.size(), [&](const std::vector<int>& some) {
      return std::ranges::includes(std::set<int>(some.begin(), some.end()), faulty);
    }));
    RC_ASSERT(std::set<int>(needed.begin(), needed.end()) == faulty);
  }));
}

TEST(Bisection, SaysWhenItStopsShort) {
  std::vector<int> needed;
  EXPECT_FALSE(find_needed(std::vector{1, 2, 3}, needed, 2,
                           [](const std::vector<int>& some) { return some.size() == 3; }));
  EXPECT_THAT(needed, ElementsAre(3, 2));
}

TEST(SourceText, KnowsEachTokensLineAndLeavesOutTheSystems) {
  const std::string text =
      "# 1 \"/usr/include/a.h\" 1 3\nlong hidden;\n"
      "# 7 \"caf\\303\\251 \\\"1\\\".cpp\" 2\nR\"x(a\n)\" long)x\" 1'000 '\"'\n#pragma once\n"
      "# 20 \"caf\\303\\251 \\\"1\\\".cpp\" 3 4\n\n  last";
  const SourceText tokens = users_part_of(text);
  ASSERT_EQ(tokens.size(), 4U);
  EXPECT_EQ(tokens[1], "1'000");
  EXPECT_EQ(tokens.place_of(1), (Place{"caf\u00e9 \"1\".cpp", 8}));
  EXPECT_EQ(tokens.place_of(3).line, 21U);
}

TEST(Rewriters, WidenOnlyWhatIsALong) {
  EXPECT_EQ(after(widen_long,
                  R"(unsigned long a = 1UL + 2LL + 3.0L; long long b; long double c; "long")"),
            R"(unsigned long long a = 1ULL + 2LL + 3.0L; long long b; long double c; "long")");
  EXPECT_EQ(after(widen_size_t, "std::\nsize_t n;"), "__typeof__(0ULL)\n n;");
}

TEST(Rewriters, OrderOnlyCallsWithTwoArgumentsThatMayHaveEffects) {
  const std::string text =
      "# 1 \"a.cpp\"\n"
      "f(a(), b());\n"
      "f(a(), b);\n"
      "if (a(), b()) {}\n"
      "f(static_cast<int>(a), float(b));\n"
      "f(make<int, int>(a));\n"
      "v.at<2>(i++, make<int, int>(a));\n"
      "f([] { return a(); }, b());\n";
  const Rewritten rewritten =
      arguments_left_to_right(users_part_of(text), Unit::Language::cpp, every_line);
  EXPECT_THAT(rewritten.places, ElementsAre(Place{"a.cpp", 1}, Place{"a.cpp", 6}));
}

TEST(Rewriters, TellABitFieldFromOtherColons) {
  const std::string text = "# 1 \"a.cpp\"\nunsigned a : 3;\nx = a ? b : 3;\ncase b : 3;\n";
  EXPECT_THAT(bit_fields_in(users_part_of(text), Unit::Language::cpp),
              ElementsAre(Place{"a.cpp", 1}));
}

TEST(Unfuse, PartsOnlyTheChosenInstructionWithARegisterThatItDoesNotUse) {
  const std::string assembly =
      "\t.loc 1 5 9\n\tfmadd\ts0, s1, s2, s3\n\t.loc 2 6 1\n\tfmsub\td8, d9, d1, d8\n\tfmul\ts0, "
      "s0, s0\n";
  EXPECT_THAT(find_fused(assembly, "aarch64"), ElementsAre("5:9", "6:1"));
  EXPECT_THAT(unfuse(assembly, "aarch64", {1}, "at_"),
              HasSubstr("\tfmadd\ts0, s1, s2, s3\n\t.loc 2 6 1\nat_1:\nstr q10, [sp, #-16]!\n"
                        "fmul d10, d9, d1\nfsub d8, d8, d10\nldr q10, [sp], #16\n\tfmul"));
}

TEST(Units, LeaveOutWhatCMakeAddsForModules) {
  const TemporaryFolder folder;
  write_text(folder.path() / "compile_commands.json", R"([
    {"directory": "/b", "file": "/a.cpp", "command": "g++ -O2 -MD -fmodules-ts -fmodule-mapper=a.o.modmap -MD -fdeps-format=p1689r5 -x c++ -o a.o -c /a.cpp"},
    {"directory": "/b", "file": "/a.c", "command": "clang++ -x c++ @a.o.modmap -o a.o -c /a.c"}])");
  const std::vector<Unit> units = read_units(folder.path());
  EXPECT_EQ(units.at(0).command, (Words{"g++", "-O2"}));
  EXPECT_EQ(units.at(1).command, (Words{"clang++", "-x", "c++"}));
}

TEST(Toolchain, ShortensAFunctionsName) {
  EXPECT_EQ(short_function_name("after_drag"), "after_drag");
  EXPECT_EQ(short_function_name("void (anonymous namespace)::Kite<false, std::pair<int, int> "
                                ">::step<int>(Frame const&) const"),
            "Kite::step");
  EXPECT_EQ(short_function_name("Vec::operator+=(Vec const&)"), "Vec::operator+=");
  EXPECT_EQ(short_function_name("operator<(Vec, Vec)"), "operator<");
}

}  // namespace
}  // namespace samestep::tool
