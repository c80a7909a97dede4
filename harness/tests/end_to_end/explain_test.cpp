// What `explain` promises whatever the kind: honest verdicts, fixes that work, and no trace left.
#include <gmock/gmock.h>

#include <array>

#include "support/gallery_project.hpp"

namespace samestep::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

const Words on_arm{"explain", "--preset", "gcc", "--preset", "arm64-gcc"};

TEST(Explain, ItsFixWorksWhenPastedAndItChangesNothingItself) {
  const GalleryProject project({"decoy-library"});
  // With this form, CMake refuses the usual spelling of the fix.
  project.write(
      "CMakeLists.txt",
      project.read("CMakeLists.txt") + "target_link_libraries(ballistics m)\n" +
          "add_custom_command(TARGET decoy_library POST_BUILD COMMAND ${CMAKE_COMMAND} -E touch "
          "linked.o)\n");
  project.prepare({project.tool, "bless", "--preset", "gcc"});
  const Words check{"check", "--preset", "gcc", "--preset", "arm64-gcc", "--no-trials"};
  EXPECT_THAT(project.samestep(check).out, HasSubstr("  why    samestep explain --preset arm64-gcc "
                                                     "--simulation decoy-library --script play\n"));
  const auto untouched = [&] {
    std::map<std::string, std::string> files = project.fingerprint(".");
    std::erase_if(files, [](const auto& file) {
      const bool is_built = file.first.find("-gcc/build/") != std::string::npos &&
                            file.first.find("/.ninja") == std::string::npos;
      return file.first.find("/samestep-matrix/") != std::string::npos && !is_built;
    });
    return files;
  };
  const auto before = untouched();

  const Outcome outcome = project.samestep({"explain", "--preset", "arm64-gcc"});
  EXPECT_EQ(outcome.exit_code, 1) << outcome;
  EXPECT_TRUE(untouched() == before);
  const Json cause = result_of(outcome, "decoy-library", "arm64-gcc")["causes"][0];
  EXPECT_EQ(cause["fix_outcome"], "built and replayed on gcc and arm64-gcc: all 41 frames match");

  const std::string objects = "build/samestep-matrix/arm64-gcc/explain/decoy_library/objects";
  const auto compiled = project.fingerprint(objects);
  EXPECT_THAT(compiled, Not(IsEmpty()));
  EXPECT_EQ(project.samestep({"explain", "--preset", "arm64-gcc"}).out, outcome.out);
  EXPECT_TRUE(project.fingerprint(objects) == compiled);

  project.write("CMakeLists.txt", project.read("CMakeLists.txt") + cause["fix"].get<std::string>());
  EXPECT_EQ(project.samestep(check).exit_code, 0);
  const Outcome mended = project.samestep({"explain", "--preset", "arm64-gcc"});
  EXPECT_EQ(mended.exit_code, 0) << mended;
}

TEST(SlowExplain, AFixThatDoesNotWorkIsNotPrintedAsOne) {
  const GalleryProject project({"fma-contraction"});
  project.write("CMakeLists.txt", project.read("CMakeLists.txt") +
                                      "set_source_files_properties(fma_contraction.cpp PROPERTIES "
                                      "COMPILE_OPTIONS -ffp-contract=fast)");
  const Json cause =
      result_of(project.samestep(on_arm), "fma-contraction", "arm64-gcc")["causes"][0];
  EXPECT_EQ(cause["confidence"], "verified");
  EXPECT_FALSE(cause.contains("fix_outcome"));
  EXPECT_THAT(
      cause["fix"].get<std::string>(),
      HasSubstr("Adding samestep::strict_fp to every target is not enough (frames 0-11 match)"));
}

TEST(SlowExplain, WhatNoExperimentRemovesIsUnknownAndStillHasItsLine) {
  const GalleryProject project({"char-signedness"});
  project.write_simulation("#include <sys/stat.h>", R"(
    y = y * 1 + std::floor(std::sin(static_cast<float>(frame.number)));
    const auto size = static_cast<std::int32_t>(sizeof(struct stat));  // the fault
    if (frame.number == 12) x = size;)");
  const Outcome outcome = project.samestep(on_arm);
  const Json result = result_of(outcome, "char-signedness", "arm64-gcc");
  EXPECT_THAT(causes_of(result),
              ElementsAre("unknown likely @12 " + marked_line(project, "char_signedness.cpp")))
      << outcome;
  EXPECT_THAT(result["experiments"].get<Words>(), Contains("-fsigned-char: no change"));
  EXPECT_THAT(outcome.out, HasSubstr("These would tell more: samestep explain --preset gcc "
                                     "--preset arm64-gcc --preset clang"));
  EXPECT_FALSE(fs::exists(project.path("build/samestep-matrix/clang")));
}

