// The reference's run keeps every value that the user's statements compute. The other run holds its
// own to those, notes the first that differs at each place, and can take the reference's instead.
//
// Nothing here allocates during a step, since that would move the addresses of a trial's heap.
#include "values.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <deque>
#include <map>
#include <samestep/detail/write_watcher.hpp>
#include <samestep/state.hpp>
#include <samestep/text.hpp>
#include <unordered_map>

#include "../src/runner/frame_hook.hpp"
#include "session.hpp"
#include "traced_value.hpp"

namespace samestep::instruments {
namespace {

using detail::frame_hooks;
using detail::WriteWatcher;

/// Stands for the time before the first match, in which globals are constructed.
constexpr std::uint32_t before_main = UINT32_MAX;
constexpr std::size_t most_bytes_of_a_frame = std::size_t{24} << 20U;
constexpr std::size_t most_bytes_kept = 2 * most_bytes_of_a_frame;

/// Outside a frame, and outside those of the plan, a value costs only this test.
bool is_inside_a_frame = true;

/// In its file, each frame has its number, its size, and then each value after its site.
class Recorder {
 public:
  Recorder() { present_.reserve(most_bytes_of_a_frame); }

  void add(std::uint64_t site, const TracedValue& value) {
    if (present_.size() + sizeof site + sizeof value > most_bytes_of_a_frame) return;
    append_number(present_, site, sizeof site);
    value.append_to(present_);
  }

  void end_frame(std::uint32_t number) {
    std::string frame;
    append_number(frame, number, 4);
    append_number(frame, present_.size(), 4);
    frame += present_;
    present_.clear();
    if (number == 0 || number == before_main) return static_cast<void>(first_ += frame);
    size_ += latest_.emplace_back(std::move(frame)).size();
    for (; size_ > most_bytes_kept; latest_.pop_front()) size_ -= latest_.front().size();
  }

  void write(const std::string& path) const {
    const std::unique_ptr<Sink> sink = std::move(*standard_files().create(path));
    static_cast<void>(sink->write(first_));
    for (const std::string& frame : latest_) static_cast<void>(sink->write(frame));
  }

 private:
  std::string present_;
  std::string first_;
  std::deque<std::string> latest_;
  std::size_t size_ = 0;
};

class Comparer {
 public:
  struct Site {
    /// The reference's, in the present frame.
    std::vector<const char*> values;
    std::size_t next = 0;
    bool is_forced = false;
    int kind = 0;

    /// Of the first that differed, counted from 1; or 0.
    std::uint32_t order = 0;
    std::uint32_t frame = 0;
    std::uint32_t count_by_then = 0;
    TracedValue expected;
    TracedValue actual;
    bool can_be_forced = false;
    detail::MemoryPlace place;
  };

  Comparer(const std::string& path, const std::vector<Words>& forced)
      : file_(*read_whole_file(standard_files(), path, SIZE_MAX / 2)) {
    for (std::string_view rest = file_; !rest.empty();) {
      const auto number = static_cast<std::uint32_t>(take_number(rest, 4));
      const auto size = static_cast<std::size_t>(take_number(rest, 4));
      frames_[number] = rest.substr(0, size);
      rest.remove_prefix(size);
    }
    for (const Words& order : forced) sites_[*parse_hex64(order[0])].is_forced = true;
  }

  void begin_frame(std::uint32_t number) {
    for (Site* site : used_) site->values.clear();
    used_.clear();
    for (std::string_view rest = frames_[number]; !rest.empty();) {
      Site& site = sites_[take_number(rest, 8)];
      if (site.values.empty()) used_.push_back(&site);
      site.next = 0;
      site.values.push_back(rest.data());
      rest.remove_prefix(TracedValue::length_at(rest.data()));
    }
  }

