// The cures that have been taken so far, as the texts of the files that they change.
#pragma once

#include "explain/patch/cures.hpp"
#include "explain/patch/project_copy.hpp"

namespace samestep::tool {

struct PatchState {
  EditedTexts sources;
  std::set<TargetFix> target_fixes;
  bool has_keywords = true;

  /// The cures were made for these very `files`, whose texts are this state's.
  [[nodiscard]] PatchState with(const std::vector<Cure>& cures, const SourceFiles& files) const;

  /// What goes at the end of the top CMakeLists.txt.
  [[nodiscard]] Words cmake_lines() const;
  /// That file's too.
  [[nodiscard]] EditedTexts texts(const fs::path& project_folder) const;
};

}  // namespace samestep::tool
