// A run that reuses a build folder gives the verdict of one that starts from nothing.
#include <gmock/gmock.h>

#include <functional>
#include <random>
#include <samestep/state.hpp>
#include <samestep/text.hpp>

#include "support/scratch_project.hpp"

namespace samestep::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

/// The project of fixtures/inputs. Its state is the sum of many terms, which the test also keeps.
class WarmBuild : public ::testing::Test {
 protected:
  enum class FileTime : std::uint8_t { now, old };
  struct Input {
    std::string name;
    /// Gives the term a value near that one, and returns it.
    std::function<int(int)> set;
  };

  WarmBuild() {
    project.copy_from_checkout("harness/tests/fixtures/inputs", ".");
    project.use_shared_presets();
    lists = project.read("CMakeLists.txt");
    project.write("embedded.c", R"(__asm__(".data\n.globl embedded\nembedded:\n"
        ".incbin \"table.bin\"\n.byte 0\n.text");)");
    project.write("include/second/shadowed.h", "#define SHADOWED 0\n");
    for (const Input& input : inputs) input.set(0);
    // The terms are compiled without ccache, which does not notice a header that hides another.
    project.environment["CMAKE_C_COMPILER_LAUNCHER"] = std::nullopt;
    project.prepare({project.tool, "bless", "--preset", "gcc"});
  }

  int save(const std::string& file, const std::string& before, int value,
           const std::string& after) const {
    project.write(file, before + std::to_string(value) + after);
    if (file_time == FileTime::old) {
      fs::last_write_time(project.path(file),
                          fs::last_write_time(project.path(file)) - std::chrono::hours(9000));
    }
    return value;
  }

  /// An odd value is in a file of its own, and an even one removes the file.
  int add_or_remove(const std::string& file, const std::string& before, int value,
                    const std::string& after) const {
    if (value % 2 != 0) return save(file, before, value, after);
    fs::remove(project.path(file));
    return 0;
  }

  int add_or_remove_part(const std::string& file, int value) const {
    return add_or_remove(
        file,
        "extern int parts;\n__attribute__((constructor)) static void add(void) { parts += ", value,
        "; }\n");
  }

  int edit_lists(const std::string& from, const std::string& to, int value) {
    edits_of_lists[from] = to;
    std::string text = lists;
    for (const auto& [before, after] : edits_of_lists) text = replaced(text, before, after);
    save("CMakeLists.txt", text + "# ", value, "\n");
    return value;
  }

  int save_terms(int value) const {
    return save("terms.c", R"(#include <feature.h>
        #include <shadowed.h>
        #include <stdio.h>
        #include <stdlib.h>
        #include "config.h"
        #include "header.h"
        #include "version.h"
        #include "../engine/outside.h"
        #if __has_include("probed.h")
        #include "probed.h"
        #else
        #define PROBED 0
        #endif
        #ifdef SECOND_CONFIGURE
        #error
        #endif
        extern const char embedded[];
        int generated(void);
        int parts;
        int sum_of_terms(void) {
          int copied = 0;
          FILE* file = fopen("assets/level.txt", "r");
          if (fscanf(file, "%d", &copied) != 1) abort();
          fclose(file);
          return 1 + CONFIGURED + OPTION + CHECKED + HEADER + OUTSIDE + SHADOWED + PROBED + parts +
                 generated() + atoi(embedded) + copied + )",
                value, ";\n}\n");
  }

  void change(const Input& input, int value) { terms[input.name] = input.set(value); }

  /// The state on frame 1 that the verdict is about.
  [[nodiscard]] std::string checked_state(Words more = {}) const {
    more.insert(more.begin(), {"check", "--preset", "gcc"});
    const Outcome outcome = project.samestep(more);
    const Json result = outcome.result("gcc", "once");
    if (outcome.exit_code == 0) return hex64(hash(std::int32_t{1}));
    EXPECT_EQ(outcome.exit_code, 1) << outcome;
    return result.value("actual_hash", "");
  }

  [[nodiscard]] std::string expected_state() const {
    std::int32_t sum = 1;
    for (const auto& [name, value] : terms) sum += value;
    return hex64(hash(sum));
  }

  void compare_after_random_edits(unsigned seed, int rounds) {
    std::mt19937 random(seed);
    for (int round = 0; round < rounds; ++round) {
      std::string edits = "seed " + decimal(seed) + ", after";
      for (auto count = 1 + random() % 3; count != 0; --count) {
        const Input& input = inputs[random() % inputs.size()];
        file_time = random() % 2 == 0 ? FileTime::now : FileTime::old;
        change(input, static_cast<int>(random() % 1000));
        edits += " " + input.name + ",";
      }
      const std::string warm = checked_state();
      ASSERT_EQ(warm, checked_state({"--fresh", "--build-dir", "../cold"})) << edits;
      ASSERT_EQ(warm, expected_state()) << edits;
    }
  }

  /// The compiler of the terms runs these lines of shell after each file.
  void after_each_compilation(const std::string& lines) {
    project.write("../launcher.sh",
                  "\"$@\" || exit\ncd '" + project.path().string() + "'\n" + lines);
    project.environment["CMAKE_C_COMPILER_LAUNCHER"] =
        "sh;" + project.path("../launcher.sh").string();
  }

  ScratchProject project;
  FileTime file_time = FileTime::now;
  std::string lists;
  std::map<std::string, std::string> edits_of_lists;
  std::map<std::string, int> terms;
  const std::vector<Input> inputs{
      {"a source", [&](int n) { return save_terms(n); }},
      {"a header", [&](int n) { return save("header.h", "#define HEADER ", n, "\n"); }},
      {"a header outside the project",
       [&](int n) { return save("../engine/outside.h", "#define OUTSIDE ", n, "\n"); }},
      {"a cache variable's default",
       [&](int n) { return edit_lists("CACHED 0", "CACHED " + std::to_string(n), n); }},
      {"an option's default",
       [&](int n) { return edit_lists("\"\" OFF", n % 2 == 0 ? "\"\" OFF" : "\"\" ON", n % 2); }},
      {"a source that a glob finds", [&](int n) { return add_or_remove_part("parts/a.c", n); }},
      {"the same outside the project",
       [&](int n) { return add_or_remove_part("../engine/b.c", n); }},
      {"a header that CMake parses",
       [&](int n) { return save("version.h", "#define VERSION ", n, "\n"); }},
      {"a header that CMake checks",
       [&](int n) {
         return save("include/second/feature.h", n % 2 == 0 ? "// " : "#define FEATURE ", n % 2,
                     "\n");
       }},
      {"an optional CMake file",
       [&](int n) { return add_or_remove("optional.cmake", "set(optional ", n, ")\n"); }},
      {"an environment variable",
       [&](int n) {
         project.environment["INPUTS_TERM"] = std::to_string(n);
         return n;
       }},
      {"a header that hides another",
       [&](int n) {
         return add_or_remove("include/first/shadowed.h", "#define SHADOWED ", n, "\n");
       }},
      {"a header that the code asks for",
       [&](int n) { return add_or_remove("probed.h", "#define PROBED ", n, "\n"); }},
      {"a generator's declared input", [&](int n) { return save("declared.txt", "", n, ""); }},
      {"a generator's undeclared input",
       [&](int n) { return save("tools/undeclared.txt", "", n, ""); }},
      {"a file that the assembler embeds", [&](int n) { return save("table.bin", "", n, ""); }},
      {"a file that the build copies", [&](int n) { return save("assets/level.txt", "", n, ""); }}};
};

