#include "explain/patch/patch_state.hpp"

#include <samestep/text.hpp>

#include "explain/causes/hypothesis.hpp"
#include "explain/fix.hpp"

namespace samestep::tool {

PatchState PatchState::with(const std::vector<Cure>& cures, const SourceFiles& files) const {
  PatchState next = *this;
  std::map<fs::path, FileChanges> changes;
  for (const Cure& cure : cures) {
    next.target_fixes.insert(cure.target_fixes.begin(), cure.target_fixes.end());
    for (const auto& [path, more] : cure.files) changes[path].add(more);
  }
  for (const auto& [path, all] : changes) next.sources[path] = files.at(path)->changed(all);
  return next;
}

Words PatchState::cmake_lines() const {
  Words lines;
  Words options;
  for (const auto& [target, fix, is_the_runner] : target_fixes) {
    const bool is_an_option = fix.starts_with('-');
    // That one brings the package's other two.
    if (!is_an_option && fix != portable_maths &&
        target_fixes.contains({target, std::string(portable_maths), is_the_runner}))
      continue;
    for (const std::string& line : fixing_lines(target, fix, is_the_runner, has_keywords))
      (is_an_option ? options : lines).push_back(line);
  }
  if (options.empty()) return lines;
  lines.emplace_back(R"(if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "MSVC"))");
  for (const std::string& line : options) lines.push_back("  " + line);
  lines.emplace_back("endif()");
  return lines;
}

EditedTexts PatchState::texts(const fs::path& project_folder) const {
  EditedTexts all = sources;
  if (target_fixes.empty()) return all;
  const fs::path file = project_folder / "CMakeLists.txt";
  std::string& text = all[file] = read_text(file).value_or("");
  const std::string_view line_end = line_end_of(text);
  text += concat({text.ends_with('\n') ? "" : line_end, line_end,
                  "# For the same state on every platform.", line_end});
  for (const std::string& line : cmake_lines()) text += concat({line, line_end});
  return all;
}

}  // namespace samestep::tool
