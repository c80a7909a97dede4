// The HTML page, in a real browser.
#include <unistd.h>

#include "support/certifying_test.hpp"

namespace samestep::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class Page : public CertifyingTest {
 protected:
  [[nodiscard]] std::string browse(const Words& options) const {
    Words command{"chromium",
                  "--headless",
                  "--disable-gpu",
                  "--disable-quic",
                  "--no-first-run",
                  "--disable-background-networking",
                  "--disable-component-update",
                  "--disable-sync",
                  "--disable-dev-shm-usage",
                  "--user-data-dir=" + project.path("../browser").string()};
    if (::geteuid() == 0) command.emplace_back("--no-sandbox");
    command.insert(command.end(), options.begin(), options.end());
    command.push_back("file://" + project.path("page.html").string());
    const Outcome outcome = project.run(command);
    EXPECT_EQ(outcome.exit_code, 0) << outcome;
    return outcome.out;
  }

  /// What the browser makes of the page, which a frame of the test's own asks it.
  [[nodiscard]] Json rendered(const std::string& colour_scheme) const {
    project.write("page.html", R"(<iframe src="report.html" width="420" onload="
      const page = contentDocument, all = (query) => [...page.querySelectorAll(query)];
      const style = contentWindow.getComputedStyle(page.body);
      document.body.textContent = '@@' + encodeURIComponent(JSON.stringify({
        text: page.body.innerText, ink: style.color, paper: style.backgroundColor,
        tags: [...new Set(all('body *').map((one) => one.localName))],
        cells: all('.grid td').map((cell) => cell.innerText),
        drawings: all('svg[role=img]').map((svg) => svg.ariaLabel),
        points: all('circle').map((point) => point.textContent),
        dead_links: all('a').filter((a) => !page.getElementById(a.hash.slice(1))).length,
        loaded: contentWindow.performance.getEntriesByType('resource').length,
        spills: page.documentElement.scrollWidth > page.documentElement.clientWidth,
      })).replaceAll('%', '=') + '@@'"></iframe>)");
    const std::string dom = browse({"--allow-file-access-from-files", "--dump-dom",
                                    "--blink-settings=preferredColorScheme=" + colour_scheme});
    std::string json;
    for (std::size_t i = dom.find("@@") + 2; i < dom.rfind("@@"); ++i) {
      const bool is_escape = dom[i] == '=';
      json += is_escape ? static_cast<char>(std::stoi(dom.substr(i + 1, 2), nullptr, 16)) : dom[i];
      if (is_escape) i += 2;
    }
    return Json::parse(json);
  }

  static constexpr const char* dark = "0";
  static constexpr const char* light = "1";
};

TEST_F(Page, ShowsADivergenceInLightAndDarkWithoutRelyingOnColour) {
  certify({"--preset", "gcc"}, 0, "pass");
  project.make_odd_preset("drift", 17);
  expect({"check", "--html", "report.html", "--certificate", "c.json"}, 1, "DIVERGED");

  Json page = rendered(light);
  EXPECT_EQ(page["cells"],
            Json::array({"\u2713 pass", "\u2717 diverged at 17", "\u2713 pass", "\u2713 pass"}));
  EXPECT_EQ(page["drawings"][0], "frame 17 of 20; frames 0-16 match");
  // One field is off by one from then on: four samples in each of the two plots.
  EXPECT_EQ(page["points"],
            Json::array({"frame 17: 1", "frame 18: 1", "frame 19: 1", "frame 20: 1", "frame 17: 1",
                         "frame 18: 1", "frame 19: 1", "frame 20: 1"}));
  for (const char* text :
       {"Group 1\tgcc\tmatches the goldens", "Group 2\todd\tpuppet/long: diverged at 17",
        "position\ti64\t20\t21\t+1", "VALID c.json"}) {
    EXPECT_THAT(page["text"].get<std::string>(), HasSubstr(text));
  }
  EXPECT_EQ(page["dead_links"], 0);
  EXPECT_EQ(page["loaded"], 0);
  EXPECT_EQ(page["spills"], false);
  EXPECT_EQ(page["paper"], "rgb(255, 255, 255)");
  page = rendered(dark);
  EXPECT_EQ(page["paper"], "rgb(17, 21, 26)");
  EXPECT_EQ(page["ink"], "rgb(226, 232, 238)");
}

TEST_F(Page, UsersTextStaysTextInEveryOutput) {
  const std::string name = "<img src=x onerror='a()'> \"&amp\" `b` *c* ::d";
  project.edit("puppet.cpp", R"(v("position", position))",
               R"(v("</code><script>\x1b[2J", position))");
  add_blessed_script(name, "frames 9\n1 0 push 1\n");
  project.make_odd_preset("drift", 8);
  const Outcome outcome =
      project.samestep({"certify", "--runner", runner, "--launcher", "env PUPPET_IS_ODD=1",
                        "--name", "<h5>odd", "--output", "<u>.json", "--html", "report.html",
                        "--junit", "junit.xml", "--summary", "summary.md"});
  EXPECT_EQ(outcome.exit_code, 1) << outcome;
  EXPECT_THAT(outcome.out, Not(HasSubstr("\x1b")));
  EXPECT_EQ(project.run({"xmllint", "--xpath", "string(//testcase[1]/@name)", "junit.xml"}).out,
            name + "\n");
  EXPECT_THAT(project.read("summary.md"), HasSubstr("| &#60;h5&#62;odd |"));

  Json page = rendered(light);
  for (const std::string& text :
       Words{name, "</code><script>\\x1b[2J", "<h5>odd", "FAILING <u>.json"}) {
    EXPECT_THAT(page["text"].get<std::string>(), HasSubstr(text));
  }
  for (const char* tag : {"img", "script", "h5", "u"}) {
    EXPECT_THAT(page["tags"].get<Words>(), Not(::testing::Contains(tag)));
  }
}

TEST_F(Page, ReportKeepsTheGrowthAndTheCauseAndListsCertificates) {
  project.prepare({project.tool, "certify", "--preset", "gcc", "--output", "build/out/gcc.json"});
  project.make_every_preset("slip", 18);
  expect({"check", "--artifacts", "build/out/job"}, 1, "DIVERGED");
  // The puppet's earlier build slips as well, so nothing has the expected state.
  expect({"report", "build/out", "--html", "report.html"}, 1, "VALID      build/out/gcc.json");
  EXPECT_THAT(project.read("report.html"), HasSubstr("Cause: code-change, likely."));

  project.environment.erase("PUPPET_IS_ODD");
  expect({"check", "--artifacts", "build/out/job"}, 1, "DIVERGED");
  expect({"report", "build/out", "--html", "report.html"}, 1, "DIVERGED");
  EXPECT_EQ(rendered(light)["points"],
            Json::array({"frame 18: 1", "frame 19: 0", "frame 20: 0", "frame 18: 1.19209e-07",
                         "frame 19: 0", "frame 20: 0"}));
}

}  // namespace
}  // namespace samestep::testing
