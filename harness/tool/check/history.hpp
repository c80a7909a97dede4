// What a suite held before: at a commit, and as last seen to pass on this machine.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "matrix/builds/project.hpp"
#include "os/git.hpp"
#include "suite/suite.hpp"

namespace samestep::tool {

class SuiteHistory {
 public:
  /// As a base: the other side of a merge that is not committed yet.
  static constexpr const char* merge_in_progress = "MERGE_HEAD";

  /// An empty `base` stands for HEAD, if there is one. Any other must name a commit.
  SuiteHistory(const Project& project, const Suite& suite, const std::string& base,
               fs::path scratch_folder);

  /// Abbreviated; empty if there is none.
  [[nodiscard]] std::string base_commit() const { return commit_.substr(0, 10); }
  [[nodiscard]] const std::vector<LockEntry>& committed_goldens() const { return committed_; }

  /// Those of the whole project whose suite.lock is gone, each with the number of its goldens.
  [[nodiscard]] std::map<std::string, std::size_t> simulations_gone() const;
  [[nodiscard]] bool is_merging() const;
  [[nodiscard]] bool is_shallow() const;
  /// If not, the base is the named commit itself, which may have moved on.
  [[nodiscard]] bool knows_fork_point() const { return knows_fork_point_; }

  // Each looks everywhere for a file with that digest, and copies it to `target`.
  [[nodiscard]] bool recover_golden(const LockEntry& entry, const fs::path& target) const;
  [[nodiscard]] bool recover_script(const std::string& name, std::uint64_t digest,
                                    const fs::path& target) const;

 private:
  std::optional<std::string> find_base(const std::string& base);
  void find_committed_folder();
  void list_committed_goldens();
  template <class Test>
  bool recover_from_git(const std::string& file_name, const fs::path& target, Test is_it) const;

  const Project& project_;
  const Suite& suite_;
  fs::path scratch_folder_;
  std::optional<GitRepository> git_;
  std::string commit_;
  bool knows_fork_point_ = true;
  std::vector<std::string> committed_files_;
  /// The suite's folder in the repository, and at the commit; each ends in `/` unless it is the
  /// top.
  std::string folder_;
  std::string committed_folder_;
  std::vector<LockEntry> committed_;
};

/// Keeps a script that has just matched its golden, for when it is edited before git has seen it.
void keep_matching_script(const Project& project, const Suite& suite, const std::string& name);

}  // namespace samestep::tool
