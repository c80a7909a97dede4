#include "matrix/inputs/build_folder.hpp"

#include <algorithm>
#include <samestep/hasher.hpp>
#include <samestep/text.hpp>

#include "matrix/inputs/affected.hpp"
#include "os/git.hpp"
#include "os/host.hpp"
#include "util/glob.hpp"

namespace samestep::tool {
namespace {

/// Compilers and linkers read these themselves.
const std::set<std::string> compiler_variables{"CPATH",
                                               "C*_INCLUDE_PATH",
                                               "LIBRARY_PATH",
                                               "COMPILER_PATH",
                                               "GCC_EXEC_PREFIX",
                                               "SDKROOT",
                                               "CCC_OVERRIDE_OPTIONS",
                                               "SOURCE_DATE_EPOCH",
                                               "CL",
                                               "_CL_",
                                               "INCLUDE",
                                               "LIB",
                                               "LINK",
                                               "_LINK_"};

/// On some file systems, two writes this close together leave the same stamp.
constexpr std::uint64_t coarsest_clock_nanoseconds = 2'000'000'000;

bool is_an_object_file(const fs::path& file) {
  return file.extension() == ".o" || file.extension() == ".obj";
}

std::vector<fs::path> files_made_in(const fs::path& folder) {
  std::vector<fs::path> files;
  fs::create_directories(folder);
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    // Downloads have their own checksums, and are too slow to repeat.
    if (is_selected({"_deps/*-src", "_deps/*-subbuild", "vcpkg_installed"},
                    utf8(entry->path().lexically_relative(folder)))) {
      entry.disable_recursion_pending();
    } else if (entry->is_symlink() || !entry->is_directory()) {
      files.push_back(entry->path());
    }
  }
  return files;
}

void remove_all_but_objects(const fs::path& folder) {
  const std::set<std::string> outputs = logged_outputs(folder);
  for (fs::path path : files_made_in(folder)) {
    if (is_an_object_file(path) && outputs.contains(utf8(path))) continue;
    if (path == folder / ".ninja_log" || path == folder / ".ninja_deps") continue;
    std::error_code not_empty;
    while (path != folder && fs::remove(path, not_empty)) path = path.parent_path();
  }
}

/// A file that git ignores is taken to be a product of the build, wherever it lies.
void drop_ignored(std::vector<std::string>& files, const fs::path& source_folder) {
  if (files.empty()) return;
  const TemporaryFolder scratch;
  const std::optional<GitRepository> git = GitRepository::around(source_folder, scratch.path());
  if (!git || !git->tracks_files_in(source_folder)) return;
  std::erase_if(files, [&](const std::string& file) {
    return is_below(git->top(), fs::weakly_canonical(path_of(file))) &&
           !git->ignored_files_in(path_of(file)).empty();
  });
}

}  // namespace

BuildFolder::BuildFolder(fs::path source_folder, fs::path folder, const std::string& settings,
                         const EnvironmentChanges& environment, bool starts_from_nothing)
    : source_folder_(std::move(source_folder)),
      folder_(std::move(folder)),
      record_file_(folder_.parent_path() / "inputs"),
      environment_(inherited_environment()),
      record_(BuildRecord::read(record_file_)) {
  for (const auto& [name, value] : environment) environment_[name] = value.value_or("");
  const std::string digest = hex64(hash_text(settings + environment_digest(compiler_variables)));
  if (std::exchange(record_.settings, digest) != digest || starts_from_nothing) {
    start_from_nothing();
  } else if (!record_.environment.empty() && record_.last_command_at != last_command_at() &&
             fs::exists(folder_ / "CMakeCache.txt")) {
    // The last command may have been killed while it built.
    finish_build();
    record_.save(record_file_);
  }
}

bool BuildFolder::needs_configuring_again() const {
  if (record_.environment.empty()) return false;
  const std::vector<ChangedFile> changes = changes_between(record_.files, scan());
  return needs_configuring(changes) || (!changes.empty() && !is_built_by_ninja(folder_));
}