  /// Returns the site if this is its first difference. `own` is null if it cannot be changed.
  Site* compare(std::uint64_t key, std::uint32_t frame, const TracedValue& value, void* own) {
    const auto found = sites_.find(key);
    if (found == sites_.end()) return nullptr;
    Site& site = found->second;
    if (site.next >= site.values.size()) return nullptr;
    const TracedValue expected = TracedValue::read(site.values[site.next++]);
    site.kind = site.kind == 'f' ? 'f' : value.kind;
    if (!value.differs_from(expected)) return nullptr;
    const TracedValue forced = value.changed_to(expected);
    if (site.is_forced && own != nullptr) forced.store_in(own);
    if (site.order != 0) return nullptr;
    site.order = ++differences_;
    site.frame = frame;
    site.expected = expected;
    site.actual = value;
    site.can_be_forced = own != nullptr && !forced.differs_from(expected);
    return &site;
  }

  void record() const {
    for (const auto& [key, site] : sites_) {
      if (site.kind != 0)
        Session::get().record({"kind", hex64(key), {static_cast<char>(site.kind)}});
      if (site.order == 0) continue;
      std::string place;
      if (site.place.size != 0) append_hex(place, canonical_bytes(site.place));
      Session::get().record({"difference", hex64(key), decimal(site.order),
                             site.frame == before_main ? "" : decimal(site.frame),
                             site.expected.type(), site.expected.hex(), site.actual.type(),
                             site.actual.hex(), site.can_be_forced ? "forcible" : "", place,
                             decimal(site.count_by_then)});
    }
  }

 private:
  std::string file_;
  std::map<std::uint32_t, std::string_view> frames_;
  std::unordered_map<std::uint64_t, Site> sites_;
  std::vector<Site*> used_;
  std::uint32_t differences_ = 0;
};

void record_lines(const char* word, const detail::CallStack& stack) {
  Session& session = Session::get();
  const std::string scratch = session.orders("record")[0][0] + ".lines";
  for (const std::vector<Location>& lines : WriteWatcher::registered->lines_of({stack}, scratch)) {
    for (const Location& line : lines)
      session.record({word, line.file, decimal(line.line), line.function, line.note});
  }
}

/// Finds who made one read of an operand, and who last changed the operand before it.
struct ReadInquiry {
  /// Counted over all operands, in the whole run.
  std::uint32_t read = 0;
  detail::MemoryPlace place;
  std::uint32_t first_watched_frame = 0;
  bool is_watching = false;

  void begin_frame(std::uint32_t number) {
    if (is_watching || place.size == 0 || number < first_watched_frame) return;
    is_watching = true;
    WriteWatcher::registered->start(place);
  }

  void answer() const {
    if (WriteWatcher::registered == nullptr) return;
    if (!is_watching) return record_lines("reader", WriteWatcher::registered->current_stack());
    const std::vector<detail::FieldChange> changes = WriteWatcher::registered->stop();
    if (!changes.empty()) record_lines("store", changes.back().stack);
  }
};

struct IndexOutside {
  std::uint64_t site = 0;
  std::uint32_t frame = 0;
  std::int64_t index = 0;
  std::size_t count = 0;
};

class Tracer {
 public:
  static Tracer& get() {
    static auto* const tracer = new Tracer;
    return *tracer;
  }

  void value(std::uint64_t site, const TracedValue& value, void* own) {
    if (recorder_) recorder_->add(site, value);
    if (comparer_) comparer_->compare(site, frame_, value, own);
  }

  void operand(std::uint64_t site, const TracedValue& value, ByteView memory) {
    ++operands_read_;
    if (recorder_) recorder_->add(site, value);
    Comparer::Site* first = comparer_ ? comparer_->compare(site, frame_, value, nullptr) : nullptr;
    if (first != nullptr) first->count_by_then = operands_read_;
    if (first != nullptr && WriteWatcher::registered != nullptr)
      first->place = WriteWatcher::registered->place_of(memory);
    if (inquiry_ && operands_read_ == inquiry_->read) inquiry_->answer();
  }

  void outside(std::uint64_t site, std::int64_t index, std::size_t count) {
    // The latest is the nearest to the divergence.
    outside_ = {site, frame_, index, count};
  }

  [[nodiscard]] bool inquires() const { return inquiry_.has_value(); }

