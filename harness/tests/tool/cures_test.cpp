// The edits that `explain --patch` tries, with no compiler.
#include "explain/patch/cures.hpp"

#include <gmock/gmock.h>

#include "explain/patch/patch_state.hpp"
#include "explain/patch/patch_verdict.hpp"

namespace samestep::tool {
namespace {

/// The file after each cure. The cause is on the lines that are marked with `//!`.
Words cured(CauseKind kind, const std::string& text, const char* name = "/game.cpp",
            const Words& fields = {}) {
  Fault fault{make_cause(kind, ""), fields, "runner", {}};
  std::uint32_t number = 0;
  for (std::string_view rest = text; !rest.empty();) {
    ++number;
    if (take_until(rest, '\n').find("//!") != std::string_view::npos)
      fault.cause.locations.push_back({name, number});
  }
  SourceFiles files;
  files[name] = std::make_unique<SourceFile>(
      text, fs::path(name).extension() == ".c" ? Unit::Language::c : Unit::Language::cpp);
  Words texts;
  for (const Cure& cure : cures_for(fault, files)) {
    if (!cure.files.empty()) texts.push_back(PatchState().with({cure}, files).sources.at(name));
  }
  return texts;
}

/// One statement after the first cure, less any new `#include`; or "none".
std::string cured_line(CauseKind kind, const std::string& statement,
                       const char* name = "/game.cpp") {
  const Words texts = cured(kind, "void f() {\n" + statement + "//!\n}\n", name);
  if (texts.empty()) return "none";
  const std::size_t start = texts.front().find("{\n") + 2;
  return texts.front().substr(start, texts.front().find("//!") - start);
}

TEST(Cures, AStandInGoesOnTheLineAndThenEverywhere) {
  EXPECT_THAT(cured(CauseKind::sort_order,
                    "#include <x>\n// std::sort(a)\nint a = std::sort(b); //!\nint c = "
                    "::std::sort(d, \"sort(\");\nint e = list.sort(), g = my::sort(h);\n"),
              ::testing::ElementsAre(
                  "#include <x>\n#include <samestep/portable.hpp>\n// std::sort(a)\nint a = "
                  "samestep::portable::sort(b); //!\nint c = ::std::sort(d, \"sort(\");\nint e = "
                  "list.sort(), g = my::sort(h);\n",
                  "#include <x>\n#include <samestep/portable.hpp>\n// std::sort(a)\nint a = "
                  "samestep::portable::sort(b); //!\nint c = samestep::portable::sort(d, "
                  "\"sort(\");\nint e = list.sort(), g = my::sort(h);\n"));
  EXPECT_EQ(cured_line(CauseKind::sort_order, "std::ranges::sort(units, {}, &Unit::speed);"),
            "std::ranges::stable_sort(units, {}, &Unit::speed);");
  EXPECT_EQ(cured_line(CauseKind::sort_order, "qsort(a, n, 4, by);", "/game.c"),
            "samestep_qsort(a, n, 4, by);");
  EXPECT_EQ(
      cured_line(CauseKind::std_random, "std::default_random_engine e; shuffle(a.begin(), b, e);"),
      "std::minstd_rand0 e; samestep::portable::shuffle(a.begin(), b, e);");
  EXPECT_EQ(cured_line(CauseKind::std_random, "shuffle(deck, e);"), "none");
}

TEST(Cures, ADeclarationIsFoundFromItsUse) {
  EXPECT_EQ(cured(CauseKind::std_random,
                  "std::normal_distribution<> wind, rain;\nstd::normal_distribution<> hail;\nvoid "
                  "f() { x = rain(e); } //!\n")
                .at(0),
            "#include <samestep/portable.hpp>\nsamestep::portable::normal_distribution<> wind, "
            "rain;\nstd::normal_distribution<> hail;\nvoid f() { x = rain(e); } //!\n");
  EXPECT_EQ(cured(CauseKind::char_signedness,
                  "typedef char step;\nchar other;\nconst char* name;\nchar word[] = \"a\";\nvoid "
                  "f(step dx) {\nx += dx + name[0] + word[0]; //!\n}")
                .at(0),
            "typedef signed char step;\nchar other;\nconst char* name;\nchar word[] = \"a\";\nvoid "
            "f(step dx) {\nx += dx + name[0] + word[0]; //!\n}");
}

TEST(Cures, AnIncludeGoesInsideTheGuardAndOutsideAnyOtherCondition) {
  const auto with_include = [](const std::string& text) {
    return SourceFile(text, Unit::Language::c).changed({{}, {"<new>"}});
  };
  EXPECT_EQ(
      with_include(
          "#ifndef G\n#define G\n#include <a>\n#if W\n#include <b>\n#endif\nint x;\n#endif\n"),
      "#ifndef G\n#define G\n#include <a>\n#include <new>\n#if W\n#include <b>\n#endif\nint "
      "x;\n#endif\n");
  EXPECT_EQ(with_include("#pragma once\r\n#ifdef __cplusplus\r\nextern \"C\" {\r\n#endif\r\n"),
            "#pragma once\r\n#include <new>\r\n#ifdef __cplusplus\r\nextern \"C\" {\r\n#endif\r\n");
  EXPECT_EQ(with_include("\xEF\xBB\xBF/* # caf\xE9's */ int x;"),
            "\xEF\xBB\xBF#include <new>\n/* # caf\xE9's */ int x;");
  EXPECT_EQ(with_include("#include <new>\nint x;"), "#include <new>\nint x;");
}

TEST(Cures, AWidthIsFixed) {
  EXPECT_EQ(
      cured_line(CauseKind::type_width, R"(long a; long double b; scanf("%5ld %Lf", &a, &b);)"),
      "none");
  EXPECT_EQ(cured_line(CauseKind::type_width,
                       "long unsigned int a = 1UL << b; long long c; long d; long double e;"),
            "std::uint64_t a = 1ULL << b; long long c; std::int64_t d; long double e;");
  EXPECT_EQ(cured_line(CauseKind::type_width, "size_t a = (ptrdiff_t)b;", "/game.c"),
            "uint64_t a = (int64_t)b;");
}

TEST(Cures, AConversionSaturates) {
  const auto line = [](const char* statement, const char* name = "/game.cpp") {
    return cured_line(CauseKind::float_to_int, statement, name);
  };
  EXPECT_EQ(line("a = (int)-unit->speed[2] * 3 + int(b) + (float)c;"),
            "a = samestep::portable::saturate<int>(-unit->speed[2]) * 3 + "
            "samestep::portable::saturate<int>(b) + (float)c;");
  EXPECT_EQ(line("a = static_cast<std::uint16_t>(b);"),
            "a = static_cast<std::uint16_t>(samestep::portable::saturate<std::int64_t>(b));");
  EXPECT_EQ(line("a = (s32)(b * c) / sizeof(int);", "/game.c"),
            "a = SAMESTEP_SATURATE(s32, b * c) / sizeof(int);");
  EXPECT_EQ(line("const int a = b * 2;"),
            "const int a = samestep::portable::saturate<int>(b * 2);");
  EXPECT_EQ(line("unit.x = b;", "/game.c"), "unit.x = SAMESTEP_SATURATE(__typeof__(unit.x), b);");
}

TEST(Cures, CallsAreSequenced) {
  const auto line = [](const char* statement, const char* name = "/game.cpp") {
    return cured_line(CauseKind::evaluation_order, statement, name);
  };
  EXPECT_EQ(
      line("  put(draw(), 1, mix(draw(), i++));"),
      "  const auto draw_1 = draw();\n  const auto draw_2 = draw();\n  const auto value_1 = i++;\n"
      "  const auto mix_1 = mix(draw_2, value_1);\n  put(draw_1, 1, mix_1);");
  EXPECT_EQ(line("if (a) x = b() - c();", "/game.c"),
            "if (a) { __typeof__(b()) b_1 = b(); __typeof__(c()) c_1 = c(); x = b_1 - c_1; }");
  EXPECT_EQ(line("if (b() < c()) go();"),
            "const auto b_1 = b();\nconst auto c_1 = c();\nif (b_1 < c_1) go();");
}

TEST(Cures, ACallThatMayNotRunOnceIsLeftWhereItIs) {
  for (const char* statement :
       {"x = a ? f(b(), c()) : 0;", "a && f(b(), c());", "while (f(b(), c())) go();",
        "for (int i = 0; f(b(), c()); ++i) go();", "for (int i = 0; i < 3; f(b(), c())) go();",
        "if (a) go(); else if (f(b(), c())) go();", "static int x = f(b(), c());",
        "f(b().c_str(), c());", "EACH_UNIT(u) f(u, b(), c());", "seed(4), f(b(), c());",
        "int a = b(), d = f(b(), c());", "assert(f(b(), c()));", "const static V v(b(), c());"})
    EXPECT_EQ(cured_line(CauseKind::evaluation_order, statement), "none") << statement;
}

TEST(Cures, AnInitialiserGoesOnTheFieldAndThenOnTheAllocation) {
  EXPECT_THAT(
      cured(CauseKind::uninitialised_memory, "struct U { int a, b[2]; };\nU* u = new U[3]; //!\n",
            "/game.cpp", {"units[0].b[1]"}),
      ::testing::IsSupersetOf({"struct U { int a, b[2]{}; };\nU* u = new U[3]; //!\n",
                               "struct U { int a, b[2]; };\nU* u = new U[3](); //!\n"}));
  EXPECT_EQ(cured_line(CauseKind::uninitialised_memory, "int a; struct v b; int c = 1;", "/game.c"),
            "int a = 0; struct v b = {0}; int c = 1;");
  EXPECT_THAT(cured(CauseKind::uninitialised_memory,
                    "struct u { int a; };\nvoid* p = malloc(8); //!\n", "/game.c", {"a"}),
              ::testing::ElementsAre("struct u { int a; };\nvoid* p = calloc(1, 8); //!\n"));
}

TEST(Cures, TheCMakeLinesLeaveOutWhatAnotherBrings) {
  const PatchState state{
      {}, {{"a", "samestep::strict_fp"}, {"a", "samestep::portable_math"}, {"b", "-fwrapv", true}}};
  EXPECT_THAT(state.cmake_lines(),
              ::testing::ElementsAre("target_link_libraries(a PUBLIC samestep::portable_math)",
                                     R"(if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "MSVC"))",
                                     "  target_compile_options(b PRIVATE -fwrapv)", "endif()"));
}

MatrixResults one_result(Status status, std::uint32_t frame = 0,
                         CauseKind kind = CauseKind::unknown) {
  MatrixResults results;
  CellResult& result = results.results.emplace_back();
  result.status = status;
  result.frame = frame;
  result.diagnosis.emplace().causes = {make_cause(kind, "")};
  return results;
}

TEST(Cures, OneCountsOnlyIfItsCauseIsGone) {
  const MatrixResults before = one_result(Status::diverged, 12, CauseKind::libm);
  const FoundCause found = distinct_causes(before).at(0);
  EXPECT_TRUE(is_removed(found, one_result(Status::pass)));
  EXPECT_TRUE(is_removed(found, one_result(Status::diverged, 13, CauseKind::libm)));
  EXPECT_TRUE(is_removed(found, one_result(Status::diverged, 12, CauseKind::sort_order)));
  EXPECT_FALSE(is_removed(found, one_result(Status::diverged, 12, CauseKind::libm)));
  EXPECT_FALSE(is_removed(found, one_result(Status::diverged, 5)));
  EXPECT_FALSE(is_removed(found, one_result(Status::skipped)));
  EXPECT_FALSE(is_removed(found, {}));
  EXPECT_THAT(remaining_failures(one_result(Status::expected_divergence)),
              ::testing::ElementsAre(::testing::EndsWith("diverges, as is declared")));
  EXPECT_NE(first_broken(before, one_result(Status::build_failed)), nullptr);
  EXPECT_EQ(first_broken(before, one_result(Status::pass)), nullptr);
}

}  // namespace
}  // namespace samestep::tool
