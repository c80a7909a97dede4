#include "explain/origin/run_pair.hpp"

#include <samestep/text.hpp>

namespace samestep::tool {

bool PresetRuns::may_need_the_optimiser() const {
  return has_rounding_ || pair_.differs_in("fast-math");
}

Run PresetRuns::play_reference(const Variant& variant) const {
  return pair_.reference.run(variant, frame());
}

RunPair::Outcome PresetRuns::play_subject(const Variant& variant, const Run& reference) const {
  Outcome outcome{pair_.subject.run(variant, frame()), {}};
  const std::uint32_t agreeing = common_prefix_of(reference.trace, outcome.run.trace).frames;
  if (agreeing <= frame()) outcome.parting_frame = agreeing;
  return outcome;
}

bool PresetRuns::are_undisturbed(const Run& reference, const Run& subject) const {
  return Comparison{reference, subject, {}, {}}.frames_kept(parting_) > frame();
}

Run TrialRunPair::rerun(const Variant& variant, const std::string& run) const {
  const fs::path work = side_.builder().runs_folder() /
                        digest_of({side_.builder().program_key(variant), failure_.simulation,
                                   failure_.script, digest_of(options_)});
  fs::create_directories(work);
  const std::uint32_t last = run == failure_.run ? frame() : failure_.frames;
  Words arguments{"rerun", "--run", run, "--frame", decimal(last), "--work", utf8(work)};
  arguments.insert(arguments.end(), options_.begin(), options_.end());
  return side_.run_command(variant, arguments);
}

Run TrialRunPair::play_reference(const Variant& variant) const {
  Run plain = rerun(variant, "plain");
  Variant saving = variant;
  saving.plan.clear();
  if (failure_.check == "rejoin") static_cast<void>(rerun(saving, "save"));
  return plain;
}

RunPair::Outcome TrialRunPair::play_subject(const Variant& variant,
                                            const Run& /*reference*/) const {
  Outcome outcome{rerun(variant, failure_.run), {}};
  const std::string answer = read_text(outcome.run.trace).value_or("");
  std::string_view rest = answer;
  if (take_until(rest, ' ') == "differs")
    outcome.parting_frame = parse_count(take_until(rest, '\n'));
  if (outcome.parting_frame > frame()) outcome.parting_frame.reset();
  return outcome;
}

}  // namespace samestep::tool
