// The manual's examples were worked out with xxhsum, apart from this code.
#include <gtest/gtest.h>

#include <samestep/hash_file.hpp>
#include <samestep/play.hpp>
#include <samestep/runner.hpp>
#include <samestep/text.hpp>

#include "support/cart.hpp"
#include "support/checkout.hpp"
#include "support/memory_files.hpp"

namespace samestep::testing {
namespace {

std::string example(const std::string& name) {
  return documented_example("docs/reference/formats.md", name);
}

std::string runner_output(std::vector<std::string> arguments) {
  MemoryFiles files;
  files.contents["push.script"] = example("push.script");
  arguments.insert(arguments.end(), {"--output", "out"});
  EXPECT_EQ(run(arguments, files, {cart}), ExitCode::conforms) << files.told;
  return files.contents["out"];
}

TEST(DocumentedFormats, NormalForm) {
  EXPECT_EQ(normal_form(*parse_script(example("push.script"), "")), example("push.normal"));
}

TEST(DocumentedFormats, Rules) { EXPECT_EQ(cart.rules().normal_form(), example("cart.rules")); }

TEST(DocumentedFormats, GoldenAndLock) {
  MemoryFiles files;
  const std::unique_ptr<Sink> sink = std::move(*files.create("golden"));
  HashFileWriter writer(*sink, HashFileKind::golden);
  play(cart, *parse_script(example("push.script"), ""), writer);
  SuiteLock lock;
  lock.set({"push", 1, 3, *writer.finish()});
  EXPECT_EQ(files.contents["golden"], example("push.golden"));
  EXPECT_EQ(lock.text(), example("suite.lock"));
}

TEST(DocumentedFormats, Trace) {
  EXPECT_EQ(runner_output({"trace", "--script", "push.script"}), example("push.trace"));
}

TEST(DocumentedFormats, Dump) {
  EXPECT_EQ(runner_output({"dump", "--script", "push.script", "--frame", "2"}),
            example("push.dump"));
}

TEST(DocumentedFormats, Listing) { EXPECT_EQ(runner_output({"list"}), example("cart.list")); }

TEST(DocumentedFormats, Snapshot) {
  const std::string text = example("push.snapshot");
  std::string hex;
  for (std::string_view rest = text; !rest.empty();) {
    std::string_view line = take_until(rest, '\n');
    hex += take_until(line, ' ');
  }
  const Bytes documented = parse_hex_bytes(hex).value();
  const SnapshotLabel label{"cart", 1, cart.rules().digest(), 0};

  Cart state{samestep::Setup{}};
  EXPECT_EQ(*restore_snapshot(state, label, documented), 2U);
  EXPECT_EQ(state.x, -13);
  EXPECT_EQ(state.pushers, (Bytes{1, 0}));
  EXPECT_EQ(save_snapshot(state, label, 2), documented);
}

}  // namespace
}  // namespace samestep::testing