TEST(SlowExplain, AChangeThatPlaysAnotherMatchAndMissesTheFaultIsNotVerified) {
  const GalleryProject project({"char-signedness"});
  // Both presets fuse this alike. Without fusing, the faulty branch is never reached.
  const auto causes_with = [&](const std::string& branch) {
    project.write_simulation(
        "#include <sys/stat.h>",
        "if (frame.number == 3) y = y * y - 1.00048828125F;  // fused\n" + branch);
    const Outcome outcome =
        project.samestep({"explain", "--preset", "gcc-fma", "--preset", "arm64-gcc"});
    const Json result = result_of(outcome, "char-signedness", "arm64-gcc");
    EXPECT_THAT(result["experiments"].get<Words>(),
                Contains("-ffp-contract=off: all 41 frames match"))
        << outcome;
    return causes_of(result);
  };
  // No experiment removes this fault, so that change stays the best guess.
  const Words guessed = causes_with("if (frame.number == 12 && y != 0) x = sizeof(struct stat);");
  EXPECT_THAT(guessed, ElementsAre("fma-contraction likely @12 " +
                                   marked_line(project, "char_signedness.cpp", "// fused")));
  const Words proved = causes_with(R"(#ifdef __aarch64__
    if (frame.number == 12 && y != 0) x = 7;  // the fault
#endif)");
  EXPECT_THAT(proved, ElementsAre("build-macro verified @12 " +
                                  marked_line(project, "char_signedness.cpp")));
}

TEST(SlowExplain, ALibraryThatOnlyGotOtherInputIsNotTheCause) {
  const GalleryProject project({"char-signedness"});
  // Any other dice, or any other order of the table, would miss the faulty line.
  project.write_simulation(R"(#include <random>
#include <unordered_set>
struct Flags { unsigned char a : 4; unsigned b : 4; };
int roll(std::mt19937& engine, int sides) { return std::uniform_int_distribution<int>(1, sides)(engine); }
int first_of(const std::unordered_set<int>& keys) { return *keys.begin(); })",
                           R"(
    if (frame.number != 12) return;
    std::mt19937 engine(1);
    std::unordered_set<int> keys{5, 1, 9};
    int sides = 6;
    // Of mt19937(1), 1791095845 is the first draw; a set gives its newest key first.
    const bool is_lucky = roll(engine, 1000) == 418 && first_of(keys) == 9;
#ifdef _WIN32
    if (is_lucky) sides = 12, keys.erase(9);  // the fault
#endif
    x = roll(engine, sides) + first_of(keys) + is_lucky;)");
  const Outcome outcome =
      project.samestep({"explain", "--preset", "gcc", "--preset", "mingw-wine"});
  EXPECT_THAT(
      causes_of(result_of(outcome, "char-signedness", "mingw-wine")),
      ElementsAre("build-macro verified @12 " + marked_line(project, "char_signedness.cpp")))
      << outcome;
}

TEST(Explain, AFileThatOnlyCameFirstInTheLinkIsNotNamedForAnInlineFunction) {
  const GalleryProject project({"char-signedness"});
  project.write("narrow.hpp",
                "__attribute__((noinline)) inline int narrow(int n) { return char(n); }");
  project.write("hud/hud.cpp",
                "#include \"../narrow.hpp\"\nint shown(int n) { return narrow(n); }");
  project.write("rules/rules.cpp",
                "#include \"../narrow.hpp\"\nint moved(int n) { return narrow(n); }");
  project.write_simulation("int moved(int);", "if (frame.number == 12) x = moved(x);");
  project.write("CMakeLists.txt",
                project.read("CMakeLists.txt") +
                    "target_sources(char_signedness PRIVATE hud/hud.cpp rules/rules.cpp)");
  EXPECT_THAT(causes_of(result_of(project.samestep(on_arm), "char-signedness", "arm64-gcc")),
              ElementsAre("char-signedness verified @12 narrow.hpp:1 rules/rules.cpp"));
}

