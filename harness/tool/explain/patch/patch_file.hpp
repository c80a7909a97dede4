#pragma once

#include "explain/patch/project_copy.hpp"
#include "model/patch_outcome.hpp"

namespace samestep::tool {

/// Throws if writing a patch there would lose anything but an earlier one.
void refuse_harmful_patch_file(const fs::path& file);

/// Adds its name and its command to the outcome, which it begins with.
void write_patch(const fs::path& file, const ProjectCopy& copy, const EditedTexts& texts,
                 PatchOutcome& outcome);

}  // namespace samestep::tool
