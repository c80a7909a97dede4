#pragma once

#include <map>
#include <samestep/detail/write_watcher.hpp>
#include <samestep/state.hpp>
#include <tuple>
#include <unordered_map>

#include "session.hpp"
#include "value_recorder.hpp"

namespace samestep::instruments {

/// Holds each value to the reference's for the same site, frame and turn.
///
/// The plan may `force` sites to take the reference's values. That stops after as many as
/// `force-only` says, or at the site, frame and turn of `stop-at`. Operands are then noted as they
/// were last read before the stop.
class ValueComparer {
 public:
  struct Difference {
    /// Counted from 1; or 0 if there is none.
    std::uint32_t order = 0;
    std::uint32_t frame = 0;
    /// How often its site had been reached on that frame.
    std::size_t turn = 0;
    TracedValue expected{};
    TracedValue actual{};
    bool can_be_forced = false;
    /// For an operand.
    detail::MemoryPlace place{};
    std::uint32_t read = 0;
  };

  ValueComparer(const std::string& path, const Session& session)
      : file_(*read_whole_file(standard_files(), path, SIZE_MAX / 2)) {
    for (std::string_view rest = file_; !rest.empty();) {
      const auto number = static_cast<std::uint32_t>(take_number(rest, 4));
      const auto size = static_cast<std::size_t>(take_number(rest, 4));
      frames_[number] = rest.substr(0, size);
      rest.remove_prefix(size);
    }
    for (const Words& order : session.orders("force"))
      sites_[*parse_hex64(order[0])].is_forced = true;
    for (const Words& order : session.orders("force-only")) most_forced_ = *parse_count(order[0]);
    for (const Words& order : session.orders("stop-at"))
      stop_ = {*parse_hex64(order[0]), parse_count(order[1]).value_or(before_main),
               *parse_count(order[2])};
  }

  void begin_frame(std::uint32_t number) {
    for (Site* site : used_) site->values.clear();
    used_.clear();
    for (std::string_view rest = frames_[number]; !rest.empty();) {
      Site& site = sites_[take_number(rest, 8)];
      if (site.values.empty()) used_.push_back(&site);
      site.next = 0;
      site.values.push_back(&rest.front());
      rest.remove_prefix(TracedValue::length_at(site.values.back()));
    }
  }

  /// `own` is null if the value cannot be changed.
  void compare(std::uint64_t key, std::uint32_t frame, const TracedValue& value, void* own) {
    Site* site = with_a_value_left(key);
    if (site == nullptr) return;
    const TracedValue expected = TracedValue::read(site->values[site->next++]);
    if (!value.differs_from(expected)) return;
    const TracedValue forced = value.changed_to(expected);
    const bool can_be_forced = own != nullptr && !forced.differs_from(expected);
    const Moment now{key, frame, site->next};
    const bool is_due = can_be_forced && site->is_forced && !has_stopped_;
    const bool stops = !has_stopped_ && (now == stop_ || (is_due && forced_ == most_forced_));
    if (stops) {
      stop_ = now;
      has_stopped_ = true;
    } else if (is_due) {
      forced.store_in(own);
      ++forced_;
    }
    if (site->noted.order == 0 || stops)
      site->noted = {++count_, frame, site->next, expected, value, can_be_forced};
  }

  /// Returns the difference, if it has just been noted.
  Difference* compare_operand(std::uint64_t key, std::uint32_t frame, const TracedValue& value) {
    Site* site = with_a_value_left(key);
    if (site == nullptr || (stop_ ? has_stopped_ : site->noted.order != 0)) return nullptr;
    const TracedValue expected = TracedValue::read(site->values[site->next++]);
    // Of a container's elements, it is the first that is out of place.
    if (value.kind == 'e' && site->noted.order != 0 && site->noted.frame == frame) return nullptr;
    site->operand_kind = site->operand_kind == 'f' ? 'f' : value.kind;
    site->noted = {value.differs_from(expected) ? ++count_ : 0, frame, site->next, expected, value};
    return site->noted.order != 0 ? &site->noted : nullptr;
  }

  void record() const {
    Session& session = Session::get();
    session.record({"forced", decimal(forced_), hex64(has_stopped_ ? std::get<0>(*stop_) : 0)});
    for (const auto& [key, site] : sites_) {
      const Difference& noted = site.noted;
      if (site.operand_kind != 0) session.record({"operand", hex64(key), {site.operand_kind}});
      if (noted.order == 0) continue;
      std::string place;
      if (noted.place.size != 0) append_hex(place, canonical_bytes(noted.place));
      session.record({"difference", hex64(key), decimal(noted.order),
                      noted.frame == before_main ? "" : decimal(noted.frame), noted.expected.type(),
                      noted.expected.hex(), noted.actual.type(), noted.actual.hex(),
                      noted.can_be_forced ? "forcible" : "", place, decimal(noted.read),
                      decimal(noted.turn)});
    }
  }

 private:
  /// A site, a frame and a turn.
  using Moment = std::tuple<std::uint64_t, std::uint32_t, std::size_t>;

  struct Site {
    /// The reference's, in the present frame.
    std::vector<const char*> values;
    std::size_t next = 0;
    bool is_forced = false;
    char operand_kind = 0;
    Difference noted;
  };

  Site* with_a_value_left(std::uint64_t key) {
    const auto found = sites_.find(key);
    const bool has_one = found != sites_.end() && found->second.next < found->second.values.size();
    return has_one ? &found->second : nullptr;
  }

  std::string file_;
  std::map<std::uint32_t, std::string_view> frames_;
  std::unordered_map<std::uint64_t, Site> sites_;
  std::vector<Site*> used_;
  std::uint32_t count_ = 0;
  std::uint32_t forced_ = 0;
  std::uint32_t most_forced_ = UINT32_MAX;
  std::optional<Moment> stop_;
  bool has_stopped_ = false;
};

}  // namespace samestep::instruments
