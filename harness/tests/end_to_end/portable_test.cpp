// fixtures/portable holds the library's results to a committed golden, and to known answers.
#include <gmock/gmock.h>

#include "support/scratch_project.hpp"

namespace samestep::testing {
namespace {

class PortableLibrary : public ::testing::Test {
 protected:
  PortableLibrary() {
    project.copy_from_checkout("harness/tests/fixtures/portable", ".");
    project.use_shared_presets();
  }

  void expect_passes(const Words& presets, std::size_t count) const {
    Words arguments{"check", "--no-trials"};
    for (const std::string& preset : presets)
      arguments.insert(arguments.end(), {"--preset", preset});
    const Outcome outcome = project.samestep(arguments);
    EXPECT_EQ(outcome.exit_code, 0) << outcome;
    EXPECT_EQ(
        std::ranges::count(outcome.json["results"], "pass",
                           [](const Json& result) { return result["status"].get<std::string>(); }),
        count)
        << outcome;
  }

  ScratchProject project;
};

// Without optimisation, the engine and the rest of the program both have a copy of `std::tan`.
TEST_F(PortableLibrary, GivesItsBitsToOneTargetAlone) {
  expect_passes({"gcc-debug", "arm64-gcc"}, 2);
}

TEST_F(PortableLibrary, BuildsWithMake) {
  project.write("sine.c",
                "#include <math.h>\n#include <stdio.h>\n"
                "int main(void) { printf(\"%a\", asin(2) + 0 * sin(1)); }\n");
  project.write("Makefile", "include " + (checkout() / "harness/sdk/samestep.mk").string() + R"(
sine: sine.c $(SAMESTEP_PORTABLE)
	$(CC) $(SAMESTEP_PORTABLE_MATH) -c sine.c
	$(CXX) sine.o $(SAMESTEP_PORTABLE) -o sine
)");
  project.prepare({"make", "sine"});
  EXPECT_EQ(project.run({"nm", "--undefined-only", "--format=just-symbols", "sine.o"}).out,
            "printf\nsamestep_asin\nsamestep_sin\n");
  EXPECT_EQ(project.run({project.path("sine")}).out, "nan");
}

using SlowPortableLibrary = PortableLibrary;

TEST_F(SlowPortableLibrary, GivesTheSameBitsOnEveryPreset) { expect_passes({}, 20); }

TEST_F(SlowPortableLibrary, GivesThemInOtherKindsOfBuild) {
  Json presets = Json::array();
  const auto add = [&](const std::string& base, const char* variable, const char* value) {
    presets.push_back({{"name", "own-" + std::to_string(presets.size())},
                       {"inherits", base},
                       {"cacheVariables", {{variable, value}}}});
  };
  for (const char* base : {"clang", "clang-libcxx", "mingw-wine", "clang-cl-wine"})
    add(base, "CMAKE_BUILD_TYPE", "Debug");
  add("gcc-fast-math", "CMAKE_INTERPROCEDURAL_OPTIMIZATION", "ON");
  add("gcc", "CMAKE_CXX_STANDARD", "23");
  for (const char* base : {"gcc", "clang", "clang-libcxx"}) add(base, "PRECOMPILES", "ON");
  project.write(
      "CMakePresets.json",
      Json{{"version", 6}, {"include", {"toolchains/presets.json"}}, {"configurePresets", presets}}
          .dump());
  expect_passes({"own-*"}, presets.size());
}

TEST_F(SlowPortableLibrary, WithoutTheRedirectionTheFixtureFails) {
  project.edit("CMakeLists.txt", "samestep::portable_math", "samestep::portable");
  const Outcome outcome = project.samestep({"check", "--no-trials", "--preset", "gcc"});
  // Both of its checks fail on the first frame: the digest, and the search for a stray call.
  const Json result = outcome.result("gcc", "all");
  EXPECT_EQ(result["status"], "diverged") << outcome;
  EXPECT_EQ(result["frame"], 1);
  EXPECT_THAT(result["reason"].get<std::string>(),
              ::testing::MatchesRegex(R"(broken invariant: [a-z0-9]+\([xyuv, ]+\))"));
}

}  // namespace
}  // namespace samestep::testing