bool BuildFolder::update(const Configure& configure) {
  ++updates_;
  written_inputs_.clear();
  FileStates now = scan();
  std::vector<ChangedFile> changes = changes_between(record_.files, now);
  bool configures = needs_configuring(changes);
  if (changes.empty() && !configures) {
    is_saved_ = is_saved_ && now == record_.files;
    record_.files = std::move(now);
    return true;
  }

  const auto is_seen = [&](const ChangedFile& change) { return build_tool_sees(change, now); };
  if (!is_built_by_ninja(folder_) && !record_.environment.empty() &&
      (configures || !std::ranges::all_of(changes, is_seen))) {
    start_from_nothing();
    configures = true;
  }
  if (configures) {
    if (!configure_again(configure, now)) return false;
    now = scan();
    changes = changes_between(record_.files, now);
    for (const fs::path& file : files_made_in(folder_)) {
      const std::string path = utf8(file);
      if (!record_.files.contains(path) && path.find("/CMakeFiles/") == std::string::npos)
        changes.push_back({path, ChangedFile::Kind::added});
    }
  }
  if (fs::exists(folder_ / ".ninja_log")) forget_outputs(changes);
  record_.files = std::move(now);
  record_.last_command_at = 0;
  record_.save(record_file_);
  return true;
}

std::vector<std::string> BuildFolder::watch(const std::function<void()>& build) {
  build();
  if (record_.last_command_at != last_command_at() || !is_built_by_ninja(folder_)) finish_build();
  if (!is_saved_) record_.save(record_file_);
  is_saved_ = true;
  std::vector<std::string> written = std::exchange(written_inputs_, {});
  drop_ignored(written, source_folder_);
  return written;
}

FileStates BuildFolder::inputs() const {
  FileStates inputs = record_.files;
  std::erase_if(inputs, [&](const auto& file) {
    return !file.second.digest || is_generated(file.first) ||
           record_.reads.outputs.contains(file.first);
  });
  return inputs;
}

FileStates BuildFolder::scan() const {
  FileStates states;
  add_folder(source_folder_, states);
  for (const std::string& search : record_.reads.searches) {
    const std::size_t wildcard = search.find_first_of("*?");
    if (wildcard == std::string::npos) add_file(search, states);
    if (wildcard == std::string::npos || wildcard == 0) continue;
    const fs::path root = path_of(search.substr(0, search.rfind('/', wildcard)));
    const auto depth = static_cast<std::size_t>(std::ranges::count(search.substr(wildcard), '/'));
    add_folder(root, states, search.find("**") == std::string::npos ? depth + 1 : SIZE_MAX);
  }
  for (const auto& [path, then] : record_.files) {
    add_file(path, states);
    const auto now = states.find(path);
    if (!then.digest || now == states.end()) continue;
    if (now->second.stamp == then.stamp &&
        then.stamp.changed + coarsest_clock_nanoseconds < record_.saved_at) {
      now->second.digest = then.digest;
    }
    add_digest(path, states);
  }
  for (const std::string& path : record_.reads.files) {
    add_file(path, states);
    add_digest(path, states);
  }
  return states;
}

std::string BuildFolder::environment_digest(const std::set<std::string>& globs) const {
  const std::vector<std::string> patterns(globs.begin(), globs.end());
  Hasher hasher;
  for (const auto& [name, value] : environment_) {
    if (!value.empty() && is_selected(patterns, name))
      hasher.update(concat({name, "=", value, "\n"}));
  }
  return hex64(hasher.digest());
}

bool BuildFolder::is_generated(const std::string& path) const {
  return path.starts_with(utf8(folder_) + '/');
}

// For a generator whose steps are not known, and which can only be trusted with a newer source.
bool BuildFolder::build_tool_sees(const ChangedFile& change, const FileStates& now) const {
  const auto state = now.find(change.path);
  if (state != now.end() && state->second.stamp.is_folder()) return true;
  return is_data_of_samestep(change.path) ||
         (change.kind == ChangedFile::Kind::modified &&
          state->second.stamp.modified > record_.saved_at &&
          is_selected({"*.c", "*.cc", "*.cpp", "*.cxx", "*.h", "*.hh", "*.hpp", "*.inl"},
                      change.path));
}

bool BuildFolder::needs_configuring(const std::vector<ChangedFile>& changes) const {
  if (record_.environment != environment_digest(record_.reads.variables) ||
      !fs::exists(folder_ / "CMakeCache.txt")) {
    return true;
  }
  std::set<fs::path> removed;
  for (const ChangedFile& change : changes) {
    const bool is_removed = change.kind == ChangedFile::Kind::removed;
    if (affects_configuring(change, record_.reads) || (is_removed && is_generated(change.path)))
      return true;
    if (is_removed) removed.insert(path_of(change.path).filename());
  }
  // A copy of a removed file may still lie in the build folder.
  return !removed.empty() && std::ranges::any_of(files_made_in(folder_), [&](const fs::path& file) {
    return removed.contains(file.filename());
  });
}

void BuildFolder::start_from_nothing() {
  fs::remove(record_file_);
  fs::remove_all(folder_);
  record_ = {record_.settings, {}, {}, {}};
}

