#include <gtest/gtest.h>

#include <atomic>
#include <latch>
#include <thread>

#include "matrix/builds/preset_macros.hpp"
#include "util/glob.hpp"
#include "util/job_pool.hpp"
#include "util/words.hpp"

namespace samestep::tool {
namespace {

TEST(Glob, MatchesTheWholeName) {
  EXPECT_TRUE(glob_matches("gcc", "gcc"));
  EXPECT_FALSE(glob_matches("gcc", "gcc-fma"));
  EXPECT_FALSE(glob_matches("gcc", "arm64-gcc"));
  EXPECT_TRUE(glob_matches("*-fast-*", "clang-fast-fast-math"));
  EXPECT_TRUE(glob_matches("gcc*", "gcc"));
  EXPECT_TRUE(glob_matches("a?m6?-*c", "arm64-gcc"));
  EXPECT_FALSE(glob_matches("gcc?", "gcc"));
}

TEST(Words, AHostileNameStaysOneWord) {
  EXPECT_EQ(shell_words({"a", "b c", "$(x)'", ""}), R"(a 'b c' '$(x)'\''' '')");
}

TEST(PresetMacros, ExpandAsCMakeDoes) {
  const PresetMacros macros{"/a/b", "/a/b/c", "gcc", "Ninja", {{"X", "${presetName}!"}}};
  EXPECT_EQ(macros.expand("${sourceDir} ${sourceDirName} ${sourceParentDir} $env{X} [$penv{X}]"),
            "/a/b b /a gcc! []");
  EXPECT_EQ(macros.expand("$1 ${dollar}{generator} $vendor{x} ${"),
            "$1 ${generator} $vendor{x} ${");
}

TEST(JobPool, BuildsAndRunsShareOneLimit) {
  JobPool pool(4);
  std::atomic<unsigned> busy{0};
  std::atomic<unsigned> excesses{0};
  std::atomic<unsigned> done{0};
  const auto occupy = [&](unsigned slots) {
    if (busy.fetch_add(slots) + slots > 4) ++excesses;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    busy -= slots;
    ++done;
  };
  for (int build = 0; build < 3; ++build) {
    pool.add_wide([&](unsigned slots) {
      occupy(slots);
      for (int run = 0; run < 10; ++run) pool.add([&] { occupy(1); });
    });
  }
  pool.run();
  EXPECT_EQ(done, 33U);
  EXPECT_EQ(excesses, 0U);
}

TEST(JobPool, UsesEverySlot) {
  JobPool pool(3);
  unsigned granted = 0;
  std::latch all_running(3);
  pool.add_wide([&](unsigned slots) {
    granted = slots;
    for (int run = 0; run < 3; ++run) pool.add([&] { all_running.arrive_and_wait(); });
  });
  pool.run();
  EXPECT_EQ(granted, 3U);
  EXPECT_TRUE(all_running.try_wait());
}

TEST(JobPool, AnExceptionStartsNoMoreJobsAndReachesTheCaller) {
  JobPool pool(1);
  bool ran = false;
  pool.add([] { throw std::range_error("first"); });
  pool.add([&] { ran = true; });
  EXPECT_THROW(pool.run(), std::range_error);
  EXPECT_FALSE(ran);
}

}  // namespace
}  // namespace samestep::tool
