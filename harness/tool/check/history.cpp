#include "check/history.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <samestep/script.hpp>
#include <samestep/text.hpp>
#include <set>
#include <utility>

#include "suite/golden_file.hpp"
#include "suite/script_copy.hpp"
#include "util/failure.hpp"

namespace samestep::tool {
namespace {

fs::path kept_script(const Project& project, const Suite& suite, const std::string& name) {
  return project.work_folder() / ".last-scripts" / suite.simulation / path_of(name + ".script");
}

bool copy_if_present(const fs::path& source, const fs::path& target) {
  if (!fs::is_regular_file(source)) return false;
  fs::create_directories(target.parent_path());
  // The copy of a read-only file, as Perforce leaves them, cannot be written over.
  fs::remove(target);
  fs::copy_file(source, target);
  fs::permissions(target, fs::perms::owner_write, fs::perm_options::add);
  return true;
}

bool has_path_ending(const std::string& path, const std::string& ending) {
  return path == ending || path.ends_with("/" + ending);
}

/// Such as an example that has a simulation of the same name.
bool is_of_another_project(const fs::path& lock, const fs::path& source_folder) {
  if (!fs::exists(lock)) return false;
  for (fs::path folder = lock.parent_path(); folder != source_folder;
       folder = folder.parent_path()) {
    const std::string lists = ascii_lower(read_text(folder / "CMakeLists.txt").value_or(""));
    if (folder == folder.parent_path() || lists.find("project(") != std::string::npos) return true;
  }
  return false;
}

/// A script's assets as a commit has them. One that git does not track is taken as it is now.
class CommittedFiles final : public Files {
 public:
  CommittedFiles(const GitRepository& git, std::string commit, fs::path copy)
      : git_(git), commit_(std::move(commit)), copy_(std::move(copy)) {}

  Expected<std::unique_ptr<Source>> open(const std::string& path) override {
    const bool is_committed = git_.extract(commit_, git_.path_of_file(path_of(path)), copy_);
    return standard_files().open(is_committed ? utf8(copy_) : path);
  }
  Expected<std::unique_ptr<Sink>> create(const std::string& path) override {
    return standard_files().create(path);
  }
  void tell(std::string_view text) override { standard_files().tell(text); }

