#include "render/ci_reports.hpp"

#include <fmt/core.h>

#include <map>
#include <samestep/hasher.hpp>
#include <samestep/text.hpp>

#include "render/failure_text.hpp"
#include "render/text_report.hpp"

namespace samestep::tool {
namespace {

/// GitHub drops a summary of more than 1 MiB.
constexpr std::size_t longest_summary_part = 400'000;

bool is_failure(const Result& result) { return exit_code_of(result.status) != ExitCode::conforms; }

/// Writes each of the `special` characters by its number, in the given form.
std::string escaped(std::string_view text, std::string_view special, const char* form) {
  std::string safe;
  for (const char character : printable_lines(text)) {
    if (special.find(character) == std::string_view::npos) {
      safe += character;
    } else {
      safe += fmt::format(fmt::runtime(form), static_cast<int>(character));
    }
  }
  return safe;
}

std::string xml(std::string_view text) { return escaped(text, "<>&\"'", "&#{};"); }

std::string markdown(std::string_view text) {
  return escaped(text, "\\`*_[]<>&|~!#@$:\n", "&#{};");
}

std::string fenced(const std::string& whole) {
  const std::string text = printable_lines(whole.substr(0, longest_summary_part));
  std::string fence = "```";
  while (text.find(fence) != std::string::npos) fence += fence;
  return concat(
      {fence, "\n", text, whole.size() > longest_summary_part ? "\n...\n" : "", fence, "\n\n"});
}

struct TestSuite {
  std::size_t tests = 0;
  std::map<std::string_view, std::size_t> outcomes;
  std::string cases;

  /// `outcome` is the element that says why it did not pass, if it did not.
  void add(std::string_view group, std::string_view name, std::string_view outcome,
           std::string_view message, std::string_view details) {
    ++tests;
    ++outcomes[outcome];
    cases += fmt::format(R"(    <testcase classname="{}" name="{}">)", xml(group), xml(name));
    if (!outcome.empty()) {
      cases += fmt::format(R"(<{0} message="{1}">{2}</{0}>)", outcome, xml(message), xml(details));
    }
    cases += "</testcase>\n";
  }
};

std::string_view junit_outcome(const Result& result) {
  if (result.status == Status::skipped) return "skipped";
  if (!is_failure(result)) return {};
  return exit_code_of(result.status) == ExitCode::diverged ? "failure" : "error";
}

std::string script_file(const Report& report, const Result& result,
                        const fs::path& project_folder) {
  for (const std::string& folder : report.golden_folders) {
    const fs::path script =
        project_folder /
        path_of(concat({folder, "/", result.simulation, "/", result.script, ".script"}));
    std::error_code unusable;
    if (fs::is_regular_file(script, unusable))
      return shown(fs::absolute(script).lexically_normal());
  }
  return {};
}

}  // namespace

std::string render_junit(const Report& report) {
  std::map<const CellResult*, std::string> details;
  for (const Finding& finding : findings_of(report)) {
    for (const CellResult* result : finding.results) details[result] = finding.text;
  }
  std::map<std::string, TestSuite> suites;
  for (const CellResult& result : report.results) {
    suites[result.preset].add(concat({result.preset, ".", result.simulation}),
                              result.script.empty()
                                  ? "(build)"
                                  : result.script + (result.is_trial() ? ":" + result.check : ""),
                              junit_outcome(result), status_name(result.status),
                              details.contains(&result) ? details[&result] : result.reason);
  }
  for (const Problem& problem : report.problems) {
    TestSuite& whole_run = suites["samestep"];
    whole_run.add("samestep", "error " + decimal(whole_run.tests + 1), "error", "error",
                  problem.message);
  }

  std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"samestep\">\n";
  for (auto& [name, suite] : suites) {
    text += fmt::format(
        "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\">\n{}  "
        "</testsuite>\n",
        xml(name), suite.tests, suite.outcomes["failure"], suite.outcomes["error"],
        suite.outcomes["skipped"], suite.cases);
  }
  return text + "</testsuites>\n";
}

std::string render_markdown(const Report& report) {
  std::string text = "## samestep: " + summary_line(report) + '\n';
  std::string details;
  for (const Problem& problem : report.problems) details += "error: " + problem.message + "\n\n";
  for (const Finding& finding : findings_of(report)) details += finding.text + '\n';
  for (const std::string& note : report.notes_and_skips()) details += "NOTE  " + note + '\n';
  if (!details.empty()) text += fenced(details);

  std::map<std::string, std::map<Status, std::size_t>> counts;
  for (const CellResult& result : report.results) ++counts[result.preset][result.status];
  text += "| Preset | Target | Compiler | Run | Scripts and trials |\n|---|---|---|---|---|\n";
  for (const PresetIdentity& preset : report.presets) {
    std::string scripts;
    for (const auto& [status, count] : counts[preset.name]) {
      const std::string_view bold = exit_code_of(status) == ExitCode::conforms ? "" : "**";
      scripts += fmt::format("{0}{1}{2} {3}{1}", scripts.empty() ? "" : ", ", bold, count,
                             status_name(status));
    }
    text +=
        fmt::format("| {} | {} | {} | {} | {} |\n", markdown(preset.name), markdown(preset.target),
                    markdown(preset.compiler), preset.emulation(), scripts);
  }
  return text;
}

std::string render_annotations(const Report& report, const fs::path& project_folder) {
  const auto data = [](std::string_view text) { return escaped(text, "%\n", "%{:02X}"); };
  const auto property = [](std::string_view text) { return escaped(text, "%\n:,", "%{:02X}"); };
  std::string text;
  for (const Problem& problem : report.problems) {
    text += fmt::format("::error title=samestep::{}\n", data(problem.message));
  }
  for (const Finding& finding : findings_of(report)) {
    const CellResult& result = *finding.results.front();
    if (!is_failure(result)) continue;
    std::string_view body = finding.text;
    const std::string_view title = take_until(body, '\n');
    const std::string file = script_file(report, result, project_folder);
    text += fmt::format("::error {}title={}::{}\n",
                        file.empty() ? "" : concat({"file=", property(file), ","}), property(title),
                        data(body));
  }
  return text;
}

// The token is made from the text, which therefore cannot hold it.
std::string without_workflow_commands(const std::string& text) {
  return fmt::format("::stop-commands::{0}\n{1}::{0}::\n", hex64(hash_text(text)), text);
}

}  // namespace samestep::tool