TEST_F(WarmBuild, NoticesEveryKindOfInputWhateverItsTime) {
  file_time = FileTime::old;
  int value = 1;
  for (const Input& input : inputs) {
    change(input, value += 2);
    EXPECT_EQ(checked_state(), expected_state()) << input.name;
  }
}

TEST_F(WarmBuild, GivesTheVerdictOfAColdOneAfterRandomEdits) { compare_after_random_edits(1, 6); }

using SlowWarmBuild = WarmBuild;

TEST_F(SlowWarmBuild, GivesTheVerdictOfAColdOneAfterManyRandomEdits) {
  compare_after_random_edits(2, 60);
}

TEST_F(SlowWarmBuild, TheSameWithMakefiles) {
  project.edit("toolchains/presets.json", R"("generator": "Ninja")",
               R"("generator": "Unix Makefiles")");
  compare_after_random_edits(3, 25);
}

TEST_F(WarmBuild, RepeatsOnlyTheWorkThatAnEditCallsFor) {
  const std::string folder = "build/samestep-matrix/gcc/";
  const auto configured = [&] {
    return fs::last_write_time(project.path(folder + "configure.log"));
  };
  const auto before = configured();
  const auto objects = project.fingerprint(folder + "build/CMakeFiles");
  project.write("notes/readme.txt", "unrelated");
  project.environment["UNRELATED"] = "1";
  EXPECT_EQ(checked_state(), expected_state());
  EXPECT_TRUE(project.fingerprint(folder + "build/CMakeFiles") == objects);

  change(inputs.front(), 5);
  EXPECT_EQ(checked_state(), expected_state());
  EXPECT_EQ(configured(), before);

  project.write("CMakeLists.txt", project.read("CMakeLists.txt") + "# a comment\n");
  EXPECT_EQ(checked_state(), expected_state());
  EXPECT_NE(configured(), before);
  EXPECT_THAT(project.read(folder + "build.log"), HasSubstr("Linking CXX executable runner"));
  EXPECT_THAT(project.read(folder + "build.log"), Not(HasSubstr("Building CXX")));
}

