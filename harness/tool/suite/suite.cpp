#include "suite/suite.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <samestep/hasher.hpp>
#include <samestep/script.hpp>
#include <samestep/text.hpp>

#include "suite/golden_file.hpp"
#include "suite/portable_names.hpp"

namespace samestep::tool {
namespace {

/// `above` holds the folders that lead here, so that a loop of links ends.
void add_files_below(const fs::path& folder, bool with_hidden, std::vector<fs::path> above,
                     std::vector<fs::path>& files) {
  const fs::path real = fs::canonical(folder);
  if (std::ranges::count(above, real) != 0) return;
  above.push_back(real);
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const bool is_hidden = utf8(entry.path().filename()).starts_with('.');
    std::error_code dangling;
    if (!entry.is_directory(dangling)) {
      if (with_hidden || !is_hidden) files.push_back(entry.path());
    } else if (!is_hidden) {
      add_files_below(entry.path(), with_hidden, above, files);
    }
  }
}

bool is_script_or_golden(const fs::path& path) {
  return path.extension() == ".script" || path.extension() == ".golden";
}

Expected<ScriptOutline> read_outline(const ScriptLocation& location) {
  if (!is_script_name(location.name)) {
    return Error{Status::damaged,
                 fmt::format("{} cannot be listed in suite.lock. Rename it, in UTF-8 and without "
                             "control characters, a backslash, a semicolon or an unpaired bracket.",
                             printable(location.script_path()))};
  }
  const Expected<Script> script = read_script(standard_files(), location.script_path());
  if (!script) return explain_unreadable_script(script.error());
  return ScriptOutline{script_digest(*script), script->frames};
}

}  // namespace

std::vector<fs::path> files_below(const fs::path& folder, bool with_hidden) {
  std::vector<fs::path> files;
  if (fs::is_directory(folder)) add_files_below(folder, with_hidden, {}, files);
  std::ranges::sort(files);
  return files;
}

bool belongs_to_a_suite(const fs::path& path) {
  return is_script_or_golden(path) || path.filename() == SuiteLock::file_name;
}

Suite::Suite(const fs::path& golden_folder, const std::string& simulation_name)
    : simulation(simulation_name),
      folder(golden_folder / simulation_name),
      lock(SuiteLock::read(standard_files(), utf8(folder))) {
  for (const fs::path& file : files_below(folder)) {
    if (is_script_or_golden(file)) {
      names_.insert(utf8(file.lexically_relative(folder).replace_extension()));
    }
  }
  if (!lock) return;
  std::set<std::string> paths;
  for (const std::string& name : names_) paths.insert(concat({simulation, "/", name}));
  std::error_code absent;
  for (const fs::directory_entry& sibling : fs::directory_iterator(golden_folder, absent)) {
    if (sibling.is_directory(absent)) paths.insert(utf8(sibling.path().filename()) + '/');
  }
  for (const auto& [path, reason] : unportable_names(paths)) {
    if (path.starts_with(simulation + '/') && !path.ends_with('/'))
      unportable_[path.substr(simulation.size() + 1)] = reason;
  }
  for (const LockEntry& entry : lock->entries()) names_.insert(entry.script);
}

void find_suites(const fs::path& golden_folder, Suites& suites) {
  for (const fs::path& file : files_below(golden_folder)) {
    const std::string simulation = utf8(*file.lexically_relative(golden_folder).begin());
    if (belongs_to_a_suite(file) && fs::is_directory(golden_folder / path_of(simulation))) {
      suites.try_emplace(simulation, golden_folder, simulation);
    }
  }
}

std::optional<std::uint64_t> suite_digest(const Suites& suites) {
  if (suites.empty()) return std::nullopt;
  Hasher hasher;
  for (const auto& [simulation, suite] : suites) {
    if (suite.lock) hasher.update(concat({simulation, "\n", suite.lock->text()}));
  }
  return hasher.digest();
}

ScriptLocation Suite::location(const std::string& name) const { return {utf8(folder), name}; }

Expected<ScriptOutline> Suite::outline(const std::string& name) const {
  // One that an earlier release blessed keeps working.
  if (const auto found = unportable_.find(name);
      found != unportable_.end() && lock->find(name) == nullptr) {
    return Error{Status::damaged, found->second + ". Rename it."};
  }
  const std::lock_guard guard(mutex_);
  auto known = outlines_.find(name);
  if (known == outlines_.end()) known = outlines_.emplace(name, read_outline(location(name))).first;
  return known->second;
}

Expected<std::uint64_t> Suite::script_digest(const std::string& name) const {
  const Expected<ScriptOutline> script = outline(name);
  if (!script) return script.error();
  return script->digest;
}

std::string Suite::edit_of(const std::string& name) const {
  const Expected<Script> script = read_script(standard_files(), location(name).script_path());
  return script && !script->assets.empty() ? "the script or an asset of it was edited"
                                           : "the script was edited";
}

std::optional<Error> Suite::flaw_of(const std::string& name) const {
  if (!lock) return lock.error();
  const Expected<std::uint64_t> digest = script_digest(name);
  if (!digest) return digest.error();
  const LockEntry* entry = lock->find(name);
  if (entry == nullptr) return Error{Status::missing, "it is not blessed. Run `samestep bless`."};
  const Expected<GoldenSummary> golden = summarise(location(name).golden_path());
  if (!golden) return golden.error();
  if (golden->header.script != *digest) {
    return Error{Status::stale, edit_of(name) + " since it was blessed. Run `samestep bless`."};
  }
  if (golden->digest == entry->digest && golden->header.frames == entry->frames) return {};
  return Error{
      Status::stale,
      "the golden is not the one that suite.lock lists. Restore both from version control."};
}

}  // namespace samestep::tool