TEST(Explain, AFaultOfOneBinaryIsNamedBeforeAnyExperiment) {
  const GalleryProject project({"char-signedness"});
  project.write_simulation("", R"(
    if (frame.number != 12) return;
    volatile std::int32_t* const fresh = new std::int32_t;
    x = *fresh + static_cast<char>(x);)");
  const Outcome outcome = project.samestep(on_arm);
  const Json result = result_of(outcome, "char-signedness", "arm64-gcc");
  EXPECT_THAT(causes_of(result),
              ElementsAre("uninitialised-memory likely @12 char_signedness.cpp:12"))
      << outcome;
  EXPECT_FALSE(result.contains("experiments"));
  EXPECT_EQ(outcome.result("gcc", "play", "memory")["causes"][0]["confidence"], "verified");
}

TEST(Explain, PresetsThatAgreeAreInvestigatedOnceAndTheFirstNamedIsTheReference) {
  const GalleryProject project({"char-signedness"});
  const Outcome outcome = project.samestep({"explain", "--preset", "arm64-gcc", "--preset", "clang",
                                            "--preset", "gcc", "--simulation", "char-signedness"});
  EXPECT_EQ(result_of(outcome, "char-signedness", "arm64-gcc")["reason"],
            "there is no golden, so the other presets are compared with this one");
  for (const char* preset : {"gcc", "clang"}) {
    const Json result = result_of(outcome, "char-signedness", preset);
    EXPECT_EQ(result["fields"][0]["expected"], "255");
    EXPECT_THAT(causes_of(result), ElementsAre("char-signedness verified @12 " +
                                               marked_line(project, "char_signedness.cpp")));
  }
  EXPECT_THAT(outcome.err, HasSubstr("explain clang char-signedness/play"));
  EXPECT_THAT(outcome.err, Not(HasSubstr("explain gcc char-signedness/play")));
  EXPECT_THAT(outcome.out, HasSubstr("again  samestep explain --preset arm64-gcc --preset gcc "));
}

TEST(Explain, AgreementIsNoPassWithOnePresetOrAStaleGolden) {
  const GalleryProject project({"code-change"});
  const Outcome alone = project.samestep({"explain", "--preset", "gcc"});
  EXPECT_EQ(alone.exit_code, 3) << alone;
  EXPECT_THAT(alone.out, HasSubstr("Or select a second preset, to compare it with."));

  project.prepare({project.tool, "bless", "--preset", "gcc"});
  project.edit("golden/code-change/play.script", "frames 40", "frames 41");
  const Outcome stale = project.samestep({"explain", "--preset", "gcc", "--preset", "clang"});
  EXPECT_EQ(stale.exit_code, 3) << stale;
  EXPECT_EQ(result_of(stale, "code-change", "clang")["status"], "stale");
}

TEST(Explain, AChangeOfCodeIsShownAgainstTheCommitThatBlessedTheGolden) {
  const GalleryProject project({"code-change"});
  project.prepare({project.tool, "bless", "--preset", "gcc"});
  project.commit();
  project.write("notes.txt", "unrelated");
  project.commit();
  project.edit("code_change.cpp", "gravity = 10", "gravity = 11");
  project.edit("ballistics/wind.c", "* 3", "* 4");
  project.commit();
  project.write("notes.txt", "later");
  project.commit();
  project.write("code_change.cpp", "// Moved down a line.\n" + project.read("code_change.cpp"));
  fs::remove_all(project.path("build"));
  const auto repository = project.fingerprint(".git");

  const Outcome outcome = project.samestep({"explain", "--preset", "gcc"});
  const Json result = result_of(outcome, "code-change", "gcc");
  EXPECT_EQ(outcome.exit_code, 1) << outcome;
  EXPECT_THAT(causes_of(result),
              ElementsAre("code-change verified @12 " + marked_line(project, "code_change.cpp")))
      << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("  speed   expected 10   actual 11   +1\n"));
  EXPECT_THAT(project.run({"git", "rev-parse", "HEAD~3"}).out,
              HasSubstr(replaced(result["witness"], "gcc at commit ", "")));
  EXPECT_THAT(outcome.out, HasSubstr("The first to differ is commit " +
                                     project.run({"git", "rev-parse", "HEAD~"}).out.substr(0, 12)));
  EXPECT_THAT(outcome.out, HasSubstr("`gravity` was 10 and is 11"));
  EXPECT_EQ(result_of(outcome, "code-change-mended", "gcc")["status"], "stale");
  EXPECT_TRUE(project.fingerprint(".git") == repository);
}

