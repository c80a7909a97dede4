#include "check/last_match.hpp"

#include <map>
#include <set>

#include "check/history.hpp"

namespace samestep::tool {

fs::path kept_copy(const PresetBuild& build, const Runner& runner) {
  return build.folder / "last-match" / runner.target.executable.filename();
}

void keep_what_matched(const Project& project, const std::vector<JudgedCell>& cells) {
  std::map<std::pair<const PresetBuild*, const Runner*>, bool> has_failed;
  std::set<std::pair<const Suite*, std::string>> kept_scripts;
  for (const JudgedCell& judged : cells) {
    const Cell& cell = judged.cell;
    if (judged.result.status == Status::pass &&
        kept_scripts.emplace(cell.suite, cell.script).second)
      keep_matching_script(project, *cell.suite, cell.script);
    has_failed[{judged.cell.build, judged.cell.runner}] |=
        exit_code_of(judged.result.status) != ExitCode::conforms;
  }
  for (const auto& [binary, failed] : has_failed) {
    if (failed || binary.second->recording) continue;
    const fs::path copy = kept_copy(*binary.first, *binary.second);
    // A witness is a convenience, so failing to keep one fails nothing.
    std::error_code ignored;
    fs::create_directories(copy.parent_path(), ignored);
    fs::copy_file(binary.second->target.executable, copy, fs::copy_options::update_existing,
                  ignored);
  }
}

}  // namespace samestep::tool
