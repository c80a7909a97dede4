// The cache of the SDK's objects, with a compiler that counts what it compiles.
#include <gmock/gmock.h>

#include <algorithm>

#include "support/scratch_project.hpp"

namespace samestep::testing {
namespace {

class SdkCache : public ::testing::Test {
 protected:
  SdkCache() {
    project.write(
        "cc", "#!/bin/sh\ncase \" $* \" in *' -c '*) echo >>compiled ;; esac\nexec gcc \"$@\"\n");
    fs::permissions(project.path("cc"), fs::perms::owner_all);
    project.write("compiled", "");
    for (const std::string folder : {"a", "b"}) {
      project.write(folder + "/main.c", "#include \"value.h\"\nint main(void) { return VALUE; }\n");
      project.write(folder + "/value.h", "#define VALUE 3\n");
    }
    project.environment["SAMESTEP_SDK_CACHE"] = project.path("cache");
  }

  [[nodiscard]] Words command(const std::string& folder, const std::string& flag) const {
    return {"cmake",
            "-DCOMPILER_VERSION=1",
            "-P",
            checkout() / "harness/cmake/cached_compile.cmake",
            "--",
            project.path("cc"),
            "-I" + folder,
            flag,
            "-MD",
            "-MT",
            "main.o",
            "-MF",
            "main.d",
            "-o",
            "main.o",
            "-c",
            folder + "/main.c"};
  }

  /// The exit code of the program that the object gives.
  int build_and_run(const std::string& folder, const std::string& flag = "-O1") const {
    fs::remove(project.path("main.o"));
    project.prepare(command(folder, flag));
    return project.run({"sh", "-c", "gcc main.o && ./a.out"}).exit_code;
  }

  [[nodiscard]] std::size_t compilations() const { return project.read("compiled").size(); }

  ScratchProject project;
};

TEST_F(SdkCache, ServesTheSameTextFromAnotherFolderAndStillListsTheHeaders) {
  EXPECT_EQ(build_and_run("a"), 3);
  EXPECT_EQ(build_and_run("b"), 3);
  EXPECT_EQ(compilations(), 1U);
  EXPECT_THAT(project.read("main.d"), ::testing::HasSubstr("b/value.h"));
}

TEST_F(SdkCache, CompilesAgainForAnotherHeaderFlagOrCompiler) {
  EXPECT_EQ(build_and_run("a"), 3);
  project.write("a/value.h", "#define VALUE 4\n");
  EXPECT_EQ(build_and_run("a"), 4);
  EXPECT_EQ(build_and_run("a", "-fwrapv"), 4);
  project.prepare({"touch", "-d", "yesterday", "cc"});
  EXPECT_EQ(build_and_run("a", "-fwrapv"), 4);
  EXPECT_EQ(compilations(), 4U);
}

TEST_F(SdkCache, PassesAnArgumentWithASemicolonWhole) {
  project.write("a/value.h", "");
  EXPECT_EQ(build_and_run("a", "-DVALUE=5;return 6"), 5);
}

TEST_F(SdkCache, IsNotUsedWhenTurnedOffOrWithAFlagWhoseEffectItCannotSee) {
  for (const char* flag : {"-march=native", "-fprofile-arcs", "-save-temps"})
    project.prepare(command("a", flag));
  project.environment["SAMESTEP_SDK_CACHE"] = "OFF";
  EXPECT_EQ(build_and_run("a"), 3);
  EXPECT_EQ(compilations(), 4U);
  EXPECT_FALSE(fs::exists(project.path("cache")));
  EXPECT_FALSE(fs::exists(project.path("OFF")));
}

TEST_F(SdkCache, ADamagedEntryOrAnUnusableFolderCostsOnlyACompilation) {
  EXPECT_EQ(build_and_run("a"), 3);
  fs::resize_file(fs::directory_iterator(project.path("cache"))->path(), 100);
  EXPECT_EQ(build_and_run("a"), 3);
  EXPECT_EQ(build_and_run("a"), 3);
  EXPECT_EQ(compilations(), 2U);
  project.environment["SAMESTEP_SDK_CACHE"] = project.path("cc/below a file");
  EXPECT_EQ(build_and_run("a"), 3);
}

TEST_F(SdkCache, ManyBuildsMayFillItAtOnce) {
  Words many{"sh", "-ec", R"(for n in 1 2 3 4 5 6 7 8; do
      mkdir $n; cp -r a $n; (cd $n; "$@"; gcc main.o; ./a.out || echo $?) &
    done; wait)",
             "sh"};
  std::ranges::copy(command("a", "-O1"), std::back_inserter(many));
  EXPECT_EQ(project.run(many).out, "3\n3\n3\n3\n3\n3\n3\n3\n");
  EXPECT_EQ(project.fingerprint("cache").size(), 1U);
}

TEST_F(SdkCache, DropsItsOwnOldEntriesAndNothingElse) {
  EXPECT_EQ(build_and_run("a"), 3);
  const fs::path old = fs::directory_iterator(project.path("cache"))->path();
  project.write("cache/mine.o", "");
  project.prepare({"touch", "-d", "31 days ago", old, "cache/mine.o"});
  EXPECT_EQ(build_and_run("a", "-O2"), 3);
  EXPECT_FALSE(fs::exists(old));
  EXPECT_TRUE(fs::exists(project.path("cache/mine.o")));
}

}  // namespace
}  // namespace samestep::testing
