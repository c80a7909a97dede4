// The reference's run keeps every value that the user's statements compute. The other run holds its
// own to those, notes the first that differs at each place, and can take the reference's instead.
//
// Nothing here allocates during a step, since that would move the addresses of a trial's heap.
#include "values.h"

#include <cstring>
#include <samestep/detail/write_watcher.hpp>
#include <samestep/machine.hpp>
#include <samestep/state.hpp>
#include <samestep/text.hpp>

#include "../src/runner/frame_hook.hpp"
#include "object_names.hpp"
#include "session.hpp"
#include "value_comparer.hpp"
#include "value_recorder.hpp"

namespace samestep::instruments {
namespace {

using detail::frame_hooks;
using detail::WriteWatcher;

/// Outside a frame, and outside those of the plan, a value costs only this test.
bool is_inside_a_frame = true;

Globals globals;

/// The sites that any step reaches, whichever frames are traced.
struct ReachedSites {
  bool is_noting = false;
  std::array<std::uint64_t, 65536> slots{};

  void add(std::uint64_t site) {
    for (std::uint64_t slot = site; slot < site + 16; ++slot) {
      std::uint64_t& known = slots[static_cast<std::size_t>(slot % slots.size())];
      if (known == 0) known = site;
      if (known == site) return;
    }
  }
} reached;

void record_lines(const char* word, const detail::CallStack& stack) {
  Session& session = Session::get();
  const std::string scratch = session.orders("record")[0][0] + ".lines";
  for (const std::vector<Location>& lines :
       WriteWatcher::registered->lines_of({stack}, scratch, 12)) {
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

  void answer(const void* operand) const {
    if (!is_watching && Machine::registered() != nullptr)
      Session::get().record({"owner", hex64(globals.owner_of(operand))});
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
    ValueComparer::Difference* noted =
        comparer_ ? comparer_->compare_operand(site, frame_, value) : nullptr;
    if (noted != nullptr) noted->read = operands_read_;
    if (noted != nullptr && !memory.empty() && WriteWatcher::registered != nullptr)
      noted->place = WriteWatcher::registered->place_of(memory);
    if (inquiry_ && operands_read_ == inquiry_->read) inquiry_->answer(memory.data());
  }

  void outside(std::uint64_t site, std::int64_t index, std::size_t count) {
    // The latest is the nearest to the divergence.
    outside_ = {site, frame_, index, count};
  }

  /// Unless the plan asks for more, it only tells null from the rest.
  [[nodiscard]] std::uint32_t name_of(const void* stored_pointer) const {
    const void* pointer = pointer_stored_at(stored_pointer);
    return names_blocks ? pointer_names_.name_of(pointer) : pointer != nullptr ? 1 : 0;
  }

  [[nodiscard]] TracedValue traced_pointer(const void* stored_pointer) const {
    const std::uint32_t name = name_of(stored_pointer);
    return TracedValue::of(&name, sizeof name, 'p');
  }

  const bool names_blocks = !Session::get().orders("name-blocks").empty();

 private:
  Tracer() {
    Session& session = Session::get();
    for (const Words& order : session.orders("trace-values")) {
      first_frame_ = *parse_count(order[0]);
      last_frame_ = *parse_count(order[1]);
      for (const Words& answers : session.orders("compare-values"))
        comparer_.emplace(answers[0], session);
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
      reached.is_noting = false;
    };
    session.at_end([] {
      if (const std::optional<IndexOutside>& seen = get().outside_) {
        Session::get().record({"outside", hex64(seen->site), decimal(seen->frame),
                               signed_decimal(seen->index), decimal(seen->count)});
      }
      for (const std::uint64_t site : reached.slots) {
        if (site != 0) Session::get().record({"reached", hex64(site)});
      }
      if (get().comparer_) return get().comparer_->record();
      get().recorder_->write(Session::get().orders("record")[0][0] + ".values");
    });
  }

  void begin_frame(std::uint32_t number) {
    end_frame();
    if (inquiry_) inquiry_->begin_frame(number);
    if (names_blocks) pointer_names_.begin_frame();
    reached.is_noting = recorder_ && names_blocks;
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
  PointerNames pointer_names_;
  std::optional<ValueRecorder> recorder_;
  std::optional<ValueComparer> comparer_;
  std::optional<ReadInquiry> inquiry_;
  std::optional<IndexOutside> outside_;
};

[[maybe_unused]] const Tracer& started_tracer = Tracer::get();

}  // namespace

extern "C" void samestep_value(unsigned long long site, void* value, unsigned size, int kind,
                               int can_change) {
  if (reached.is_noting) reached.add(site);
  if (!is_inside_a_frame || kind == 0 || size > TracedValue::most_bytes) return;
  const InstrumentLock lock;
  Tracer& tracer = Tracer::get();
  if (kind == 'p' && tracer.names_blocks) tracer.value(site, tracer.traced_pointer(value), nullptr);
  if (kind != 'p')
    tracer.value(site, TracedValue::of(value, size, kind), can_change != 0 ? value : nullptr);
}

extern "C" void samestep_operand(unsigned long long site, const void* value, unsigned size,
                                 int kind, const void* address, unsigned object_size) {
  if (!is_inside_a_frame || kind == 0) return;
  const InstrumentLock lock;
  Tracer& tracer = Tracer::get();
  tracer.operand(site,
                 kind == 'p' ? tracer.traced_pointer(value) : TracedValue::of(value, size, kind),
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

extern "C" void samestep_global(unsigned long long site, const volatile void* variable,
                                unsigned long long size) {
  const InstrumentLock lock;
  globals.add(site, const_cast<const void*>(variable), static_cast<std::size_t>(size));
}

extern "C" int samestep_is_tracing() { return is_inside_a_frame ? 1 : 0; }

extern "C" unsigned samestep_identity(const void* value, unsigned size, int kind) {
  const InstrumentLock lock;
  if (kind == 'p') return Tracer::get().name_of(value);
  const std::size_t kept = std::min<std::size_t>(size, TracedValue::most_bytes);
  TracedValue traced = TracedValue::of(value, kept, kind);
  for (std::size_t at = 0; kind == 'a' && at + 8 <= kept; at += 8) {
    if (!traced.has_an_address_at(at)) continue;
    const std::uint64_t name = Tracer::get().name_of(&traced.bytes[at]);
    std::memcpy(&traced.bytes[at], &name, sizeof name);
  }
  return static_cast<unsigned>(hash_text({traced.bytes.data(), traced.size}));
}

extern "C" void samestep_blank(unsigned long long site, void* variable, unsigned long long size) {
  std::uint8_t fill = frame_hooks.stack_fill;
  samestep_value(site, &fill, 1, 'u', 1);
  // The calls that trace values leave their own bytes on the stack, which would hide a trial's.
  if (frame_hooks.is_in_a_trial) std::memset(variable, fill, static_cast<std::size_t>(size));
}

}  // namespace samestep::instruments
