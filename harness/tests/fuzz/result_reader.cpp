#include <nlohmann/json.hpp>

#include "ci/merge.hpp"
#include "ci/result_file.hpp"
#include "fuzz/target.hpp"
#include "render/ci_reports.hpp"
#include "render/html/page.hpp"
#include "render/json_report.hpp"
#include "render/text_report.hpp"
#include "support/checkout.hpp"
#include "util/failure.hpp"

namespace samestep::testing {
namespace {

/// Goes the whole way of `report`: reads, merges and renders.
bool examine_results(const std::string& bytes) {
  const fs::path origin = build_folder() / "no such folder" / "results.json";
  tool::Report merged;
  merged.outcome = tool::MergeOutcome();
  try {
    const tool::ResultFile part = tool::parse_result_file(bytes, origin);
    require(part.worst_result_or_problem() != ExitCode::conforms ||
                nlohmann::json::parse(bytes)["verdict"] == "pass",
            "a failure is never read as a pass");
    tool::Merger merger(merged);
    merger.add(part, origin);
    merger.finish({}, {}, {});
  } catch (const tool::Failure& failure) {
    require_a_message(failure.what());
    return false;
  }
  merged.sort_results();
  for (const std::string& text :
       {tool::render_text(merged, 80), tool::render_junit(merged), tool::render_markdown(merged),
        tool::render_html(merged), tool::render_annotations(merged, origin.parent_path())}) {
    require_a_message("text: " + text);
  }
  const tool::ResultFile again = tool::parse_result_file(tool::render_json(merged), origin);
  require(again.worst_result_or_problem() == merged.exit_code() &&
              again.results.size() == merged.results.size(),
          "merged results can be read again");
  return true;
}

std::vector<std::string> result_seeds() {
  const std::string results = documented_example("docs/reference/formats.md", "results.json");
  return {results, replaced(results, R"("status": "diverged")", R"("status": "pass")"),
          replaced(results, R"("causes": [], "notes": []}]})", R"(
    "growth": [{"frame": 149, "fields": 1, "largest_error": 1e-7}, {"frame": 300, "fields": 0}],
    "causes": [{"kind": "k", "confidence": "likely", "evidence": "\u001b", "fix": "f"}]},
    {"preset": "p", "simulation": "s", "script": "x", "status": "crashed", "reason": "r\n",
     "last_good_frame": 1, "log": "a.log", "dump": "/a.dump"}],
    "undescribed": [{"type": "T<\u001b>", "member": "m", "file": "a,b.c", "line": 1}],
    "runners": [{"path": "r", "launcher": ["l"], "simulations": ["s"]}]})")};
}

}  // namespace

const FuzzTarget result_reader{examine_results, result_seeds};

}  // namespace samestep::testing
