#include "explain/history/guilty_change.hpp"

#include <algorithm>
#include <numeric>

#include "explain/history/hunks.hpp"
#include "explain/rebuild/bisection.hpp"

namespace samestep::tool {
namespace {

constexpr std::size_t most_hunks_named = 6;

class ChangeSearch {
 public:
  ChangeSearch(ExperimentContext& context, const GitRepository& repository, OldBuild& old)
      : context_(context), repository_(repository), old_(old) {}

  GuiltyChange run(const std::string& blessed, std::uint64_t expected, std::uint64_t actual) {
    bad_ = old_.changes_at({});
    if (bad_.empty() || hash_with(bad_) != actual) return {};
    bad_hash_ = actual;
    GuiltyChange guilty{bisect_commits(blessed, expected), {}};
    std::set<std::string> paths;
    for (const FileTexts* texts : {&good_, &bad_}) {
      for (const auto& [path, text] : *texts) paths.insert(path);
    }
    for (const std::string& path : paths) add_parts_of(path);
    std::vector<std::size_t> all(parts_.size());
    std::iota(all.begin(), all.end(), 0);
    std::vector<std::size_t> needed;
    find_needed(all, needed, most_hunks_named, [&](const std::vector<std::size_t>& some) {
      const std::optional<std::uint64_t> hash = hash_with(good_with(some));
      return hash && hash != expected;
    });
    for (const std::size_t part : needed) guilty.lines.push_back(line_of(parts_[part]));
    return guilty;
  }

 private:
  struct Part {
    std::string path;
    /// Empty for a file that is new, gone or not text.
    std::optional<Hunk> hunk;
  };

  /// Empty if it does not build or run.
  std::optional<std::uint64_t> hash_with(const FileTexts& texts) {
    try {
      return old_.hash_with(texts);
    } catch (const ExperimentError& error) {
      if (error.is_timeout) throw;
      return std::nullopt;
    }
  }

  std::optional<GitRepository::Commit> bisect_commits(const std::string& blessed,
                                                      std::uint64_t expected) {
    std::vector<GitRepository::Commit> open = repository_.commits_since(blessed);
    std::optional<GitRepository::Commit> first_bad;
    while (!open.empty()) {
      const auto middle = open.begin() + std::ssize(open) / 2;
      FileTexts texts = old_.changes_at(middle->name);
      const std::optional<std::uint64_t> hash = texts == bad_    ? bad_hash_
                                                : texts == good_ ? expected
                                                                 : hash_with(texts);
      if (!hash) {
        open.erase(middle);
      } else if (hash == expected) {
        good_ = std::move(texts);
        open.erase(open.begin(), middle + 1);
      } else {
        bad_ = std::move(texts);
        first_bad = *middle;
        open.erase(middle, open.end());
      }
    }
    return first_bad;
  }

  std::optional<std::string> text_in(const FileTexts& texts, const std::string& path) {
    return texts.contains(path) ? texts.at(path) : old_.original_text(path);
  }

  void add_parts_of(const std::string& path) {
    const std::optional<std::string> before = text_in(good_, path);
    const std::optional<std::string> after = text_in(bad_, path);
    if (before == after) return;
    const std::size_t count = parts_.size();
    if (before && after) {
      write_text(old_.scratch_file("before"), *before);
      write_text(old_.scratch_file("after"), *after);
      const Words headers =
          repository_.hunk_headers(old_.scratch_file("before"), old_.scratch_file("after"));
      for (const Hunk& hunk : hunks_between(*before, *after, headers))
        parts_.push_back({path, hunk});
    }
    if (parts_.size() == count) parts_.push_back({path, {}});
  }

  FileTexts good_with(std::vector<std::size_t> chosen) {
    std::ranges::sort(chosen);
    FileTexts texts = good_;
    std::map<std::string, std::vector<Hunk>> hunks;
    for (const std::size_t one : chosen) {
      const auto& [path, hunk] = parts_[one];
      if (hunk) hunks[path].push_back(*hunk);
      if (!hunk) texts[path] = text_in(bad_, path);
    }
    for (const auto& [path, of_file] : hunks)
      texts[path] = with_hunks(text_in(good_, path).value_or(""), of_file);
    return texts;
  }

  Location line_of(const Part& part) {
    const fs::path file = repository_.top() / path_of(part.path);
    if (!part.hunk) return {context_.name_of(file)};
    return {context_.name_of(file),
            line_in(read_text(file).value_or(""), *part.hunk),
            {},
            part.hunk->summary()};
  }

  ExperimentContext& context_;
  const GitRepository& repository_;
  OldBuild& old_;
  /// The last state of the files that is known to match, and the first that is known not to.
  FileTexts good_;
  FileTexts bad_;
  std::uint64_t bad_hash_ = 0;
  std::vector<Part> parts_;
};

}  // namespace

GuiltyChange find_guilty_change(ExperimentContext& context, const GitRepository& repository,
                                OldBuild& old, const std::string& blessed, std::uint64_t expected,
                                std::uint64_t actual) {
  Progress::Step step(context.progress, "bisect the changes");
  GuiltyChange guilty = ChangeSearch(context, repository, old).run(blessed, expected, actual);
  step.finish(counted(guilty.lines.size(), "place"));
  return guilty;
}

}  // namespace samestep::tool