 private:
  const GitRepository& git_;
  std::string commit_;
  fs::path copy_;
};

}  // namespace

SuiteHistory::SuiteHistory(const Project& project, const Suite& suite, const std::string& base,
                           fs::path scratch_folder)
    : project_(project),
      suite_(suite),
      scratch_folder_(std::move(scratch_folder)),
      git_(GitRepository::around(suite.folder, scratch_folder_)) {
  const std::optional<std::string> commit = find_base(base);
  if (!git_) return;
  folder_ = git_->path_of_file(suite.folder) + '/';
  if (folder_ == "./") folder_.clear();
  committed_folder_ = folder_;
  if (!commit) return;
  commit_ = *commit;
  committed_files_ = git_->files_at(commit_);
  find_committed_folder();
  list_committed_goldens();
}

// The name is one in the project's repository, where the goldens may be a submodule.
std::optional<std::string> SuiteHistory::find_base(const std::string& base) {
  if (base.empty()) return git_ ? git_->commit_named("HEAD") : std::nullopt;
  if (!git_) {
    throw Failure(ExitCode::malformed,
                  fmt::format("--base needs git, and a repository that holds {}. Install it, or "
                              "run this in a clone.",
                              shown(suite_.folder)));
  }
  const auto outer = GitRepository::around(project_.source_folder(), scratch_folder_);
  const bool is_submodule = outer && outer->top() != git_->top() && base != merge_in_progress &&
                            !outer->path_of_file(git_->top()).starts_with("..") &&
                            outer->tracks_files_in(git_->top());
  const GitRepository& named_in = is_submodule ? *outer : *git_;
  const std::optional<std::string> commit = named_in.commit_named(base);
  if (!commit) {
    throw Failure(ExitCode::malformed,
                  fmt::format("--base: {} is not a commit in {}. Check its spelling, or fetch it: "
                              "a CI checkout often has only the last commit.",
                              ticked(base), printable(utf8(named_in.top()))));
  }
  const std::optional<std::string> fork = named_in.fork_point(*commit);
  knows_fork_point_ = fork.has_value();
  if (is_submodule) return outer->submodule_commit(fork.value_or(*commit), git_->top());
  return fork.value_or(*commit);
}

std::map<std::string, std::size_t> SuiteHistory::simulations_gone() const {
  std::map<std::string, std::size_t> simulations;
  for (const std::string& file : committed_files_) {
    const fs::path lock = git_->top() / path_of(file);
    const bool is_of_the_project =
        is_below(project_.source_folder(), lock) ||
        is_below(fs::weakly_canonical(suite_.folder).parent_path(), lock);
    if (lock.filename() != SuiteLock::file_name || !is_of_the_project || fs::exists(lock)) continue;
    const std::string folder = file.substr(0, file.size() - SuiteLock::file_name.size());
    simulations[utf8(lock.parent_path().filename())] = static_cast<std::size_t>(
        std::ranges::count_if(committed_files_, [&](const std::string& one) {
          return one.starts_with(folder) && one.ends_with(".golden");
        }));
  }
  return simulations;
}

bool SuiteHistory::is_merging() const { return git_ && git_->commit_named(merge_in_progress); }

bool SuiteHistory::is_shallow() const { return git_ && git_->is_shallow(); }

// Moving the golden folder must not make every golden look new.
void SuiteHistory::find_committed_folder() {
  const std::string lock_name(SuiteLock::file_name);
  if (std::ranges::find(committed_files_, folder_ + lock_name) != committed_files_.end()) return;
  for (const std::string& file : committed_files_) {
    if (has_path_ending(file, suite_.simulation + "/" + lock_name) &&
        !is_of_another_project(git_->top() / path_of(file), project_.source_folder())) {
      committed_folder_ = file.substr(0, file.size() - lock_name.size());
      return;
    }
  }
}

void SuiteHistory::list_committed_goldens() {
  const std::string lock_name(SuiteLock::file_name);
  SuiteLock lock;
  if (git_->extract(commit_, committed_folder_ + lock_name, scratch_folder_ / lock_name)) {
    const Expected<SuiteLock> read = SuiteLock::read(standard_files(), utf8(scratch_folder_));
    if (read) lock = *read;
  }
  committed_ = lock.entries();

  // The goldens speak for themselves, since the lock may be missing, damaged or behind them.
  const std::vector<std::string> changed_files = git_->files_changed_since(commit_);
  const std::set<std::string> changed(changed_files.begin(), changed_files.end());
  constexpr std::string_view extension = ".golden";
  const fs::path copy = scratch_folder_ / "committed.golden";
  for (const std::string& file : committed_files_) {
    if (!file.starts_with(committed_folder_) || !file.ends_with(extension)) continue;
    std::string name = file.substr(committed_folder_.size());
    name.resize(name.size() - extension.size());
    const LockEntry* locked = lock.find(name);
    const bool is_still_here =
        locked != nullptr && committed_folder_ == folder_ && !changed.contains(file);
    if (!is_script_name(name) || is_still_here || !git_->extract(commit_, file, copy)) continue;
    const Expected<GoldenSummary> golden = summarise(utf8(copy));
    if (golden && (locked == nullptr || locked->digest != golden->digest)) {
      committed_.push_back(golden->lock_entry(name));
    }
  }
}

template <class Test>
bool SuiteHistory::recover_from_git(const std::string& file_name, const fs::path& target,
                                    Test is_it) const {
  if (!git_) return false;
  const auto is_at = [&](const std::string& commit, const std::string& path) {
    return git_->extract(commit, path, target) && is_it(commit, path);
  };
  if (is_at(commit_, committed_folder_ + file_name) || is_at({}, folder_ + file_name)) return true;

  // One of the same name elsewhere may be what a link pointed to, or from before a rename.
  std::set<std::string> paths{committed_folder_ + file_name, folder_ + file_name};
  for (const std::string& file : committed_files_) {
    if (has_path_ending(file, file_name)) paths.insert(file);
  }
  return std::ranges::any_of(paths, [&](const std::string& path) {
    const auto is_in = [&](const std::string& commit) { return is_at(commit, path); };
    // A changed asset changes the golden, and not the script.
    const std::string golden = utf8(path_of(path).replace_extension(".golden"));
    return std::ranges::any_of(git_->commits_that_changed(path), is_in) ||
           (golden != path && std::ranges::any_of(git_->commits_that_changed(golden), is_in));
  });
}

bool SuiteHistory::recover_golden(const LockEntry& entry, const fs::path& target) const {
  const auto is_it = [&](const auto&... /*where*/) {
    const Expected<GoldenSummary> golden = summarise(utf8(target));
    return golden && golden->digest == entry.digest;
  };
  const fs::path present = path_of(suite_.location(entry.script).golden_path());
  return (copy_if_present(present, target) && is_it()) ||
         recover_from_git(entry.script + ".golden", target, is_it);
}

bool SuiteHistory::recover_script(const std::string& name, std::uint64_t digest,
                                  const fs::path& target) const {
  const auto take = [&](const Expected<Script>& script) {
    if (!script || script_digest(*script) != digest) return false;
    write_text(target, self_contained_text(*script));
    return true;
  };
  for (const std::string& present : suite_.names()) {
    const Expected<std::uint64_t> found = suite_.script_digest(present);
    if (found && *found == digest) {
      return take(read_script(standard_files(), suite_.location(present).script_path()));
    }
  }
  const auto take_committed = [&](const std::string& commit, const std::string& path) {
    const std::string text = read_text(target).value_or("");
    const std::string place = utf8(git_->top() / path_of(path));
    CommittedFiles committed(*git_, commit, scratch_folder_ / "committed.asset");
    return take(parse_script(text, place, &committed)) ||
           take(parse_script(text, place, &standard_files()));
  };
  return take(read_script(standard_files(), utf8(kept_script(project_, suite_, name)))) ||
         recover_from_git(name + ".script", target, take_committed);
}

void keep_matching_script(const Project& project, const Suite& suite, const std::string& name) {
  try {
    copy_script(or_fail(read_script(standard_files(), suite.location(name).script_path())),
                kept_script(project, suite, name), project.work_folder() / ".last-assets");
  } catch (const std::runtime_error&) {
    // It only stands in for git, and `bless` says so if it finds neither.
    return;
  }
}

}  // namespace samestep::tool
