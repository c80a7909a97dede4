#include "render/ci_reports.hpp"

#include <gmock/gmock.h>

#include "support/scratch_project.hpp"

namespace samestep::tool {
namespace {

using ::testing::HasSubstr;

Report hostile_report() {
  CellResult result;
  result.preset = "a|b*<i>";
  result.simulation = "pong";
  result.script = "x,y:\"&]]>";
  result.status = Status::damaged;
  result.reason = "100%\n```\n::set-output \x1b\xff</error>";
  Report report;
  report.outcome = MergeOutcome();
  report.presets.emplace_back().name = result.preset;
  report.results = {result};
  return report;
}

TEST(CiReports, JunitIsWellFormedAndKeepsTheText) {
  const testing::ScratchProject scratch;
  scratch.write("junit.xml", render_junit(hostile_report()));
  const auto query = [&](const std::string& path) {
    return scratch.run({"xmllint", "--xpath", "string(" + path + ")", "junit.xml"}).out;
  };
  EXPECT_EQ(query("//testcase/@name"), "x,y:\"&]]>\n");
  EXPECT_EQ(query("//testsuite/@errors"), "1\n");
  EXPECT_THAT(query("//error"), HasSubstr(R"(::set-output \x1b\xff</error>)"));
}

TEST(CiReports, NothingBreaksOutOfTheMarkdown) {
  const std::string text = render_markdown(hostile_report());
  EXPECT_THAT(text, HasSubstr("\n``````\nDAMAGED"));
  EXPECT_THAT(text, HasSubstr("\n| a&#124;b&#42;&#60;i&#62; |  |  |  | **1 damaged** |\n"));
}

TEST(CiReports, AnAnnotationIsOneLine) {
  EXPECT_EQ(render_annotations(hostile_report(), "."),
            "::error title=DAMAGED  pong/x%2Cy%3A\"&]]> on a|b*<i>::"
            "  100%25%0A  ```%0A  ::set-output \\x1b\\xff</error>%0A\n");
}

}  // namespace
}  // namespace samestep::tool