TEST(SlowExplain, ARuleThatNoFrameShowsIsNamedWithBothValues) {
  const GalleryProject project({"char-signedness"});
  project.write_simulation("", "x += 1;");
  project.edit("char_signedness.cpp", "struct Game {",
               "struct Game {\nstatic void declare_rules(samestep::Rules& rules) { "
               "rules(\"lives\", 3); }  // the fault");
  project.prepare({project.tool, "bless", "--preset", "gcc"});
  project.commit();
  project.edit("char_signedness.cpp", ", 3)", ", 4)");
  const Outcome outcome = project.samestep({"explain", "--preset", "gcc"});
  EXPECT_THAT(
      causes_of(result_of(outcome, "char-signedness", "gcc")),
      ElementsAre("code-change verified @null " + marked_line(project, "char_signedness.cpp")))
      << outcome;
  EXPECT_THAT(
      outcome.out,
      HasSubstr("a change that is not committed\n         the rule `lives` was 3 and is 4\n"));
}

TEST(Explain, AGoldenFromAnotherPlatformIsNoChangeOfCode) {
  const GalleryProject project({"char-signedness"});
  project.prepare({project.tool, "bless", "--preset", "arm64-gcc"});
  project.commit();
  const Outcome alone = project.samestep({"explain", "--preset", "gcc"});
  EXPECT_THAT(causes_of(result_of(alone, "char-signedness", "gcc")),
              ElementsAre("unknown likely @null"));
  EXPECT_THAT(alone.out, HasSubstr("another platform. To look for it, run: samestep explain "
                                   "--preset gcc --preset arm64-gcc "));

  const Outcome outcome = project.samestep(on_arm);
  const Json result = result_of(outcome, "char-signedness", "gcc");
  EXPECT_EQ(result["witness"], "arm64-gcc");
  EXPECT_THAT(causes_of(result), ElementsAre("char-signedness verified @12 " +
                                             marked_line(project, "char_signedness.cpp")))
      << outcome;
}

TEST(Explain, ADeclaredDivergenceIsExplainedOnlyWhenAskedFor) {
  const GalleryProject project({"char-signedness"});
  project.write(
      "CMakeLists.txt",
      project.read("CMakeLists.txt") +
          "samestep_expect_divergence(SIMULATION char-signedness PRESETS arm64-gcc REASON known)");
  project.prepare({project.tool, "bless", "--preset", "gcc"});
  const Outcome among_others = project.samestep({"explain", "--preset", "arm64-gc?"});
  const Json left_alone = result_of(among_others, "char-signedness", "arm64-gcc");
  EXPECT_EQ(left_alone["status"], "expected-divergence");
  EXPECT_THAT(causes_of(left_alone), IsEmpty());
  const Outcome named = project.samestep({"explain", "--preset", "arm64-gcc"});
  EXPECT_EQ(named.exit_code, 0) << named;
  EXPECT_THAT(named.out, HasSubstr("  cause  char-signedness, verified: with -fsigned-char"));
}

