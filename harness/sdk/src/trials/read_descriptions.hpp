// Reads of the machine, and their other answers, in words.
#pragma once

#include <samestep/detail/cause_kinds.hpp>
#include <samestep/detail/host_watcher.hpp>
#include <string>

namespace samestep::detail {

CauseKind cause_kind_of(ReadKind kind);

/// "the file `mods.cfg`"
std::string subject_of(const HostRead& read);

/// For a run that differs because `read` got the variation's answer.
Cause cause_of_variation(const Variation& variation, const HostRead& read, Confidence confidence);

}  // namespace samestep::detail