 private:
  Tracer() {
    Session& session = Session::get();
    for (const Words& order : session.orders("trace-values")) {
      first_frame_ = *parse_count(order[0]);
      last_frame_ = *parse_count(order[1]);
      for (const Words& answers : session.orders("compare-values"))
        comparer_.emplace(answers[0], session.orders("force"));
      if (!comparer_) recorder_.emplace();
    }
    for (const Words& order : session.orders("inquire")) {
      inquiry_ = {*parse_count(order[0]), {}};
      if (order.size() == 1) break;
      static_cast<void>(restore(inquiry_->place, *parse_hex_bytes(order[1])));
      inquiry_->first_watched_frame = *parse_count(order[2]);
    }
    is_inside_a_frame = recorder_ || comparer_;
    if (!is_inside_a_frame) return;
    if (comparer_) comparer_->begin_frame(before_main);
    session.at_start_of_frame = [] { get().begin_frame(Session::get().frame); };
    frame_hooks.after = [] {
      const InstrumentLock lock;
      get().end_frame();
    };
    session.at_end([] {
      if (const std::optional<IndexOutside>& seen = get().outside_) {
        Session::get().record({"outside", hex64(seen->site), decimal(seen->frame),
                               signed_decimal(seen->index), decimal(seen->count)});
      }
      if (get().comparer_) return get().comparer_->record();
      get().recorder_->write(Session::get().orders("record")[0][0] + ".values");
    });
  }

  void begin_frame(std::uint32_t number) {
    end_frame();
    if (inquiry_) inquiry_->begin_frame(number);
    frame_ = number;
    is_inside_a_frame = !frame_hooks.plays_another_script && number <= last_frame_ &&
                        (number == 0 || number >= first_frame_);
    if (is_inside_a_frame && comparer_) comparer_->begin_frame(number);
  }

  void end_frame() {
    if (std::exchange(is_inside_a_frame, false) && recorder_) recorder_->end_frame(frame_);
  }

  std::uint32_t first_frame_ = 0;
  std::uint32_t last_frame_ = 0;
  std::uint32_t frame_ = before_main;
  std::uint32_t operands_read_ = 0;
  std::optional<Recorder> recorder_;
  std::optional<Comparer> comparer_;
  std::optional<ReadInquiry> inquiry_;
  std::optional<IndexOutside> outside_;
};

/// Set once it is known, so that an inquiry writes to no global that may share the watched page.
bool ignores_values = false;

[[maybe_unused]] const bool is_started = (ignores_values = Tracer::get().inquires());

}  // namespace

extern "C" void samestep_value(unsigned long long site, void* value, unsigned size, int kind,
                               int can_change) {
  if (!is_inside_a_frame || ignores_values || kind == 0 || size > TracedValue::most_bytes) return;
  const InstrumentLock lock;
  Tracer::get().value(site, TracedValue::of(value, size, kind), can_change != 0 ? value : nullptr);
}

extern "C" void samestep_operand(unsigned long long site, const void* value, unsigned size,
                                 int kind, const void* address, unsigned object_size) {
  if (!is_inside_a_frame || kind == 0) return;
  const InstrumentLock lock;
  Tracer::get().operand(site, TracedValue::of(value, size, kind),
                        {static_cast<const std::uint8_t*>(address), object_size});
}

extern "C" void samestep_element(unsigned long long site, const volatile void* element,
                                 unsigned size, const volatile void* array,
                                 std::size_t array_size) {
  const std::uintptr_t offset =
      reinterpret_cast<std::uintptr_t>(element) - reinterpret_cast<std::uintptr_t>(array);
  if (!is_inside_a_frame || offset < array_size || array_size == SIZE_MAX || size == 0) return;
  const InstrumentLock lock;
  Tracer::get().outside(site, static_cast<std::intptr_t>(offset) / std::int64_t{size},
                        array_size / size);
}

extern "C" void samestep_blank(unsigned long long site, void* variable, unsigned long long size) {
  std::uint8_t fill = frame_hooks.stack_fill;
  samestep_value(site, &fill, 1, 'u', 1);
  // The calls that trace values leave their own bytes on the stack, which would hide a trial's.
  if (frame_hooks.is_in_a_trial) std::memset(variable, fill, static_cast<std::size_t>(size));
}

}  // namespace samestep::instruments
