#include "matrix/replay.hpp"

#include <fmt/core.h>

#include <samestep/hash_file.hpp>
#include <samestep/line_reader.hpp>
#include <samestep/simulation.hpp>
#include <samestep/text.hpp>

#include "fields/field_diff.hpp"
#include "matrix/probe.hpp"
#include "util/glob.hpp"

namespace samestep::tool {
namespace {

fs::path log_of(const fs::path& output) { return fs::path(output) += ".log"; }

ProcessOutcome invoke(const Runner& runner, const std::vector<std::string>& arguments,
                      const fs::path& output) {
  fs::remove(output);
  std::vector<std::string> command = runner.target.launcher;
  command.push_back(utf8(runner.target.executable));
  command.insert(command.end(), arguments.begin(), arguments.end());
  command.insert(command.end(), {"--output", utf8(output)});
  return run_process({command, runner.target.working_folder, log_of(output), runner.target.timeout,
                      runner.environment});
}

/// `unfinished` says whether the runner's output lacks its end.
Error abnormal_end(const ProcessOutcome& outcome, bool unfinished) {
  if (outcome.ending == ProcessOutcome::Ending::timed_out) {
    return {Status::timeout,
            fmt::format("the runner {}. If it needs longer, raise TIMEOUT in samestep_add_runner, "
                        "or pass --timeout.",
                        outcome.description)};
  }
  if (outcome.ending == ProcessOutcome::Ending::not_started) {
    return {Status::crashed, fmt::format("the runner or its launcher {}.", outcome.description)};
  }
  return {Status::crashed, fmt::format("the runner {} {} it had finished.", outcome.description,
                                       unfinished ? "before" : "after")};
}

using Listing = std::map<std::string, std::uint32_t>;

Expected<Listing> read_listing(const fs::path& path) {
  Expected<LineReader> lines = LineReader::open(standard_files(), utf8(path));
  if (!lines) return lines.error();
  if (std::optional<Error> error = lines->read_signature("samestep-runner")) return *error;
  Listing simulations;
  while (const std::optional<std::string_view> line = lines->next()) {
    std::string_view rest = *line;
    const std::string_view key = take_until(rest, ' ');
    if (key == "simulation") {
      const std::string name(take_until(rest, ' '));
      const std::optional<std::uint32_t> version = parse_count(take_until(rest, ' '));
      if (!detail::is_simulation_name(name) || !version) {
        return lines->unexpected(line, "a simulation's name and version");
      }
      simulations[name] = *version;
    } else if (key == "end") {
      if (std::optional<Error> error = lines->verify_end(*line)) return *error;
      if (simulations.empty()) break;
      return simulations;
    }
  }
  return lines->unexpected(std::nullopt, "a simulation, and then `end`");
}

}  // namespace

void list_simulations(Runner& runner, const fs::path& scratch_folder) {
  const fs::path output = scratch_folder / path_of(runner.target.name + ".list");
  const ProcessOutcome outcome = invoke(runner, {"list"}, output);
  const Expected<Listing> listing = read_listing(output);
  if (outcome.succeeded() && listing) {
    runner.versions = *listing;
    for (const auto& [name, version] : *listing) runner.simulations.push_back(name);
    return;
  }
  Error error = abnormal_end(outcome, !listing);
  error.message =
      fmt::format("{} did not list its simulations: {}", runner.target.name, error.message);
  runner.setback = {error, log_of(output)};
}

std::vector<Trait> traits_of(const Runner& runner, const fs::path& scratch_folder) {
  const fs::path output = scratch_folder / path_of(runner.target.name + ".traits");
  if (!invoke(runner, {"traits"}, output).succeeded()) return {};
  return parse_traits(read_text(output).value_or(""));
}

std::optional<std::string> Cell::expected_divergence() const {
  if (!build->manifest) return std::nullopt;
  for (const ExpectedDivergence& declared : build->manifest->expected_divergences) {
    if (declared.simulation == suite->simulation && is_selected(declared.presets, build->name()) &&
        is_selected(declared.scripts, script)) {
      return printable(declared.reason);
    }
  }
  return std::nullopt;
}

CellResult Cell::result(const Error& outcome) const {
  CellResult named;
  named.preset = build->name();
  named.simulation = suite->simulation;
  named.script = script;
  named.status = outcome.status;
  named.reason = outcome.message;
  return named;
}

fs::path Cell::scratch_file(const std::string& extension) const {
  return build->folder / "runs" / suite->simulation / path_of(script + extension);
}

std::string Cell::title() const {
  return fmt::format("{} {}/{}", build->name(), suite->simulation, script);
}

Expected<Replay> replay(const Cell& cell, const std::string& label) {
  const Expected<std::uint64_t> script_digest = cell.suite->script_digest(cell.script);
  if (!script_digest) return script_digest.error();
  const fs::path trace = cell.scratch_file(label + ".trace");
  const ProcessOutcome outcome =
      invoke(*cell.runner,
             {"trace", "--simulation", cell.suite->simulation, "--script",
              cell.suite->location(cell.script).script_path()},
             trace);
  return Replay{trace, log_of(trace), outcome, *script_digest};
}

CellResult judge(const Cell& cell, const Replay& replay, const ScriptLocation& location,
                 const Expected<SuiteLock>& lock) {
  GoldenCheck check(standard_files(), location, lock);
  if (const auto reason = cell.expected_divergence()) check.expect_divergence(*reason);
  Expected<HashFileReader> trace =
      HashFileReader::open(standard_files(), utf8(replay.trace), HashFileKind::trace);

  std::optional<Error> ending;
  if (trace && (trace->header().script != replay.script_digest ||
                trace->header().simulation != cell.suite->simulation)) {
    ending = {Status::crashed,
              "the runner played another script or simulation than it was given. If the script "
              "was edited during the run, run the command again."};
  } else {
    const bool is_whole = trace && trace->replay(check);
    if (!is_whole || !replay.outcome.succeeded()) ending = abnormal_end(replay.outcome, !is_whole);
  }

  CellResult result = cell.result();
  check.judge(result, ending);
  if (ending) result.log = replay.log;
  if (ending && result.status == Status::diverged) {
    result.reason += concat({result.reason.empty() ? "" : "\n", "later, ", ending->message});
  }
  return result;
}

Expected<std::uint64_t> dump(const Runner& runner, const Suite& suite, const std::string& script,
                             std::uint32_t frame, const fs::path& output) {
  const ProcessOutcome outcome =
      invoke(runner,
             {"dump", "--simulation", suite.simulation, "--script",
              suite.location(script).script_path(), "--frame", decimal(frame)},
             output);
  const Expected<std::uint64_t> hash = hash_of_dump(output);
  if (hash) return *hash;
  return Error{Status::crashed, fmt::format("{} Its log is {}", abnormal_end(outcome, true).message,
                                            shown(log_of(output)))};
}

}  // namespace samestep::tool
