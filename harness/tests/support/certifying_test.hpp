#pragma once

#include <gmock/gmock.h>

#include <string>

#include <samestep/text.hpp>
#include "support/puppet_project.hpp"

namespace samestep::testing {

/// The puppet, committed.
class CertifyingTest : public ::testing::Test {
 protected:
  CertifyingTest() { project.commit(); }

  void expect(const Words& arguments, int exit_code, const std::string& message) const {
    const Outcome outcome = project.samestep(arguments);
    EXPECT_EQ(outcome.exit_code, exit_code) << outcome;
    EXPECT_THAT(outcome.out + outcome.err, ::testing::HasSubstr(message));
  }

  /// Writes and returns `c.json`, whose verdict must be as given.
  Json certify(Words arguments, int exit_code, const std::string& verdict,
               const std::string& message = {}) const {
    arguments.insert(arguments.begin(), {"certify", "--output", "c.json"});
    expect(arguments, exit_code, message);
    Json certificate = Json::parse(project.read("c.json"));
    EXPECT_EQ(certificate["verdict"], verdict);
    return certificate;
  }

  void declare(const std::string& command) const {
    project.write("CMakeLists.txt", project.read("CMakeLists.txt") + command + "\n");
  }

  /// Adds the simulation `twin`, in a runner of its own, and blesses it.
  void add_a_twin() const {
    project.write("twin.cpp", replaced(project.read("puppet.cpp"), "\"puppet\"", "\"twin\""));
    project.write("golden/twin/only.script", "frames 3\n1 0 push 1\n");
    declare("samestep_add_runner(twin_runner SOURCES twin.cpp GOLDEN_DIR golden)");
    project.prepare({project.tool, "bless"});
  }

  /// `bless` refuses a new name that Windows cannot hold, but one in the lock is still played. This
  /// one must sort before `long`.
  void add_blessed_script(const std::string& name, const std::string& text) const {
    project.write("golden/puppet/first.script", text);
    project.prepare({project.tool, "bless"});
    for (const std::string extension : {".script", ".golden"}) {
      fs::rename(project.path("golden/puppet/first" + extension),
                 project.path(concat({"golden/puppet/", name, extension})));
    }
    project.edit("golden/puppet/suite.lock", "first ", name + ' ');
  }

  [[nodiscard]] std::string head() const {
    return project.run({"git", "rev-parse", "HEAD"}).out.substr(0, 40);
  }

  static constexpr const char* runner = "build/samestep-matrix/gcc/build/puppet_runner";
  static constexpr const char* twin_runner = "build/samestep-matrix/gcc/build/twin_runner";

  PuppetProject project;
};

}  // namespace samestep::testing
