#include "target_paths.hpp"

#include <algorithm>

namespace samestep::detail {
namespace {

bool starts_before(const TargetPath& target, ByteView memory) {
  return std::pair(address_of(target.memory.data()), target.memory.size()) <
         std::pair(address_of(memory.data()), memory.size());
}

class TargetCollector final : public FieldWriter {
 public:
  std::vector<TargetPath> targets;

 private:
  void consume(std::string_view /*path*/, std::string_view /*type*/, ByteView /*bytes*/) override {
    if (!target().empty()) targets.push_back({target()});
  }
};

class TargetNamer final : public FieldWriter {
 public:
  explicit TargetNamer(std::vector<TargetPath>& targets) : targets_(targets) {}

 private:
  void begin_object(ByteView memory, const void* /*type*/) override {
    offer(memory, current_path());
  }

  void consume(std::string_view path, std::string_view /*type*/, ByteView /*bytes*/) override {
    // A field such as `size()` comes from its whole container.
    if (!path.empty() && path.back() == ')') path = path.substr(0, path.rfind('.'));
    offer(source(), path);
  }

  void offer(ByteView holder, std::string_view path) {
    auto next = std::lower_bound(targets_.begin(), targets_.end(), ByteView(holder.data(), 0),
                                 starts_before);
    const Address end = address_of(holder.end());
    for (; next != targets_.end() && address_of(next->memory.data()) < end; ++next) {
      if (address_of(next->memory.end()) > end || next->holder_size <= holder.size()) continue;
      next->holder_size = holder.size();
      next->path = path;
    }
  }

  std::vector<TargetPath>& targets_;
};

}  // namespace

std::vector<TargetPath> find_target_paths(FieldWriter::Walk walk, const void* object) {
  TargetCollector collector;
  collector.walk(walk, object);
  std::vector<TargetPath>& targets = collector.targets;
  const auto is_less = [](const TargetPath& left, const TargetPath& right) {
    return starts_before(left, right.memory);
  };
  std::sort(targets.begin(), targets.end(), is_less);
  targets.erase(std::unique(targets.begin(), targets.end(),
                            [&](const TargetPath& left, const TargetPath& right) {
                              return !is_less(left, right);
                            }),
                targets.end());
  TargetNamer(targets).walk(walk, object);
  return std::move(targets);
}

std::string_view path_of_target(const std::vector<TargetPath>& paths, ByteView target) {
  const auto found = std::lower_bound(paths.begin(), paths.end(), target, starts_before);
  if (found == paths.end() || found->memory.data() != target.data()) return {};
  return found->path;
}

}  // namespace samestep::detail
