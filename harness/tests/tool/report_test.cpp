#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "check/diagnosis.hpp"
#include "render/json_report.hpp"
#include "render/table.hpp"
#include "render/text_report.hpp"
#include "support/checkout.hpp"

namespace samestep::tool {
namespace {

Report documented_report() {
  CellResult result;
  result.preset = "arm64-gcc";
  result.simulation = "pong";
  result.script = "rally";
  result.status = Status::diverged;
  result.frames = 300;
  result.frames_compared = 150;
  result.frame = 149;
  result.expected_hash = 0xAA;
  result.actual_hash = 0xBB;
  result.golden = 0xCC;
  const FieldDifference field{"balls[2].vx", fields(1.5F).front(), fields(1.5000001F).front()};
  result.diagnosis = Diagnosis{"gcc", {field}, 1, {}, {}};

  Report report;
  report.rerun.words = {"samestep", "check"};
  report.suite_digest = 0x5D1C0A7BE2F4A913;
  report.golden_folders = {"golden"};
  report.presets = {{"arm64-gcc",
                     "aarch64-linux",
                     "gcc 12.2.0",
                     "/usr/bin/aarch64-linux-gnu-g++",
                     "-O2 -g -DNDEBUG",
                     true,
                     {{"fused", "yes"}},
                     {}}};
  report.results = {result};
  return report;
}

TEST(Report, TheJsonIsAsDocumented) {
  EXPECT_EQ(nlohmann::json::parse(render_json(documented_report())),
            nlohmann::json::parse(
                testing::documented_example("docs/reference/formats.md", "results.json")));
}

TEST(Report, TheTextIsAsDocumented) {
  Report report = documented_report();
  report.results[0].diagnosis->notes = {platform_note("gcc")};
  for (const char* preset : {"clang", "gcc"}) {
    report.presets.emplace(report.presets.begin())->name = preset;
    CellResult& result = report.results.emplace_back();
    result.preset = preset;
    result.simulation = "pong";
    result.script = "rally";
    result.status = Status::pass;
    result.frames_compared = 301;
  }
  report.sort_results();
  EXPECT_EQ(render_text(report, 100), testing::documented_example("README.md", "divergence"));
}

TEST(Report, AWideTableGoesOnInBlocks) {
  EXPECT_EQ(render_table({{"", "one", "two", "three"}, {"\u4e2d", "1", "2", "3"}}, 12),
            "    one  two\n\u4e2d  1    2\n\n    three\n\u4e2d  3\n");
}

}  // namespace
}  // namespace samestep::tool
