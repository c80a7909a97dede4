#include "explain/rebuild/cell_runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <samestep/text.hpp>

#include "util/failure.hpp"
#include "util/glob.hpp"
#include "util/job_pool.hpp"

namespace samestep::tool {

std::vector<Words> Run::recorded(std::string_view word) const {
  const std::string text = read_text(record).value_or("");
  std::vector<Words> lines;
  for (std::string_view rest = text; !rest.empty();) {
    std::string_view line = take_until(rest, '\n');
    if (take_until(line, '\t') != word) continue;
    Words& words = lines.emplace_back();
    while (!line.empty()) words.push_back(unquote(take_until(line, '\t')).value_or(""));
  }
  return lines;
}

std::string tabulated(const std::vector<Words>& lines) {
  std::string text;
  for (const Words& line : lines) {
    for (const std::string& word : line) text += quote_if_needed(word) + '\t';
    text.back() = '\n';
  }
  return text;
}

CellRunner::CellRunner(ExperimentContext& context, VariantBuilder& builder, Cell cell,
                       fs::path trace)
    : context_(context),
      builder_(builder),
      cell_(std::move(cell)),
      trace_(std::move(trace)),
      // The trace names the script. It also changes with any file that the simulation reads.
      script_key_(hex64(or_fail(file_digest(standard_files(), utf8(trace_))))),
      run_timeout_(cell_.runner->target.timeout) {}

std::string_view CellRunner::trait(std::string_view name) const {
  return trait_value(cell_.build->traits, name);
}

bool CellRunner::has_flag(const Words& globs) const {
  const auto has = [&](const Words& command) {
    return std::ranges::any_of(command,
                               [&](const std::string& word) { return is_selected(globs, word); });
  };
  return std::ranges::any_of(units(), has, &Unit::command) ||
         std::ranges::any_of(builder_.description().steps,
                             [&](const LinkStep& step) { return has(step.commands.front()); });
}

std::optional<std::uint32_t> CellRunner::first_unrepeated_frame() {
  if (first_unrepeated_frame_) return *first_unrepeated_frame_;
  const auto start = std::chrono::steady_clock::now();
  const Replay again = or_fail(replay(cell_, ".again"));
  const auto taken = std::chrono::steady_clock::now() - start;
  run_timeout_ = std::min(
      run_timeout_, std::chrono::ceil<std::chrono::seconds>(taken * 50) + std::chrono::seconds(30));
  const CommonPrefix common = common_prefix_of(trace_, again.trace);
  fs::remove(again.trace);
  return first_unrepeated_frame_.emplace(common.first_changed_frame());
}

fs::path CellRunner::name_of_output(const Variant& variant, const Words& arguments) const {
  const std::string key = digest_of(
      {script_key_, builder_.program_key(variant), tabulated(variant.plan), digest_of(arguments)});
  return builder_.runs_folder() / concat({key, ".", arguments.front()});
}

fs::path CellRunner::output_of(const Variant& variant, const Words& arguments) {
  fs::path output = name_of_output(variant, arguments);
  if (!fs::exists(output)) play(variant, arguments, output);
  return output;
}

void CellRunner::play(const Variant& variant, const Words& arguments, const fs::path& output) {
  if (const auto known = errors_.find(output); known != errors_.end())
    throw ExperimentError(known->second);

  const fs::path part = fs::path(output) += ".part";
  const fs::path plan_file = fs::path(output) += ".plan";
  write_text(plan_file,
             tabulated({{"record", utf8(output) + ".record"}}) + tabulated(variant.plan));
  Runner runner = *cell_.runner;
  const std::string plan_path = utf8(plan_file);
  append_hex(runner.environment["SAMESTEP_PLAN"].emplace(),
             Bytes(plan_path.begin(), plan_path.end()));
  if (variant.reports_races) {
    runner.environment["TSAN_OPTIONS"] = "exitcode=0 stack_trace_format='at\t%l\t%s\t%f'";
  }
  try {
    runner.target.executable = builder_.link(variant).back();
    runner.target.timeout = context_.within_budget(run_timeout_);
    Words words = arguments;
    words.insert(words.end(), {"--simulation", cell_.suite->simulation, "--script",
                               script_for(runner, cell_.suite->location(cell_.script), part)});
    // The trace of an experiment that crashes is not read.
    if (words.front() == "trace" && runner.listing.has_flush_from)
      words.insert(words.end(), {"--flush-from", decimal(UINT32_MAX)});
    const ProcessOutcome outcome = invoke(runner, words, part);
    if (!outcome.succeeded()) {
      context_.check_budget();
      ExperimentError error(
          fmt::format("on {} it {}: see {}", name(), outcome.description, shown(log_of(part))));
      error.is_timeout = outcome.ending == ProcessOutcome::Ending::timed_out;
      throw ExperimentError(error);
    }
  } catch (const ExperimentError& error) {
    errors_.emplace(output, error);
    throw;
  }
  fs::rename(part, output);
  if (variant.reports_races) fs::rename(log_of(part), fs::path(output) += ".record");
  fs::remove(log_of(part));
  fs::remove(plan_file);
}

Run CellRunner::run(const Variant& variant, std::optional<std::uint32_t> last_frame) {
  if (builder_.program_key(variant).empty()) return {variant, trace_, {}};
  Words arguments{"trace"};
  if (last_frame && !fs::exists(name_of_output(variant, arguments))) {
    arguments.insert(arguments.end(), {"--frame", decimal(*last_frame)});
  }
  return run_command(variant, arguments);
}

Run CellRunner::run_command(const Variant& variant, const Words& arguments) {
  const fs::path output = output_of(variant, arguments);
  return {variant, output, fs::path(output) += ".record"};
}

std::optional<std::uint32_t> CellRunner::first_unrepeated_frame(const Run& run,
                                                                std::uint32_t last_frame) {
  const Words arguments{"trace", "--frame", decimal(last_frame)};
  const fs::path proof = name_of_output(run.variant, arguments).replace_extension(".repeats");
  if (fs::exists(proof)) return std::nullopt;
  for (std::uint32_t repetition = 0; repetition < confirming_repetitions; ++repetition) {
    const fs::path again = fs::path(proof).replace_extension(".again");
    play(run.variant, arguments, again);
    const CommonPrefix common = common_prefix_of(run.trace, again);
    fs::remove(again);
    if (common.frames <= last_frame) return common.frames;
  }
  write_text(proof, "");
  return std::nullopt;
}

fs::path CellRunner::dump(const Variant& variant, std::uint32_t frame) {
  return output_of(variant, {"dump", "--frame", decimal(frame)});
}

std::string CellRunner::preprocessed_text(std::size_t unit, const UnitChange& change) const {
  return read_text(builder_.objects().preprocessed(unit, units()[unit].command, change))
      .value_or("");
}

SourceText CellRunner::tokens_of(std::string_view preprocessed) const {
  return {preprocessed, [&](const std::string& name, bool is_system_header) {
            const fs::path file = path_of(name);
            return context_.is_of_the_project(file) ||
                   (!is_system_header && !name.starts_with('<') && !context_.is_of_the_sdk(file));
          }};
}

const CellRunner::Found& CellRunner::search(const std::string& key, const Finder& find) {
  builder_.require_rebuildable();
  if (const auto known = searches_.find(key); known != searches_.end()) return known->second;
  Found found;
  std::mutex mutex;
  JobPool pool(context_.jobs);
  for (std::size_t unit = 0; unit < units().size(); ++unit) {
    pool.add([&, unit] {
      const std::string text = preprocessed_text(unit);
      std::vector<Place> places = find(tokens_of(text), units()[unit].language);
      const std::lock_guard lock(mutex);
      if (!places.empty()) found[unit] = std::move(places);
    });
  }
  pool.run();
  return searches_[key] = std::move(found);
}

const CellRunner::Found& CellRunner::mentions_of(const Words& names) {
  return search(digest_of(names), [&](const SourceText& text, Unit::Language /*language*/) {
    std::vector<Place> places;
    for (std::size_t token = 0; token < text.size(); ++token) {
      if (std::ranges::count(names, text[token]) != 0) places.push_back(text.place_of(token));
    }
    return places;
  });
}

Location CellRunner::location_of(const Place& place, std::string note) const {
  return {context_.name_of(cell_.build->cmake_folder() / path_of(place.file)),
          place.line,
          {},
          std::move(note)};
}

}  // namespace samestep::tool
