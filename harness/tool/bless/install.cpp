#include "bless/install.hpp"

#include "util/failure.hpp"

namespace samestep::tool {
namespace {

/// A golden that differs only by its line ends is left alone.
bool is_installed(const Candidate& candidate, const ScriptLocation& target) {
  const Expected<GoldenSummary> golden = summarise(target.golden_path());
  return golden && golden->digest == candidate.golden.digest;
}

}  // namespace

void Installation::stage(const Suite& suite, const std::vector<Candidate>& candidates,
                         const std::vector<std::string>& orphans) {
  for (const fs::path& file : files_below(suite.folder, true)) {
    if (DurableFile::is_leftover(file)) fs::remove(file);
  }
  SuiteLock lock = or_fail(suite.lock);
  for (const Candidate& candidate : candidates) {
    lock.set(candidate.lock_entry());
    const ScriptLocation target = suite.location(candidate.location.name);
    if (is_installed(candidate, target)) continue;
    folders_.insert(path_of(target.golden_path()).parent_path());
    goldens_.push_back(DurableFile::from_copy(path_of(target.golden_path()),
                                              path_of(candidate.location.golden_path())));
  }
  for (const std::string& orphan : orphans) {
    lock.erase(orphan);
    removals_.push_back(path_of(suite.location(orphan).golden_path()));
    folders_.insert(removals_.back().parent_path());
  }
  if (lock.text() != suite.lock->text()) {
    folders_.insert(suite.folder);
    locks_.push_back(DurableFile::from_text(suite.folder / SuiteLock::file_name, lock.text()));
  }
}

void Installation::commit() {
  for (DurableFile& golden : goldens_) golden.commit();
  for (const fs::path& orphan : removals_) fs::remove(orphan);
  for (const fs::path& folder : folders_) DurableFile::flush_folder(folder);
  for (DurableFile& lock : locks_) lock.commit();
  for (const fs::path& folder : folders_) DurableFile::flush_folder(folder);
}

}  // namespace samestep::tool
