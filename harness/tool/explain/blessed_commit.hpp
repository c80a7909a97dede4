// The code as it was when a golden was last committed, built in a scratch copy.
#pragma once

#include "explain/script_runs.hpp"

namespace samestep::tool {

/// For a player that differs from its golden. If the same preset gives the golden's state at that
/// commit, it fills in the fields and the cause, and returns true. Else it leaves a note.
bool compare_with_blessed_commit(ScriptRuns& runs, const PresetRun& preset_run,
                                 Diagnosis& diagnosis);

}  // namespace samestep::tool
