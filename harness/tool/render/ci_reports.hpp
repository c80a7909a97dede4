// The forms that CI services show. In each, users' text stays text.
#pragma once

#include <string>

#include "model/report.hpp"

namespace samestep::tool {

std::string render_junit(const Report& report);

/// A job summary, in GitHub's Markdown.
std::string render_markdown(const Report& report);

/// GitHub's workflow commands: an error for each failure, on its script where it has one.
std::string render_annotations(const Report& report, const fs::path& project_folder);

/// Text for the same log, in which no line can be taken for a workflow command.
std::string without_workflow_commands(const std::string& text);

}  // namespace samestep::tool
