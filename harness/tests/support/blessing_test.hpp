#pragma once

#include <gmock/gmock.h>

#include <string>

#include "support/puppet_project.hpp"

namespace samestep::testing {

class BlessingTest : public ::testing::Test {
 protected:
  void expect_nothing_written(const Words& arguments, int exit_code,
                              const std::string& message) const {
    const auto before = project.fingerprint("golden");
    const Outcome outcome = project.samestep(arguments);
    EXPECT_EQ(outcome.exit_code, exit_code) << outcome;
    EXPECT_THAT(outcome.out + outcome.err, ::testing::HasSubstr(message));
    EXPECT_EQ(project.fingerprint("golden"), before);
  }

  void expect_blessed(const Words& arguments, const std::string& message) const {
    const Outcome outcome = project.samestep(arguments);
    EXPECT_EQ(outcome.exit_code, 0) << outcome;
    EXPECT_THAT(outcome.out, ::testing::HasSubstr(message));
    const Outcome checked = project.samestep({"check"});
    EXPECT_EQ(checked.exit_code, 0) << checked;
  }

  /// A file of the puppet's suite.
  [[nodiscard]] fs::path in_suite(const std::string& name) const {
    return project.path("golden/puppet/" + name);
  }

  void remove_goldens_and_lock() const {
    for (const char* name : {"long.golden", "short.golden", "suite.lock"}) {
      fs::remove(in_suite(name));
    }
  }

  PuppetProject project;
};

}  // namespace samestep::testing
