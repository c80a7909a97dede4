#include "rerun_command.hpp"

#include <samestep/state.hpp>
#include <samestep/text.hpp>

#include "run.hpp"

namespace samestep::detail {

std::optional<Error> rerun_trial(const Simulation& simulation, const RunnerOptions& options,
                                 Files& files, Sink& sink) {
  Run run;
  const std::optional<Bytes> given = parse_hex_bytes(options.run);
  const std::optional<std::uint32_t> frame = parse_count(options.frame);
  if (options.run == "save") run.kind = Run::Kind::save;
  const bool is_known = options.run == "plain" || options.run == "save" ||
                        (given && restore(run, *given) && run.kind != Run::Kind::vary &&
                         run.kind <= Run::Kind::reversed_initialisers);
  if (!is_known || !frame) {
    return Error{Status::damaged,
                 "--run is `plain`, `save` or the `run` of a trial's result; --frame is a number."};
  }
  const Expected<Script> script = read_script(files, options.script);
  if (!script) return script.error();
  // A rollback plays a frame for the last time that many frames later.
  run.last_frame = *frame + (run.kind == Run::Kind::rollback ? run.value : 0);
  const Outcome outcome = restart_and_perform(
      {simulation, *script, files, options.work, options.other, {}, 0, options.depth == "thorough"},
      run);
  if (outcome.kind == Outcome::Kind::bad_input) return Error{Status::damaged, outcome.detail};
  return sink.write(outcome.failed() ? concat({"differs ", decimal(outcome.frame), "\n"})
                                     : "same\n");
}

}  // namespace samestep::detail
