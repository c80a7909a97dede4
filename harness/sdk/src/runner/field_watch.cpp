#include "field_watch.hpp"

#include <algorithm>
#include <samestep/text.hpp>
#include <utility>

namespace samestep::detail {
namespace {

class SourceFinder final : public FieldWriter {
 public:
  explicit SourceFinder(std::string_view path) : wanted_(path) {}

  ByteView found;

 private:
  void consume(std::string_view path, std::string_view /*type*/, ByteView /*bytes*/) override {
    if (found.empty() && path == wanted_) found = source();
  }

  std::string_view wanted_;
};

}  // namespace

FieldWatch::~FieldWatch() {
  if (watched_.size != 0) watcher_->stop();
}

MemoryPlace FieldWatch::place_in(const StateView& state) const {
  SourceFinder finder(field_.path);
  state.write_fields(finder);
  return watcher_->place_of(finder.found);
}

void FieldWatch::start(const MemoryPlace& place) {
  if (watched_.size != 0) watcher_->stop();
  watched_ = place;
  if (place.size != 0) watcher_->start(place);
}

void FieldWatch::before_construction() {
  if (watcher_ != nullptr && field_.frame == 0) start(field_.place);
}

void FieldWatch::at_frame(std::uint32_t number, const StateView& state) {
  if (watcher_ == nullptr) return;
  const MemoryPlace watched = std::exchange(watched_, {});
  std::vector<FieldChange> changes =
      watched.size != 0 ? watcher_->stop() : std::vector<FieldChange>();
  if (number == field_.frame) {
    const MemoryPlace place = place_in(state);
    seen = place.is(watched) ? FieldChanges{std::move(changes)} : FieldChanges{{}, place};
  }
  if (number + 1 != field_.frame) return;
  // In both runs, so that they allocate the same.
  const MemoryPlace present = place_in(state);
  start(field_.place.size != 0 ? field_.place : present);
}

std::optional<PartingChange> parting_change(const std::vector<std::uint64_t>& own,
                                            const std::vector<std::uint64_t>& other) {
  const auto [own_end, other_end] =
      std::mismatch(own.begin(), own.end(), other.begin(), other.end());
  auto position = static_cast<std::size_t>(own_end - own.begin());
  if (own_end == own.end() && other_end != other.end()) return PartingChange{position, true};
  if (own.empty()) return std::nullopt;
  // One compiler may store a value that the other keeps in a register, and then agree with it
  // again.
  for (std::size_t i = position; own.size() != other.size() && i + 1 < own.size(); ++i) {
    if (std::find(other_end, other.end(), own[i]) != other.end()) position = i + 1;
  }
  // The values of a container are not known, so there they are all alike.
  return PartingChange{std::min(position, own.size() - 1), false};
}

void add_writer(Cause& cause, std::vector<Location> lines, std::string_view path,
                std::string_view when) {
  if (lines.empty()) return;
  std::string& note = lines.front().note;
  note = concat(
      {"stores ", printable(path), when.empty() ? "" : " ", when, note.empty() ? "" : "; ", note});
  for (Location& line : lines) {
    const auto known = std::find_if(
        cause.locations.begin(), cause.locations.end(),
        [&](const Location& other) { return other.file == line.file && other.line == line.line; });
    if (known == cause.locations.end()) {
      cause.locations.emplace_back(std::move(line)).role = "writer";
    } else if (known->function.empty()) {
      known->function = line.function;
    }
  }
}

}  // namespace samestep::detail
