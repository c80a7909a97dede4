// Follows docs/tutorial.md on the real Box2D, and holds the tool to the output that it shows.
#include <gmock/gmock.h>

#include <algorithm>

#include "support/scratch_project.hpp"

namespace samestep::testing {
namespace {

using ::testing::HasSubstr;

std::string tutorial(const std::string& name) {
  return documented_example("docs/tutorial.md", name);
}

TEST(SlowTutorial, Box2DDivergesIsExplainedAndIsFixed) {
  const ScratchProject project;
  ASSERT_EQ(project.run_in_shell(tutorial("set-up")).exit_code, 0);
  EXPECT_LT(std::ranges::count(project.read("pile/pile.cpp"), '\n'), 80);
  const auto in_pile = [&](const std::string& step) {
    return project.run_in_shell("cd pile\n" + tutorial(step));
  };

  const Outcome checked = in_pile("check");
  ASSERT_EQ(checked.exit_code, 1) << checked;
  EXPECT_THAT(checked.out, HasSubstr(tutorial("divergence")));
  EXPECT_THAT(checked.out, HasSubstr(tutorial("table")));

  const Outcome explained = in_pile("explain");
  EXPECT_THAT(explained.out, HasSubstr(tutorial("contraction")));
  EXPECT_THAT(explained.out, HasSubstr(tutorial("libm")));
  EXPECT_THAT(explained.out, HasSubstr(tutorial("patch")));

  const auto engine = project.fingerprint("pile/build/box2d");
  const Outcome applied = in_pile("fix");
  ASSERT_EQ(applied.exit_code, 0) << applied;
  EXPECT_THAT(project.read("pile/CMakeLists.txt"), ::testing::EndsWith(tutorial("lines")));
  const Outcome mended = in_pile("check-all");
  EXPECT_EQ(mended.exit_code, 0) << mended;
  EXPECT_THAT(mended.out, HasSubstr(tutorial("mended")));
  EXPECT_TRUE(project.fingerprint("pile/build/box2d") == engine);
}

}  // namespace
}  // namespace samestep::testing
