#pragma once

#include "model/cell_result.hpp"
#include "model/rerun_command.hpp"

namespace samestep::tool {

/// A preset that did not build says the same of every script, so it is said once.
bool concerns_whole_preset(const CellResult& result);

/// The shell command that runs `verb` on this result's script; empty if there is none.
std::string command_for(const RerunCommand& rerun, const CellResult& result, std::string_view verb);

}  // namespace samestep::tool
