#include "matrix/inputs/affected.hpp"

#include <algorithm>

#include "util/glob.hpp"

namespace samestep::tool {
namespace {

std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

bool is_a_folder(const std::string& path) { return stamp_file(path) == FileStamp(); }

bool is_inside(std::string_view folder, std::string_view path) {
  return path.size() > folder.size() && path.starts_with(folder) && path[folder.size()] == '/';
}

/// As `__has_include("name")` or `.incbin "folder/name"` would.
bool mentions(std::string_view text, std::string_view name) {
  for (std::size_t at = 1; (at = text.find(name, at)) != std::string_view::npos; ++at) {
    if (text.substr(at - 1).find_first_of("\"'</") == 0 &&
        text.substr(at + name.size()).find_first_of("\"'>\\") == 0) {
      return true;
    }
  }
  return false;
}

class StepSearch {
 public:
  StepSearch(const std::vector<ChangedFile>& changes, const BuildGraph& graph) {
    std::set<std::string_view> declared;
    for (const BuildStep& step : graph.steps)
      declared.insert(step.inputs.begin(), step.inputs.end());
    for (const ChangedFile& change : changes) {
      changed_.insert(change.path);
      if (is_data_of_samestep(change.path)) continue;
      in_folders_.push_back({change.path, declared.contains(change.path)});
      if (declared.contains(change.path) || is_a_folder(change.path)) continue;
      undeclared_names_.insert(file_name(change.path));
      if (change.kind == ChangedFile::Kind::added) added_names_.insert(file_name(change.path));
    }
  }

  bool reaches(const BuildStep& step) {
    const auto is_changed = [&](const std::string& path) { return changed_.contains(path); };
    if (std::ranges::any_of(step.inputs, is_changed) || std::ranges::any_of(step.named, is_changed))
      return true;
    return std::ranges::any_of(step.inputs,
                               [&](const auto& one) { return leads_to_a_change(one); }) ||
           (step.is_custom && std::ranges::any_of(step.named, [&](const auto& one) {
              return is_near_a_change(one);
            }));
  }

 private:
  /// A new header may hide this one, or this one may use a file that no compiler reports.
  bool leads_to_a_change(const std::string& input) {
    if (undeclared_names_.empty()) return false;
    const auto [known, is_new] = leads_.try_emplace(input, added_names_.contains(file_name(input)));
    if (!is_new || known->second || input.starts_with("/usr/include/")) return known->second;
    constexpr std::size_t longest_source = std::size_t{1} << 24U;
    const std::string text = start_of(
        path_of(input),
        std::min<std::size_t>(stamp_file(input).value_or(FileStamp()).size, longest_source));
    const bool is_text = text.find('\0') == std::string::npos;
    return known->second = is_text && std::ranges::any_of(undeclared_names_, [&](auto name) {
                             return mentions(text, name);
                           });
  }

  /// A command may read all of a folder that it names, and a script the files beside it.
  [[nodiscard]] bool is_near_a_change(const std::string& named) const {
    const bool is_folder = is_a_folder(named);
    return std::ranges::any_of(in_folders_, [&](const Change& change) {
      return is_folder
                 ? is_inside(named, change.path)
                 : !change.is_declared && is_inside(named.substr(0, named.rfind('/')), change.path);
    });
  }

  struct Change {
    std::string_view path;
    bool is_declared = false;
  };

  std::set<std::string_view> changed_;
  std::vector<Change> in_folders_;
  std::set<std::string_view> undeclared_names_;
  std::set<std::string_view> added_names_;
  std::map<std::string_view, bool> leads_;
};

}  // namespace

bool is_data_of_samestep(const std::string& path) {
  return is_selected({"*.script", "*.golden", "suite.lock"}, file_name(path)) ||
         is_written_by_samestep(path_of(path));
}

bool affects_configuring(const ChangedFile& change, const ConfigureReads& reads) {
  const auto finds_it = [&](const std::string& glob) { return glob_matches(glob, change.path); };
  const auto holds_it = [&](const std::string& folder) { return is_inside(folder, change.path); };
  return reads.files.contains(change.path) ||
         (change.kind != ChangedFile::Kind::modified &&
          std::ranges::any_of(reads.searches, finds_it)) ||
         (std::ranges::any_of(reads.folders, holds_it) && !is_data_of_samestep(change.path));
}

std::vector<const BuildStep*> steps_affected_by(const std::vector<ChangedFile>& changes,
                                                const BuildGraph& graph) {
  StepSearch search(changes, graph);
  std::vector<const BuildStep*> steps;
  for (const BuildStep& step : graph.steps) {
    if (fs::exists(path_of(step.outputs.front())) && search.reaches(step)) steps.push_back(&step);
  }
  return steps;
}

}  // namespace samestep::tool
