#include "render/failure_text.hpp"

#include <fmt/format.h>

#include <map>
#include <samestep/text.hpp>
#include <tuple>

#include "render/diagnosis_text.hpp"
#include "render/hunt_report.hpp"
#include "util/words.hpp"

namespace samestep::tool {
namespace {

/// Results that read the same but for their preset.
using Group = std::vector<const CellResult*>;

/// A preset that did not build says the same of every script, so it is said once.
bool concerns_whole_preset(const CellResult& result) {
  if (result.is_trial()) return false;
  return result.status == Status::skipped || result.status == Status::build_failed ||
         result.omission == Omission::no_results;
}

std::vector<Group> group_failures(const Report& report) {
  using Key = std::tuple<std::string, Status, std::optional<std::uint32_t>,
                         std::optional<std::uint32_t>, std::optional<std::uint64_t>, std::string>;
  std::map<Key, std::size_t> position;
  std::vector<Group> groups;
  for (const CellResult& result : report.results) {
    if (result.status == Status::pass) continue;
    // A certificate's own lines give each waiver.
    if (result.omission == Omission::waived || result.omission == Omission::is_the_reference)
      continue;
    if (result.status == Status::skipped && result.is_trial()) continue;
    const std::string subject = concerns_whole_preset(result) ? result.preset : title_of(result);
    Key key{subject,      result.status, result.frame, result.last_good_frame, result.actual_hash,
            result.reason};
    // A trial's command names its presets, and its cause may be another on each.
    if (result.is_trial()) std::get<0>(key) += " on " + result.preset;
    if (result.status == Status::expected_divergence && !result.diagnosis)
      key = {subject, result.status, {}, {}, {}, result.reason};
    // Presets that part on the same frame with the same state may still have other causes later.
    if (report.command == "explain" && result.diagnosis)
      std::get<0>(key) += diagnosis_lines(*result.diagnosis);
    const auto [entry, is_new] = position.emplace(key, groups.size());
    (is_new ? groups.emplace_back() : groups[entry->second]).push_back(&result);
  }
  return groups;
}

std::string heading(const Group& group, std::size_t matching) {
  const CellResult& first = *group.front();
  const std::string status = status_heading(first.status);
  if (concerns_whole_preset(first)) return fmt::format("{}  {}\n", status, printable(first.preset));

  std::vector<std::string> presets;
  for (const CellResult* result : group) {
    if (presets.empty() || presets.back() != result->preset) presets.push_back(result->preset);
  }
  const std::string name = cell_name(first.simulation, first.script);
  if (first.is_trial()) {
    return fmt::format("{}  {} on {}, in the {} trial\n", status, name,
                       printable(fmt::format("{}", fmt::join(presets, ", "))),
                       printable(first.check));
  }
  const std::string others = matching == 0
                                 ? ""
                                 : fmt::format(" ({} {})", counted(matching, "other preset"),
                                               matching == 1 ? "matches" : "match");
  return fmt::format("{}  {}{}on {}{}\n", status, name, name.empty() ? "" : " ",
                     printable(fmt::format("{}", fmt::join(presets, ", "))), others);
}

/// `explain` compares with a golden or a preset, and not with a recording.
bool has_a_reference(const CellResult& result) {
  if (result.golden) return true;
  return result.diagnosis && !result.diagnosis->witness.empty() &&
         !result.diagnosis->is_against_a_recording;
}

std::string failure_text(const Report& report, const Group& group, std::size_t matching) {
  const CellResult& result = *group.front();
  if (result.status == Status::expected_divergence && !result.diagnosis) {
    return heading(group, 0) + indented(result.reason, "  ");
  }
  std::string text = heading(group, matching);
  if (result.save_frame) {
    text += fmt::format(
        "  {}after restoring frame {}{}\n",
        result.frame ? fmt::format("frame {} of {}, ", *result.frame, result.frames) : "",
        *result.save_frame,
        result.saved_on.empty() ? "" : ", as saved on " + result.saved_on.front());
  } else if (result.frame && result.actual_hash) {
    text += indented(describe_first_bad_frame(*result.frame, result.frames), "  ");
  } else if (result.frame) {
    text += fmt::format("  frame {} of {}\n", *result.frame, result.frames);
  }
  if (result.diagnosis) text += diagnosis_lines(*result.diagnosis);
  text += indented(result.reason, "  ");

  const ExitCode exit_code = exit_code_of(result.status);
  if (result.last_good_frame) {
    text += fmt::format("  last good frame {} of {}\n", *result.last_good_frame, result.frames);
  }
  if (exit_code == ExitCode::could_not_run && !result.log.empty()) {
    text += fmt::format("  log    {}\n", shown(result.log));
    text += indented(log_excerpt(result.log), "  | ");
  }
  if (report.command == "hunt") return text + hunt_lines(report, result);
  const bool was_run = exit_code == ExitCode::diverged || !result.log.empty();
  const std::string again = command_to_repeat(report, result);
  if (was_run && report.command != "bless" && !again.empty()) text += "  again  " + again + '\n';
  if (result.status == Status::diverged && result.actual_hash && !result.is_trial() &&
      report.command != "explain" && report.invocation_takes_a_preset && !again.empty() &&
      has_a_reference(result)) {
    text += "  why    " + command_for(report, result, "explain") + '\n';
  }
  return text;
}

}  // namespace

std::string cell_name(std::string_view simulation, std::string_view script) {
  return printable(concat({simulation, script.empty() ? "" : "/", script}));
}

std::string command_for(const Report& report, const CellResult& result, std::string_view verb) {
  std::vector<std::string> command = report.invocation;
  if (command.empty()) return {};
  command[1] = verb;
  if (report.invocation_takes_a_preset) {
    // With no golden, the first preset is the reference.
    const bool has_no_golden = !result.golden || report.command == "bless";
    if (verb == "explain" && has_no_golden && result.diagnosis &&
        !result.diagnosis->witness.empty()) {
      command.insert(command.end(), {"--preset", result.diagnosis->witness});
    }
    command.insert(command.end(), {"--preset", result.preset});
  }
  if (!result.script.empty() && !concerns_whole_preset(result)) {
    command.insert(command.end(), {"--simulation", result.simulation, "--script", result.script});
  }
  if (result.is_trial()) {
    if (!result.saved_on.empty())
      command.insert(command.end(), {"--preset", result.saved_on.front()});
    command.insert(command.end(), {"--trial", result.check});
    command.insert(command.end(), report.trial_arguments.begin(), report.trial_arguments.end());
  }
  return printable(shell_words(command));
}

std::string command_to_repeat(const Report& report, const CellResult& result) {
  return command_for(report, result,
                     report.command == "explain" && !result.is_trial() ? "explain" : "check");
}

std::vector<Finding> findings_of(const Report& report) {
  std::map<std::string, std::size_t> matching;
  for (const CellResult& result : report.results) {
    if (result.status == Status::pass && !result.is_trial())
      ++matching[cell_name(result.simulation, result.script)];
  }
  std::vector<Finding> findings;
  for (const Group& group : group_failures(report)) {
    const std::string name = cell_name(group.front()->simulation, group.front()->script);
    findings.push_back({group, failure_text(report, group, matching[name])});
  }
  return findings;
}

}  // namespace samestep::tool