TEST_F(WarmBuild, ACertificateIsNotOfAStaleBinary) {
  file_time = FileTime::old;
  change(inputs.front(), 5);
  const Outcome outcome = project.samestep({"certify", "--preset", "gcc", "--output", "c.json"});
  EXPECT_EQ(outcome.exit_code, 1) << outcome;
  EXPECT_EQ(Json::parse(project.read("c.json"))["verdict"], "fail");
}

TEST_F(WarmBuild, AFileThatIsSavedWhileItIsCompiledIsCompiledAgain) {
  after_each_compilation(R"(case "$*" in */terms.c) [ ! -e ../saved.h ] ||
      { cat ../saved.h >header.h; rm ../saved.h; sleep 0.1; touch "build/samestep-matrix/gcc/build/CMakeFiles/terms.dir/terms.c.o"; };; esac)");
  project.write("../saved.h", "#define HEADER 7\n");
  terms["a header"] = 7;
  EXPECT_EQ(checked_state({"--fresh"}), expected_state());
  EXPECT_EQ(checked_state(), expected_state());
}

TEST_F(WarmBuild, AFileThatNeverStopsChangingGivesNoVerdictUnlessGitIgnoresIt) {
  after_each_compilation(R"(case "$*" in */terms.c) echo "// $$" >>header.h;; esac)");
  const Outcome outcome = project.samestep({"check", "--preset", "gcc", "--fresh"});
  EXPECT_EQ(outcome.exit_code, 4) << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("header.h changed during each of 3 builds"));

  project.write(".gitignore", "header.h\n");
  project.commit();
  EXPECT_EQ(checked_state(), expected_state());
}

TEST_F(WarmBuild, AFileThatIsSavedWhileTheScriptsPlayGivesNoVerdict) {
  project.write("../emulator.sh", "[ \"$2\" != trace ] || echo '// saved' >>'" +
                                      project.path("header.h").string() + "'\nexec \"$@\"\n");
  edit_lists(
      "file(GLOB",
      "set(CMAKE_CROSSCOMPILING_EMULATOR sh ${PROJECT_SOURCE_DIR}/../emulator.sh)\nfile(GLOB", 0);
  const Outcome outcome = project.samestep({"check", "--preset", "gcc"});
  EXPECT_EQ(outcome.exit_code, 4) << outcome;
  EXPECT_THAT(outcome.err, HasSubstr("header.h changed after it was built, so these results are "
                                     "not of the code as it is now. Run the command again."));
}

}  // namespace
}  // namespace samestep::testing
