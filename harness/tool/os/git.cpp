#include "os/git.hpp"

#include <fmt/format.h>

#include <samestep/text.hpp>
#include <utility>

#include "util/failure.hpp"

namespace samestep::tool {
namespace {

std::string first_line_of(const fs::path& file) {
  const std::string text = read_text(file).value_or("");
  return text.substr(0, text.find_first_of("\r\n"));
}

}  // namespace

GitRepository::GitRepository(fs::path top, const fs::path& scratch_folder)
    : top_(std::move(top)), log_(scratch_folder / "git.log"), answer_(scratch_folder / "git.out") {}

std::optional<GitRepository> GitRepository::around(const fs::path& path,
                                                   const fs::path& scratch_folder) {
  fs::path folder = fs::weakly_canonical(path);
  while (!fs::is_directory(folder)) folder = folder.parent_path();
  const GitRepository probe(folder, scratch_folder);
  const ProcessOutcome outcome = probe.run({"rev-parse", "--show-toplevel"}, probe.answer_);
  if (outcome.succeeded()) {
    return GitRepository(fs::canonical(path_of(first_line_of(probe.answer_))), scratch_folder);
  }
  if (outcome.ending == ProcessOutcome::Ending::not_started ||
      read_text(probe.log_).value_or("").find("not a git repository (or any") !=
          std::string::npos) {
    return std::nullopt;
  }
  probe.fail();
}

std::string GitRepository::path_of_file(const fs::path& file) const {
  return utf8(fs::weakly_canonical(file).lexically_relative(top_));
}

std::optional<std::string> GitRepository::commit_named(const std::string& name) const {
  return ask({"rev-parse", "--verify", "--quiet", "--end-of-options", name + "^{commit}"});
}

std::optional<std::string> GitRepository::fork_point(const std::string& commit) const {
  if (commit_named("MERGE_HEAD")) return ask({"merge-base", commit, "HEAD", "MERGE_HEAD"});
  return ask({"merge-base", commit, "HEAD"});
}

std::optional<std::string> GitRepository::submodule_commit(const std::string& commit,
                                                           const fs::path& folder) const {
  return ask({"rev-parse", "--verify", "--quiet", concat({commit, ":", path_of_file(folder)})});
}

bool GitRepository::is_shallow() const {
  return ask({"rev-parse", "--is-shallow-repository"}) == "true";
}

std::vector<std::string> GitRepository::files_changed_since(const std::string& commit) const {
  return list({"diff-index", "-z", "--name-only", commit});
}

std::vector<std::string> GitRepository::files_at(const std::string& commit) const {
  return list({"ls-tree", "-r", "-z", "--name-only", commit});
}

std::vector<std::string> GitRepository::ignored_files_in(const fs::path& path) const {
  return list(
      {"ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--", path_of_file(path)});
}

std::set<std::string> GitRepository::tracked_files() const {
  const std::vector<std::string> files = list({"ls-files", "-z", "--recurse-submodules"});
  return {files.begin(), files.end()};
}

bool GitRepository::tracks_files_in(const fs::path& folder) const {
  return !list({"ls-files", "-z", "--", path_of_file(folder)}).empty();
}

std::vector<GitRepository::Change> GitRepository::uncommitted_files() const {
  constexpr std::size_t status_columns = 3;
  std::vector<Change> changes;
  for (const std::string& line : list({"status", "--porcelain", "-z", "--no-renames",
                                       "--untracked-files=all", "--ignore-submodules=none"})) {
    changes.push_back({line.substr(status_columns), !line.starts_with("??")});
  }
  return changes;
}

std::vector<std::string> GitRepository::commits_that_changed(const std::string& path) const {
  return list(
      {"log", "--all", "--full-history", "--no-show-signature", "-z", "--format=%H", "--", path});
}

std::optional<std::string> GitRepository::last_commit_that_changed(const std::string& path) const {
  const std::optional<std::string> commit = ask({"rev-list", "-1", "HEAD", "--", path});
  return commit == "" ? std::nullopt : commit;
}

std::vector<GitRepository::Commit> GitRepository::commits_since(const std::string& commit) const {
  std::vector<Commit> commits;
  for (const std::string& entry :
       list({"log", "-z", "--first-parent", "--ancestry-path", "--reverse", "--no-show-signature",
             "--format=%H %s", commit + "..HEAD"})) {
    std::string_view rest = entry;
    const std::string name(take_until(rest, ' '));
    commits.push_back({name, std::string(rest)});
  }
  return commits;
}

std::vector<std::string> GitRepository::files_changed_between(const std::string& commit,
                                                              const std::string& later) const {
  return list({"diff-tree", "-r", "-z", "--name-only", commit, later});
}

std::vector<std::string> GitRepository::hunk_headers(const fs::path& before,
                                                     const fs::path& after) const {
  // It exits with 1 if they differ.
  static_cast<void>(run({"diff", "--no-index", "--no-ext-diff", "--no-textconv", "--no-color",
                         "-U0", "--inter-hunk-context=0", "--", utf8(before), utf8(after)},
                        answer_));
  const std::string answer = read_text(answer_).value_or("");
  std::vector<std::string> headers;
  for (std::string_view rest = answer; !rest.empty();) {
    if (const std::string_view line = take_until(rest, '\n'); line.starts_with("@@ -"))
      headers.emplace_back(line);
  }
  return headers;
}

std::string GitRepository::patch_from_a_to_b(const fs::path& folder) {
  const GitRepository place(folder, folder);
  // With no repository to look at, no attribute of the user's changes the ends of the lines.
  static_cast<void>(place.run(
      {"--git-dir=none", "-c", "core.autocrlf=false", "diff", "--no-index", "--no-ext-diff",
       "--no-textconv", "--no-color", "--no-prefix", "--text", "-U3", "--", "a", "b"},
      place.answer_));
  std::string patch = read_text(place.answer_).value_or("");
  if (patch.empty()) place.fail();
  return patch;
}

void GitRepository::copy_at(const std::string& commit, const fs::path& folder) const {
  if (!fs::exists(folder / ".git")) {
    fs::remove_all(folder);
    if (!ask({"clone", "--quiet", "--shared", "--no-checkout", "--", utf8(top_), utf8(folder)}))
      fail();
  }
  const GitRepository copy(folder, log_.parent_path());
  if (!copy.ask({"-c", "core.hooksPath=", "checkout", "--quiet", "--force", "--detach", commit}) ||
      !copy.ask({"clean", "--quiet", "--force", "-d"})) {
    copy.fail();
  }
  for (const std::string& entry : list({"ls-tree", "-r", "-z", commit})) {
    // "160000 commit <its commit>\t<path>"
    std::string_view rest = entry;
    if (take_until(rest, ' ') != "160000") continue;
    take_until(rest, ' ');
    const std::string pinned(take_until(rest, '\t'));
    const fs::path submodule = top_ / path_of(rest);
    if (!fs::exists(submodule / ".git")) continue;
    GitRepository(submodule, log_.parent_path()).copy_at(pinned, folder / path_of(rest));
  }
}

bool GitRepository::extract(const std::string& commit, const std::string& path,
                            const fs::path& target) const {
  const std::string object = concat({commit.empty() ? ":0" : commit, ":", path});
  if (!ask({"rev-parse", "--verify", "--quiet", object})) return false;
  if (!run({"cat-file", "--filters", object}, target).succeeded()) fail();
  return true;
}

ProcessOutcome GitRepository::run(std::vector<std::string> arguments,
                                  const fs::path& output) const {
  // A hook sets the first three, for the folder that it runs in.
  const EnvironmentChanges environment{
      {"GIT_DIR", std::nullopt},        {"GIT_WORK_TREE", std::nullopt},
      {"GIT_INDEX_FILE", std::nullopt}, {"GIT_LITERAL_PATHSPECS", "1"},
      {"GIT_OPTIONAL_LOCKS", "0"},      {"LC_ALL", "C"}};
  arguments.insert(arguments.begin(), "git");
  fs::create_directories(output.parent_path());
  return run_process({arguments, top_, log_, std::chrono::minutes(10), environment, output});
}

std::optional<std::string> GitRepository::ask(const std::vector<std::string>& arguments) const {
  if (!run(arguments, answer_).succeeded()) return std::nullopt;
  return first_line_of(answer_);
}

std::vector<std::string> GitRepository::list(const std::vector<std::string>& arguments) const {
  if (!run(arguments, answer_).succeeded()) fail();
  const std::string answer = read_text(answer_).value_or("");
  std::vector<std::string> items;
  for (std::string_view rest = answer; !rest.empty();) items.emplace_back(take_until(rest, '\0'));
  return items;
}

void GitRepository::fail() const {
  throw Failure(ExitCode::could_not_run,
                fmt::format("git cannot read the history of {}. Fix that, and run the command "
                            "again. It says:\n{}",
                            printable(utf8(top_)), log_excerpt(log_)));
}

}  // namespace samestep::tool
