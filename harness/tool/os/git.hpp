// Questions to git. None of them changes the repository.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "os/process.hpp"
#include "util/files.hpp"

namespace samestep::tool {

/// Paths in it are relative to its top folder.
class GitRepository {
 public:
  /// The one that holds the path, which need not exist. Empty if there is none or no git; throws
  /// if git refuses to read it.
  static std::optional<GitRepository> around(const fs::path& path, const fs::path& scratch_folder);

  [[nodiscard]] const fs::path& top() const { return top_; }
  [[nodiscard]] std::string path_of_file(const fs::path& file) const;

  [[nodiscard]] std::optional<std::string> commit_named(const std::string& name) const;
  /// Where the checkout, with any merge in progress, parted from the commit; empty if not known.
  [[nodiscard]] std::optional<std::string> fork_point(const std::string& commit) const;
  /// Empty if that commit does not have the submodule.
  [[nodiscard]] std::optional<std::string> submodule_commit(const std::string& commit,
                                                            const fs::path& folder) const;
  [[nodiscard]] bool is_shallow() const;

  [[nodiscard]] std::vector<std::string> files_at(const std::string& commit) const;
  /// All that may differ between the commit and the files on disk.
  [[nodiscard]] std::vector<std::string> files_changed_since(const std::string& commit) const;
  [[nodiscard]] std::vector<std::string> ignored_files_in(const fs::path& path) const;
  /// Those of submodules too.
  [[nodiscard]] std::set<std::string> tracked_files() const;
  [[nodiscard]] bool tracks_files_in(const fs::path& folder) const;

  struct Change {
    std::string path;
    bool is_tracked = false;
  };
  /// What differs from HEAD or is new, less what git is told to ignore.
  [[nodiscard]] std::vector<Change> uncommitted_files() const;
  /// On every branch, newest first.
  [[nodiscard]] std::vector<std::string> commits_that_changed(const std::string& path) const;

  /// Among those that HEAD comes from.
  [[nodiscard]] std::optional<std::string> last_commit_that_changed(const std::string& path) const;

  struct Commit {
    std::string name;
    std::string subject;
  };
  /// Those after it on the way to HEAD, by first parents, oldest first.
  [[nodiscard]] std::vector<Commit> commits_since(const std::string& commit) const;
  [[nodiscard]] std::vector<std::string> files_changed_between(const std::string& commit,
                                                               const std::string& later) const;
  /// Of any two files: git's `@@` lines, with no context.
  [[nodiscard]] std::vector<std::string> hunk_headers(const fs::path& before,
                                                      const fs::path& after) const;

  /// Between the folders `a` and `b` in that one, which needs no repository.
  static std::string patch_from_a_to_b(const fs::path& folder);

  /// Makes the folder a checkout of the commit, with the submodules that are here. It is a clone
  /// that borrows the objects, since `git worktree` would write to this repository.
  void copy_at(const std::string& commit, const fs::path& folder) const;

  /// Writes the file as a checkout would, through any filter such as LFS. An empty commit stands
  /// for the index. False if the file is not there.
  [[nodiscard]] bool extract(const std::string& commit, const std::string& path,
                             const fs::path& target) const;

 private:
  GitRepository(fs::path top, const fs::path& scratch_folder);

  [[nodiscard]] ProcessOutcome run(std::vector<std::string> arguments,
                                   const fs::path& output) const;
  /// The first line of the output; empty if git failed.
  [[nodiscard]] std::optional<std::string> ask(const std::vector<std::string>& arguments) const;
  [[nodiscard]] std::vector<std::string> list(const std::vector<std::string>& arguments) const;
  [[noreturn]] void fail() const;

  fs::path top_;
  fs::path log_;
  fs::path answer_;
};

}  // namespace samestep::tool
