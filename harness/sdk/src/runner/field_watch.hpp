// One run's watch on one field.
#pragma once

#include <samestep/detail/write_watcher.hpp>
#include <samestep/state.hpp>
#include <string>

namespace samestep::detail {

struct WatchedField {
  /// Empty for none.
  std::string path;
  std::uint32_t frame = 0;
  /// From an earlier run. Without it, the field is watched where it is before the frame.
  MemoryPlace place{};
};

struct FieldChanges {
  std::vector<FieldChange> changes{};
  /// If the field was new or moved on the frame: where another run has to watch.
  MemoryPlace other_place{};

  template <class V>
  void describe(V& v) {
    v("changes", changes);
    v("other_place", other_place);
  }
};

class FieldWatch {
 public:
  explicit FieldWatch(const WatchedField& field) : field_(field) {}
  FieldWatch(const FieldWatch&) = delete;
  FieldWatch& operator=(const FieldWatch&) = delete;
  ~FieldWatch();

  void before_construction();
  /// Each time that the match is at a frame. After a rollback, the latest time counts.
  void at_frame(std::uint32_t number, const StateView& state);

  FieldChanges seen;

 private:
  [[nodiscard]] MemoryPlace place_in(const StateView& state) const;
  void start(const MemoryPlace& place);

  const WatchedField& field_;
  WriteWatcher* watcher_ = field_.path.empty() ? nullptr : WriteWatcher::registered;
  MemoryPlace watched_;
};

}  // namespace samestep::detail
