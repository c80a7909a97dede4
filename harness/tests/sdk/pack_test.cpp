#include <gmock/gmock.h>

#include <samestep/hasher.hpp>
#include <samestep/pack.hpp>
#include <samestep/runner.hpp>
#include <samestep/text.hpp>

#include "support/cart.hpp"
#include "support/checkout.hpp"
#include "support/memory_files.hpp"

namespace samestep::testing {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::StartsWith;

class PackRun : public ::testing::Test {
 protected:
  static std::string documented(const std::string& name) {
    return documented_example("docs/reference/formats.md", name);
  }

  ExitCode play_pack(const Simulation& simulation = cart) {
    return run({"pack", "--pack", "p", "--output", "out", "--executable", "me"}, files,
               {simulation});
  }

  MemoryFiles files;
  std::string& list = files.contents["p/pack.txt"] = documented("pack.txt");
  std::string& script = files.contents["p/e4f353dec744dcda.script"] = documented("push.normal");
};

TEST_F(PackRun, TheDocumentedPackIsWrittenAsItReads) {
  const Pack pack{
      "handheld",
      std::nullopt,
      std::nullopt,
      0x0123456789ABCDEF,
      {{"cart", 0xE4F353DEC744DCDA, "push", std::nullopt}, {"cart", 0xE4F353DEC744DCDA, "", 2}}};
  EXPECT_EQ(pack.text(), list);
  EXPECT_EQ(Pack::read(files, "p/pack.txt")->id(), pack.id());
}

TEST_F(PackRun, TheResultRepeatsThePackAndHoldsEachJobsFile) {
  files.contents["me"] = "abc";
  ASSERT_EQ(play_pack(), ExitCode::conforms) << files.told;
  const std::string& result = files.contents["out"];
  EXPECT_THAT(result, StartsWith("samestep-result 1\n" + list +
                                 "samestep-runner 1\nexecutable 78af5f94892f3950\n"));
  EXPECT_THAT(result, HasSubstr("\nsamestep-traits 1\n"));
  EXPECT_THAT(result, EndsWith(documented("push.trace") + documented("push.dump")));
}

TEST_F(PackRun, ASpoiltPackIsNotPlayed) {
  script = replaced(script, "seed 7", "seed 8");
  EXPECT_EQ(play_pack(), ExitCode::malformed);
  EXPECT_THAT(files.told, HasSubstr("e4f353dec744dcda.script was edited"));

  list = replaced(list, "tree unknown", "tree clean");
  EXPECT_EQ(play_pack(), ExitCode::malformed);
  EXPECT_THAT(files.told, HasSubstr("pack.txt:8: the digest does not match"));

  list = resealed(replaced(list, "nonce", "tree dirty\nnonce"));
  EXPECT_EQ(play_pack(), ExitCode::malformed);
  EXPECT_THAT(files.told, HasSubstr("this is not a pack as samestep writes one"));
}

TEST_F(PackRun, ARunnerOfAnotherSimulationSaysSo) {
  EXPECT_EQ(play_pack(simulation_of<Cart>("wagon", 1)), ExitCode::could_not_run);
  EXPECT_THAT(files.told, HasSubstr("the pack is for no simulation that this runner holds"));
}

}  // namespace
}  // namespace samestep::testing