bool BuildFolder::configure_again(const Configure& configure, const FileStates& before) {
  record_.environment.clear();
  record_.save(record_file_);
  remove_all_but_objects(folder_);
  const fs::path trace = folder_.parent_path() / "configure.trace";
  const bool is_configured = configure(trace);
  if (is_configured) record_.reads = read_configure_trace(trace, source_folder_, folder_);
  fs::remove(trace);
  if (!is_configured) return false;

  const FileStates after = scan();
  for (const auto& [path, state] : after) {
    const auto recorded = record_.files.find(path);
    // Otherwise all that includes a generated header would be compiled again.
    if (is_generated(path) && state.digest && state.digest == recorded->second.digest)
      set_modified_time(path_of(path), recorded->second.stamp.modified);
  }
  for (const ChangedFile& change : changes_between(before, after)) {
    const auto state = after.find(change.path);
    const bool is_recent = state == after.end() || state->second.stamp.changed >= record_.saved_at;
    if (is_recent && !record_.reads.outputs.contains(change.path) && !is_generated(change.path) &&
        affects_configuring(change, {record_.reads.files, {}, record_.reads.searches, {}, {}})) {
      written_inputs_.push_back(change.path);
    }
  }
  drop_ignored(written_inputs_, source_folder_);
  if (written_inputs_.empty()) record_.environment = environment_digest(record_.reads.variables);
  return true;
}

// Outputs that have left the build go too: nothing watches their sources, and they may come back.
void BuildFolder::forget_outputs(const std::vector<ChangedFile>& changes) const {
  const BuildGraph graph = read_build_graph(folder_);
  std::set<std::string> kept = graph.outputs();
  for (const BuildStep* step : steps_affected_by(changes, graph)) {
    for (const std::string& output : step->outputs) kept.erase(output);
  }
  keep_logged_outputs(folder_, kept);
}

std::uint64_t BuildFolder::last_command_at() const {
  const std::optional<FileStamp> log = stamp_file(utf8(folder_ / ".ninja_log"));
  return log ? log->changed : 1;
}

void BuildFolder::finish_build() {
  record_.last_command_at = last_command_at();
  is_saved_ = false;
  const BuildGraph graph = read_build_graph(folder_);
  const std::set<std::string> outputs = graph.outputs();
  std::set<std::string> inputs = record_.reads.files;
  for (const BuildStep& step : graph.steps) {
    if (!fs::exists(path_of(step.outputs.front()))) continue;
    inputs.insert(step.inputs.begin(), step.inputs.end());
    for (const std::string& path : step.named) {
      if (!outputs.contains(path) && !is_generated(path)) add_file(path, record_.files);
    }
  }
  std::erase_if(record_.files, [&](const auto& file) {
    return outputs.contains(file.first) && is_generated(file.first);
  });
  for (auto& [path, state] : record_.files) {
    if (outputs.contains(path)) state.stamp = stamp_file(path).value_or(FileStamp());
    if (outputs.contains(path) || !inputs.contains(path)) state.digest.reset();
  }
  for (const std::string& path : inputs) {
    if (outputs.contains(path)) continue;
    const auto before = record_.files.extract(path);
    record_input(path, before ? std::optional(before.mapped()) : std::nullopt);
  }
}

// Records an input as it is now, unless the build may have read other contents.
void BuildFolder::record_input(const std::string& path, const std::optional<FileState>& before) {
  FileStates& files = record_.files;
  add_file(path, files);
  if (!files.contains(path) && !before) return;
  FileState& state = files[path];
  if (before && before->stamp == state.stamp) state.digest = before->digest;
  add_digest(path, files);
  const bool was_written = before
                               ? before->stamp != stamp_file(path)
                               : stamp_file(path).value_or(FileStamp()).changed >= record_.saved_at;
  // One that a second build leaves with the same contents again is one that the build writes.
  const bool is_the_builds =
      is_generated(path) || (updates_ > 1 && before && before->digest == state.digest);
  if (!was_written || is_the_builds) return;
  state = {FileStamp{0, 0, 0, 1}, ~state.digest.value_or(0)};
  written_inputs_.push_back(path);
}

std::vector<std::string> changed_since(const FileStates& inputs, const fs::path& source_folder) {
  std::vector<std::string> changed;
  for (const auto& [path, then] : inputs) {
    FileStates now;
    add_file(path, now);
    if (!now.empty() && now[path].stamp == then.stamp) continue;
    add_digest(path, now);
    if (now.empty() || now[path].digest != then.digest) changed.push_back(path);
  }
  drop_ignored(changed, source_folder);
  return changed;
}

}  // namespace samestep::tool