TEST(SlowExplain, ASpentBudgetEndsTheExperimentsAndTheNextRunFinishes) {
  const GalleryProject project({"char-signedness"});
  // Only an experiment compiles with -g0, and it then waits for longer than any budget.
  project.write("slow-g++",
                "#!/bin/sh\ncase \"$*\" in *'-w -g0 -c'*) [ -z \"$STALL\" ] || sleep 600;; esac\n"
                "exec aarch64-linux-gnu-g++ \"$@\"\n");
  fs::permissions(project.path("slow-g++"), fs::perms::owner_all);
  project.write("toolchains/arm64-gcc.cmake",
                project.read("toolchains/arm64-gcc.cmake") +
                    "set(CMAKE_CXX_COMPILER \"${CMAKE_CURRENT_LIST_DIR}/../slow-g++\")\n");
  const Outcome cut = project.run(
      {"env", "STALL=1", project.tool, "explain", "--preset", "arm64-gcc", "--budget", "2"});
  EXPECT_EQ(cut.exit_code, 1) << cut;
  EXPECT_THAT(cut.out,
              HasSubstr("  x   expected -1   actual 255   +256\n  the time budget ran out."));
  EXPECT_THAT(cut.out, HasSubstr("  cause  unknown"));
  EXPECT_THAT(project.samestep({"explain", "--preset", "arm64-gcc"}).out,
              HasSubstr("char-signedness, verified"));
}

TEST(Explain, ARunnerThatItDidNotBuildGetsNoMoreThanALikelyCause) {
  const GalleryProject project({"evaluation-order"});
  project.prepare({project.tool, "bless", "--preset", "gcc"});
  project.prepare(
      {"cmake", "--preset", "clang", "-Dsamestep_DIR=" + (checkout() / "harness/cmake").string()});
  project.prepare({"cmake", "--build", "--preset", "clang"});
  const Outcome outcome = project.samestep(
      {"explain", "--runner", "build/clang/evaluation_order", "--name", "console"});
  const Json result = result_of(outcome, "evaluation-order", "console");
  EXPECT_THAT(causes_of(result), ElementsAre("evaluation-order likely @12")) << outcome;
  EXPECT_THAT(outcome.out, HasSubstr(marked_line(project, "evaluation_order.cpp")));
}

/// Each habit is a script of the fixture, with the file that has its line, and its kind.
void expect_habits(const std::string& preset,
                   const std::vector<std::array<std::string, 3>>& habits) {
  const ScratchProject project;
  project.copy_from_checkout("harness/tests/fixtures/libraries", ".");
  project.use_shared_presets();
  for (const auto& [habit, file, kind] : habits) {
    project.write("golden/habits/" + habit + ".script", "frames 20\n12 0 " + habit);
  }
  const Outcome outcome =
      project.samestep({"explain", "--preset", "gcc", "--preset", preset, "--no-trials"});
  for (const auto& [habit, file, kind] : habits) {
    const std::string mark = (file == "plain.c" ? "/* " : "// ") + habit;
    EXPECT_THAT(causes_of(outcome.result(preset, habit)),
                ElementsAre(kind + " verified @12 " + marked_line(project, file, mark)))
        << outcome;
  }
}

TEST(SlowExplain, TheOtherFreedomsOfTheCppLibraryAreVerified) {
  expect_habits("clang-libcxx", {{"erase", "habits.cpp", "hash-order"},
                                 {"queue", "habits.cpp", "sort-order"},
                                 {"ranges", "habits.cpp", "sort-order"},
                                 {"shuffle", "habits.cpp", "std-random"},
                                 {"engine", "habits.cpp", "std-random"},
                                 {"c-arguments", "plain.c", "evaluation-order"}});
}

TEST(SlowExplain, TheFreedomsOfTheCLibraryAreVerified) {
  expect_habits("mingw-wine",
                {{"rand", "plain.c", "std-random"}, {"qsort", "plain.c", "sort-order"}});
}

TEST(SlowExplain, ItWorksWithMakefilesAndInASharedLibrary) {
  const GalleryProject project({"decoy-library"});
  project.edit("toolchains/presets.json", R"("generator": "Ninja")",
               R"("generator": "Unix Makefiles")");
  project.edit("CMakeLists.txt", "ballistics STATIC", "ballistics SHARED");
  const Outcome outcome = project.samestep({"explain", "--preset", "gcc", "--preset", "gcc-fma"});
  const Json result = result_of(outcome, "decoy-library", "gcc-fma");
  EXPECT_THAT(causes_of(result), ElementsAre("fma-contraction verified @12 " +
                                             marked_line(project, "ballistics/drag.c")))
      << outcome;
  EXPECT_EQ(result["causes"][0]["fix"],
            "target_link_libraries(ballistics PUBLIC samestep::strict_fp)");
}

}  // namespace
}  // namespace samestep::testing
