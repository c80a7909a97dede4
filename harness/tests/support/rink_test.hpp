#pragma once

#include <gmock/gmock.h>

#include "support/scratch_project.hpp"

namespace samestep::testing {

/// The project of fixtures/live, with the puppet's presets `gcc` and `odd`, and no script yet.
class RinkTest : public ::testing::Test {
 protected:
  RinkTest() {
    project.copy_from_checkout("harness/tests/fixtures/live", ".");
    project.copy_from_checkout("harness/tests/fixtures/puppet/CMakePresets.json",
                               "CMakePresets.json");
    project.copy_from_checkout("toolchains", "toolchains");
    project.environment["samestep_DIR"] = checkout() / "harness/cmake";
  }

  void build(const std::string& target) const {
    project.prepare({"cmake", "--preset", "samestep-gcc"});
    project.prepare({"cmake", "--build", "build/samestep-gcc", "--target", target});
  }

  Outcome expect(const Words& arguments, int exit_code, const std::string& message) const {
    Outcome outcome = project.samestep(arguments);
    EXPECT_EQ(outcome.exit_code, exit_code) << outcome;
    EXPECT_THAT(outcome.out + outcome.err, ::testing::HasSubstr(message));
    return outcome;
  }

  ScratchProject project;
};

}  // namespace samestep::testing
