#include "diff/field_finder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <samestep/text.hpp>

#include "model/field_file.hpp"
#include "suite/script_copy.hpp"

namespace samestep::tool {
namespace {

void note_failed_builds(const Matrix& matrix, std::vector<std::string>& notes) {
  for (const PresetBuild& build : matrix.builds()) {
    std::optional<LoggedError> failure = build.failure;
    for (const Runner& runner : build.runners) failure = failure ? failure : runner.failure;
    if (!failure || (failure->error.status == Status::skipped && !build.selected.is_named))
      continue;
    notes.push_back(concat({build.name(), ": ", failure->error.message,
                            failure->log.empty() ? "" : " See " + shown(failure->log)}));
  }
}

}  // namespace

FieldFinder::FieldFinder(const MatrixOptions& options, std::vector<const DiffInput*> inputs)
    : options_(options), inputs_(std::move(inputs)) {
  std::erase_if(inputs_, [](const DiffInput* input) { return !input->script; });
}

std::optional<fs::path> FieldFinder::find(const DiffInput& input, std::uint32_t frame,
                                          std::vector<std::string>& notes) {
  if (input.is_dump()) return input.file;
  fs::path output = scratch_.path() / fmt::format("{}.dump", ++dumps_);
  const std::uint64_t hash = input.hash_at(frame);
  const std::optional<Error> lack = input.script
                                        ? dump_recorded_frame(input.file, frame, hash, output)
                                        : Error{Status::missing, "it holds only hashes"};
  if (!lack) return output;

  std::string advice = fmt::format("Compare dumps of frame {}", frame);
  if (!inputs_.empty() && options_.presets.empty() && !options_.external.is_given()) {
    advice =
        "To replay the match for them, name builds like the players' with --preset or --runner";
  } else if (!inputs_.empty()) {
    if (const std::optional<std::string> build = replay_to(hash, frame, output, notes)) {
      notes.push_back(fmt::format("the values of {} are from a replay on {}, which has its hash",
                                  shown(input.file), *build));
      return output;
    }
    advice = "No selected build replays the match to its hash";
  }
  std::string_view reason = lack->message;
  if (reason.ends_with('.')) reason.remove_suffix(1);
  notes.push_back(fmt::format("no fields for {}: {}. {}", shown(input.file), reason, advice));
  return std::nullopt;
}

std::optional<std::string> FieldFinder::replay_to(std::uint64_t hash, std::uint32_t frame,
                                                  const fs::path& output,
                                                  std::vector<std::string>& notes) {
  if (!matrix_) {
    matrix_.emplace(options_, progress_).run([](const Cell& /*cell*/) {});
    note_failed_builds(*matrix_, notes);
  }
  for (const DiffInput* input : inputs_) {
    const Suite suite(scratch_.path(), input->simulation);
    write_text(path_of(suite.location("match").script_path()), self_contained_text(*input->script));
    for (const PresetBuild& build : matrix_->builds()) {
      const Runner* runner = runner_holding(build, input->simulation);
      if (runner == nullptr) continue;
      const Expected<std::uint64_t> replayed = dump(*runner, suite, "match", frame, output);
      if (replayed && *replayed == hash) return build.name();
    }
  }
  return std::nullopt;
}

}  // namespace samestep::tool
