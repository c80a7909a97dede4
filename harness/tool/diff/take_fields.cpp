#include "diff/take_fields.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <samestep/text.hpp>

#include "model/field_file.hpp"
#include "suite/script_copy.hpp"

namespace samestep::tool {
namespace {

void note_failed_builds(const Matrix& matrix, std::vector<std::string>& notes) {
  for (const PresetBuild& build : matrix.builds()) {
    std::optional<Setback> setback = build.setback;
    for (const Runner& runner : build.runners) setback = setback ? setback : runner.setback;
    if (!setback || (setback->error.status == Status::skipped && !build.selected.is_named))
      continue;
    notes.push_back(concat({build.name(), ": ", setback->error.message,
                            setback->log.empty() ? "" : " See " + shown(setback->log)}));
  }
}

}  // namespace

FieldFinder::FieldFinder(const MatrixOptions& options, std::vector<const Take*> takes)
    : options_(options), takes_(std::move(takes)) {
  std::erase_if(takes_, [](const Take* take) { return !take->script; });
}

std::optional<fs::path> FieldFinder::find(const Take& take, std::uint32_t frame,
                                          std::vector<std::string>& notes) {
  if (take.is_dump()) return take.file;
  fs::path output = scratch_.path() / fmt::format("{}.dump", ++dumps_);
  const std::uint64_t hash = take.hash_at(frame);
  const std::optional<Error> lack = take.script
                                        ? dump_recorded_frame(take.file, frame, hash, output)
                                        : Error{Status::missing, "it holds only hashes"};
  if (!lack) return output;

  std::string advice = fmt::format("Compare dumps of frame {}", frame);
  if (!takes_.empty() && options_.presets.empty() && !options_.external.is_given()) {
    advice =
        "To replay the match for them, name builds like the players' with --preset or --runner";
  } else if (!takes_.empty()) {
    if (const std::optional<std::string> build = replay_to(hash, frame, output, notes)) {
      notes.push_back(fmt::format("the values of {} are from a replay on {}, which has its hash",
                                  shown(take.file), *build));
      return output;
    }
    advice = "No selected build replays the match to its hash";
  }
  std::string_view reason = lack->message;
  if (reason.ends_with('.')) reason.remove_suffix(1);
  notes.push_back(fmt::format("no fields for {}: {}. {}", shown(take.file), reason, advice));
  return std::nullopt;
}

std::optional<std::string> FieldFinder::replay_to(std::uint64_t hash, std::uint32_t frame,
                                                  const fs::path& output,
                                                  std::vector<std::string>& notes) {
  if (!matrix_) {
    matrix_.emplace(options_, progress_).run([](const Cell& /*cell*/) {});
    note_failed_builds(*matrix_, notes);
  }
  for (const Take* take : takes_) {
    const Suite suite(scratch_.path(), take->simulation);
    write_text(path_of(suite.location("match").script_path()), self_contained_text(*take->script));
    for (const PresetBuild& build : matrix_->builds()) {
      const Runner* runner = runner_holding(build, take->simulation);
      if (runner == nullptr) continue;
      const Expected<std::uint64_t> replayed = dump(*runner, suite, "match", frame, output);
      if (replayed && *replayed == hash) return build.name();
    }
  }
  return std::nullopt;
}

}  // namespace samestep::tool
