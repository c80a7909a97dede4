#include "ci/merge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <samestep/text.hpp>

#include "util/failure.hpp"
#include "util/words.hpp"

namespace samestep::tool {
namespace {

/// What two identities both know, and disagree on.
std::optional<std::pair<std::string, std::string>> conflict(const PresetIdentity& a,
                                                            const PresetIdentity& b) {
  const auto flags = [](const PresetIdentity& one) {
    return one.flags ? "flags " + *one.flags : "";
  };
  for (const auto& [first, second] :
       {std::pair(a.target, b.target), std::pair(a.compiler, b.compiler),
        std::pair<std::string, std::string>(flags(a), flags(b)),
        std::pair(a.emulation(), b.emulation())}) {
    if (!first.empty() && !second.empty() && first != second) return std::pair(first, second);
  }
  return std::nullopt;
}

/// Of two results for one cell, a failure wins over a pass, and a pass over a skip.
bool outranks(const Result& a, const Result& b) {
  const ExitCode kept = exit_code_of(b.status);
  return b.status == Status::skipped || worst(kept, exit_code_of(a.status)) != kept;
}

/// Why this checkout's golden is not what the job passed against.
std::optional<Error> doubt_about(const Result& result, const Suites& suites) {
  const auto suite = suites.find(result.simulation);
  if (suite != suites.end() && !suite->second.lock) return suite->second.lock.error();
  const LockEntry* entry =
      suite == suites.end() ? nullptr : suite->second.lock->find(result.script);
  if (entry == nullptr || result.golden != entry->digest) {
    return Error{Status::stale,
                 "the job did not compare with the golden that this checkout's suite.lock lists. "
                 "Run the job and the report on one revision."};
  }
  const std::uint32_t due =
      result.status == Status::pass ? entry->frames : result.frame.value_or(UINT32_MAX - 1);
  if (result.frames_compared == due + 1) return std::nullopt;
  return Error{Status::damaged, fmt::format("the result claims to pass after comparing {} of {} "
                                            "frames. Run its job again.",
                                            result.frames_compared, entry->frames + 1)};
}

/// A job cannot have seen an edit that this checkout has and its lock has not.
std::optional<Error> mismatch_with_checkout(const Suite& suite, const std::string& script) {
  std::optional<Error> flaw = suite.flaw_of(script);
  if (!flaw || flaw->status != Status::stale) return flaw;
  return Error{Status::stale,
               "this checkout's script or golden is not the one that the job played. Run the job "
               "and the report on one revision."};
}

}  // namespace

void Merger::add_identity(const PresetIdentity& identity, const fs::path& origin) {
  const auto [known, is_new] = identities_.emplace(identity.name, identity);
  if (const auto differing = is_new ? std::nullopt : conflict(known->second, identity)) {
    throw Failure(
        ExitCode::malformed,
        fmt::format("two different builds are both called {}: {} in {}, and {} in {}. Give "
                    "each a preset of its own.",
                    ticked(identity.name), printable(differing->first),
                    shown(origins_.at(identity.name)), printable(differing->second),
                    shown(origin)));
  }
  // Keep whichever knows more: the tool knows more than a bare runner, which knows more than a
  // skip.
  const bool knows_more =
      known->second.target.empty() || (!known->second.flags && !identity.target.empty());
  if (is_new || knows_more) {
    known->second = identity;
    origins_[identity.name] = origin;
  }
}

void Merger::add(const ResultFile& part, const fs::path& origin) {
  for (PresetIdentity identity : part.presets) {
    identity.name = short_preset_name(identity.name);
    add_identity(identity, origin);
  }
  for (CellResult result : part.results) {
    result.preset = short_preset_name(result.preset);
    identities_[result.preset].name = result.preset;
    const auto [kept, is_new] = cells_.emplace(
        CellKey{result.preset, result.simulation, result.script, result.check}, result);
    if (!is_new && outranks(result, kept->second)) kept->second = result;
  }
  for (const Problem& problem : part.problems) {
    report_.problems.push_back({problem.exit_code, concat({shown(origin), ": ", problem.message})});
  }
  for (const std::string& note : part.notes) {
    if (std::ranges::find(report_.notes, note) == report_.notes.end())
      report_.notes.push_back(note);
  }
  report_.golden_folders.insert(part.golden_folders.begin(), part.golden_folders.end());
  report_.undescribed.insert(part.undescribed.begin(), part.undescribed.end());
  report_.trials_elsewhere.insert(part.trials_elsewhere.begin(), part.trials_elsewhere.end());
  owed_.insert(owed_.end(), part.owed.begin(), part.owed.end());
  if (!part.revision && !part.results.empty()) without_revision_.push_back(origin);
  if (!report_.revision) report_.revision = part.revision;
  if (part.revision && part.revision != report_.revision &&
      other_revisions_.insert(*part.revision).second) {
    report_.problems.push_back(
        {ExitCode::stale,
         fmt::format("{} is of revision {}, not {}. Run every job on one revision.", shown(origin),
                     printable(*part.revision), printable(report_.revision.value_or("")))});
  }
}

void Merger::add_missing(const std::string& preset, const Suite& suite, const std::string& script) {
  CellResult& result = cells_[{preset, suite.simulation, script, "golden"}];
  result.preset = preset;
  result.simulation = suite.simulation;
  result.script = script;
  result.status = Status::missing;
  result.reason = "no job has a result for this script. Is a shard missing?";
  if (!identities_.contains(preset)) result.omit(Omission::no_results);
}

void Merger::add_missing_trials(const Suites& suites, const ScriptFilter& filter) {
  std::map<std::string, std::vector<std::string>> scripts;
  for (const auto& [simulation, suite] : suites) scripts[simulation] = filter.scripts_of(suite);
  std::map<std::string, std::size_t> counts;
  for (const Result& trial : owed_) {
    if (!std::ranges::binary_search(scripts[trial.simulation], trial.script)) continue;
    const auto [cell, is_missing] =
        cells_.try_emplace({trial.preset, trial.simulation, trial.script, trial.check});
    if (!is_missing) continue;
    static_cast<Result&>(cell->second) = trial;
    cell->second.reason = "its CTest test was not run, or was killed.";
    ++counts[trial.preset];
  }
  for (const auto& [preset, count] : counts) {
    report_.problems.push_back(
        {ExitCode::could_not_run,
         fmt::format("{} has no result for {}.", printable(preset), counted(count, "trial"))});
  }
}

void Merger::refuse_untrusted_passes(const Suites& suites) {
  std::map<std::pair<std::string, std::string>, std::optional<Error>> checkout_mismatches;
  for (auto& [key, result] : cells_) {
    if (result.status != Status::pass && result.status != Status::expected_divergence) continue;
    if (result.is_trial()) continue;
    std::optional<Error> doubt = doubt_about(result, suites);
    if (!doubt) {
      const auto [known, is_new] =
          checkout_mismatches.try_emplace({result.simulation, result.script});
      if (is_new)
        known->second = mismatch_with_checkout(suites.at(result.simulation), result.script);
      doubt = known->second;
    }
    if (doubt) std::tie(result.status, result.reason) = std::tie(doubt->status, doubt->message);
  }
}

void Merger::finish(const std::vector<SelectedPreset>& expected, const Suites& suites,
                    const ScriptFilter& filter) {
  refuse_untrusted_passes(suites);
  add_missing_trials(suites, filter);
  if (report_.revision && !without_revision_.empty()) {
    report_.notes.push_back(fmt::format(
        "{}, such as {}, did not say which revision was tested, so that was not compared",
        counted(without_revision_.size(), "file"), shown(without_revision_.front())));
  }
  for (const SelectedPreset& selected : expected) {
    const std::string& preset = selected.preset.name;
    std::size_t unplayed = 0;
    for (const auto& [simulation, suite] : suites) {
      for (const std::string& script : filter.scripts_of(suite)) {
        const auto cell = cells_.find({preset, simulation, script, "golden"});
        if (cell != cells_.end() && cell->second.status != Status::skipped) continue;
        ++unplayed;
        if (cell == cells_.end()) add_missing(preset, suite, script);
      }
    }
    if (unplayed != 0) {
      report_.problems.push_back(
          {ExitCode::could_not_run,
           fmt::format("{} is expected, but {} of its scripts were not played.", printable(preset),
                       unplayed)});
    }
    PresetIdentity& identity = report_.presets.emplace_back(identities_[preset]);
    identity.name = preset;
    identities_.erase(preset);
  }
  for (const auto& [name, identity] : identities_) report_.presets.push_back(identity);
  for (const auto& [key, result] : cells_) report_.results.push_back(result);
}

}  // namespace samestep::tool
