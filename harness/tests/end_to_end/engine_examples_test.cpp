// State as real engines hold it, on many presets. The examples follow their pages of the manual.
#include <gmock/gmock.h>

#include <algorithm>

#include "support/scratch_project.hpp"

namespace samestep::testing {
namespace {

using ::testing::HasSubstr;

std::ptrdiff_t passes_of(const Outcome& outcome, const std::string& check) {
  return std::ranges::count_if(outcome.json.at("results"), [&](const Json& result) {
    return result["check"] == check && result["status"] == "pass";
  });
}

TEST(SlowEngines, EveryFormHasTheSameBytesAndRestoresWithEachStandardLibrary) {
  const ScratchProject project;
  project.copy_from_checkout("harness/tests/fixtures/forms", ".");
  project.use_shared_presets();
  project.prepare({project.tool, "bless", "--preset", "gcc"});
  Words command{"check", "--trial", "rollback", "--trial", "rejoin"};
  for (const char* preset : {"gcc-sanitize", "clang-libcxx", "i686-gcc", "s390x-gcc", "mingw-wine",
                             "clang-cl-wine", "wasm32"})
    command.insert(command.end(), {"--preset", preset});
  const Outcome outcome = project.samestep(command);
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_EQ(passes_of(outcome, "rejoin"), 14);
  const Outcome members = project.samestep({"check", "--preset", "gcc"});
  EXPECT_EQ(members.exit_code, 0) << members;
}

TEST(SlowEngines, DoomsUnsetMembersAreFoundAndOnceMendedItIsTheSameEverywhere) {
  const auto page = [](const char* name) {
    return documented_example("docs/how-to/doom.md", name);
  };
  const ScratchProject project;
  ASSERT_EQ(project.run_in_shell(page("set-up")).exit_code, 0);
  const auto in_doom = [&](const char* step) {
    return project.run_in_shell("cd doom\n" + page(step));
  };

  const Outcome refused = in_doom("bless");
  EXPECT_EQ(refused.exit_code, 1) << refused;
  EXPECT_THAT(refused.out, HasSubstr(page("door")));

  const Outcome mended = in_doom("mend");
  ASSERT_EQ(mended.exit_code, 0) << mended;
  const Outcome checked = in_doom("check");
  EXPECT_EQ(checked.exit_code, 0) << checked;
  EXPECT_THAT(checked.out, HasSubstr(page("passed")));
}

TEST(SlowEngines, TheEcsGameHasAShortAdapterAndWhatItLeavesOutIsNamed) {
  const auto page = [](const char* name) { return documented_example("docs/how-to/ecs.md", name); };
  const ScratchProject project;
  ASSERT_EQ(project.run_in_shell(page("set-up")).exit_code, 0);
  EXPECT_EQ(project.read("swarm/adapter.cpp"), page("adapter.cpp"));
  EXPECT_LE(std::ranges::count(page("adapter.cpp"), '\n'), 20);
  const Outcome checked = project.run_in_shell("cd swarm\n" + page("check"));
  EXPECT_EQ(checked.exit_code, 0) << checked;
  EXPECT_THAT(checked.out, HasSubstr("PASS  3 pass; 1203 frames compared on 3 presets"));

  project.edit("swarm/swarm.hpp", R"(archive(cereal::make_nvp("points", points_));)", "archive();");
  const Outcome forgetful = project.run_in_shell("cd swarm\nsamestep check --preset gcc");
  EXPECT_THAT(forgetful.out, HasSubstr(page("member")));
  project.edit("swarm/adapter.cpp", "listed.ignoring<Flash>()", "listed");
  EXPECT_THAT(project.run_in_shell("cd swarm\nsamestep bless --preset gcc").out,
              HasSubstr(page("component")));
}

}  // namespace
}  // namespace samestep::testing
