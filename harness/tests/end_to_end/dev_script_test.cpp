// How ./dev installs. It runs with a PATH of stand-ins, so it can install nothing.
#include <gmock/gmock.h>
#include <unistd.h>

#include "support/scratch_project.hpp"

namespace samestep::testing {
namespace {

using ::testing::HasSubstr;

class DevScript : public ::testing::Test {
 protected:
  DevScript() {
    project.copy_from_checkout("dev", "dev");
    stand_in("dpkg-query", R"(case "$*" in *libuv1-dev) exit 1 ;; *) printf installed ;; esac)");
    stand_in("apt-get", R"(echo "apt-get $*")");
    stand_in("sudo", R"(echo sudo; exec "$@")");
    stand_in("cmake", "");
    for (const char* program : {"bash", "dirname", "env"}) {
      fs::create_symlink(fs::path("/usr/bin") / program, project.path("bin") / program);
    }
    fs::permissions(project.path().parent_path(), fs::perms::others_exec, fs::perm_options::add);
    project.environment["CI"] = std::nullopt;
    project.environment["SHELL"] = "/bin/sh";
  }

  void stand_in(const std::string& name, const std::string& body) const {
    project.write("bin/" + name, "#!/bin/sh\n" + body + "\n");
    fs::permissions(project.path("bin/" + name), fs::perms::all);
  }

  /// Root is never asked, so under root the script runs as `nobody`.
  static std::string as_a_user(const std::string& arguments) {
    return std::string(::geteuid() == 0 ? "setpriv --reuid 65534 " : "") + "env PATH=bin ./dev " +
           arguments;
  }

  [[nodiscard]] Outcome dev(const std::string& arguments) const {
    return project.run({"sh", "-c", as_a_user(arguments)});
  }

  [[nodiscard]] Outcome dev_on_a_terminal(const std::string& answer) const {
    return project.run(
        {"sh", "-c", R"(echo "$0" | script -qec "$1" /dev/null)", answer, as_a_user("build")});
  }

  static constexpr const char* installation = "install -y --no-install-recommends libuv1-dev";
  ScratchProject project;
};

TEST_F(DevScript, SaysWhatIsMissingAndInstallsNothingUnasked) {
  const Outcome outcome = dev("build");
  EXPECT_EQ(outcome.exit_code, 4) << outcome;
  EXPECT_EQ(outcome.err,
            "dev: about to install libuv1-dev\n"
            "dev: there is no terminal to ask on. Install them, or pass --yes.\n");
}

TEST_F(DevScript, AsksOnATerminal) {
  const Outcome declined = dev_on_a_terminal("n");
  EXPECT_EQ(declined.exit_code, 4) << declined;
  EXPECT_THAT(declined.out, HasSubstr("nothing was installed"));
  EXPECT_THAT(dev_on_a_terminal("y").out, HasSubstr(installation));
}

TEST_F(DevScript, DoesNotAskWithYesOrInCi) {
  EXPECT_THAT(dev("build --yes").err, HasSubstr(installation));
  project.environment["CI"] = "true";
  EXPECT_THAT(dev("build").err, HasSubstr(installation));
}

TEST_F(DevScript, ListsWhatIsNeededWhereThereIsNoApt) {
  fs::remove(project.path("bin/apt-get"));
  const Outcome outcome = dev("build");
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_THAT(outcome.err, HasSubstr("this system has no apt"));
  EXPECT_THAT(outcome.err, HasSubstr("\n  libxxhash-dev\n"));
}

}  // namespace
}  // namespace samestep::testing
