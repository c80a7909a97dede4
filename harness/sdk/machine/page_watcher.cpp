// The WriteWatcher of a runner on Linux. Linking this file registers it.
//
// It makes the field's page read-only, and steps over each write to that page. Unlike a debugger's
// watchpoint, that works under QEMU and in a container, and needs no other program.
#include "single_step.hpp"

#ifdef SAMESTEP_CAN_STEP

#include <pthread.h>
#include <sched.h>
#include <unistd.h>
#include <unwind.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <new>
#include <samestep/detail/scalar.hpp>
#include <samestep/detail/write_watcher.hpp>

#include "source_lookup.hpp"

namespace samestep::detail {
namespace {

/// Enough for the end of any container, where its size is.
constexpr std::size_t most_watched_bytes = 32;
constexpr std::array<int, 3> watch_signals{SIGSEGV, SIGTRAP, SIGILL};

struct RawChange {
  std::uint64_t bits;
  std::array<std::uintptr_t, 24> addresses;
  std::size_t depth;
};

/// In memory of its own, since a global might share the page that is being watched.
struct PageWatch {
  std::size_t page_size;
  std::uint8_t* field;
  std::size_t size;
  std::array<std::uint8_t, most_watched_bytes> last_value;
  std::array<struct sigaction, watch_signals.size()> programs_actions;
  /// The thread that is running one write, or 0.
  std::atomic<pthread_t> stepping_thread;
  SingleStep step;
  std::uintptr_t write_address;
  std::uintptr_t written_address;
  std::size_t faults;
  std::size_t change_count;
  std::array<RawChange, 2048> changes;

  /// A few seconds natively.
  [[nodiscard]] bool has_given_up() const {
    return faults > 300'000 || change_count == changes.size();
  }

  [[nodiscard]] std::uint8_t* first_page() const {
    return field - reinterpret_cast<std::uintptr_t>(field) % page_size;
  }

  [[nodiscard]] bool covers(const void* address) const {
    const auto length =
        static_cast<std::size_t>(field + size - 1 - first_page()) / page_size * page_size +
        page_size;
    return reinterpret_cast<std::uintptr_t>(address) -
               reinterpret_cast<std::uintptr_t>(first_page()) <
           length;
  }

  bool protect(bool is_read_only) const {  // NOLINT(*-nodiscard)
    return mprotect(first_page(), static_cast<std::size_t>(field + size - first_page()),
                    is_read_only ? PROT_READ : PROT_READ | PROT_WRITE) == 0;
  }
};

PageWatch* page_watch = nullptr;

void note_change(PageWatch& watch) {
  std::memcpy(watch.last_value.data(), watch.field, watch.size);
  // Another thread may have written to it while the page was open. No one write is that wide.
  if (watch.written_address + 64 - reinterpret_cast<std::uintptr_t>(watch.field) >= 64 + watch.size)
    return;
  RawChange& change = watch.changes[watch.change_count++];
  change = {0, {watch.write_address}, 1};
  for (std::size_t i = 0; watch.size <= 8 && i < watch.size; ++i)
    change.bits = change.bits << 8U | watch.last_value[big_endian ? i : watch.size - 1 - i];
  struct Walk {
    RawChange& change;
    bool is_past_the_write;
  } walk{change, false};
  const auto add_frame = [](_Unwind_Context* context, void* argument) {
    Walk& so_far = *static_cast<Walk*>(argument);
    RawChange& found = so_far.change;
    const std::uintptr_t address = _Unwind_GetIP(context);
    if (so_far.is_past_the_write && address != 0) found.addresses[found.depth++] = address - 1;
    so_far.is_past_the_write = so_far.is_past_the_write || address - found.addresses[0] <= 16;
    return found.depth == found.addresses.size() ? _URC_END_OF_STACK : _URC_NO_REASON;
  };
  _Unwind_Backtrace(add_frame, &walk);
}

void handle_watch_signal(int signal, siginfo_t* information, void* context) {
  PageWatch& watch = *page_watch;
  mcontext_t& registers = static_cast<ucontext_t*>(context)->uc_mcontext;
  const bool is_stepping = watch.stepping_thread == pthread_self();
  if (signal != SIGSEGV && is_stepping) {
    watch.step.end(registers);
    if (std::memcmp(watch.last_value.data(), watch.field, watch.size) != 0) note_change(watch);
    watch.protect(!watch.has_given_up());
    watch.stepping_thread = 0;
  } else if (signal == SIGSEGV && !is_stepping && watch.covers(information->si_addr)) {
    for (pthread_t none = 0; !watch.stepping_thread.compare_exchange_weak(none, pthread_self());
         none = 0)
      sched_yield();
    watch.protect(false);
    ++watch.faults;
    watch.write_address = static_cast<std::uintptr_t>(program_counter(registers));
    watch.written_address = reinterpret_cast<std::uintptr_t>(information->si_addr);
    watch.step.begin(registers, watch.page_size);
  } else {
    // The program's own crash. A run that ends in it names no writer.
    _exit(4);
  }
}

class PageWatcher final : public WriteWatcher {
 public:
  PageWatcher() noexcept { registered = this; }

  MemoryPlace place_of(ByteView memory) override {
    const std::size_t size = std::min(memory.size(), most_watched_bytes);
    const auto address = reinterpret_cast<std::intptr_t>(memory.data() + memory.size() - size);
    const auto distance = [&](std::intptr_t start) {
      return std::abs(std::int64_t{address} - start);
    };
    // The signals' handlers need the stack.
    if (size == 0 ||
        distance(reinterpret_cast<std::intptr_t>(__builtin_frame_address(0))) < 1 << 22)
      return {};
    const std::array<std::intptr_t, 4> starts = region_starts();
    const auto is_nearer = [&](std::intptr_t left, std::intptr_t right) {
      return distance(left) < distance(right);
    };
    const auto* start = arena::owns(memory.data())
                            ? starts.begin()
                            : std::min_element(starts.begin(), starts.end(), is_nearer);
    return {static_cast<std::uint8_t>(start - starts.begin()), std::int64_t{address} - *start,
            static_cast<std::uint8_t>(size)};
  }

  void start(const MemoryPlace& place) override {
    const std::intptr_t start = region_starts()[place.region % 4];
    PageWatch& watch = *page_watch;
    watch.page_size = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    const std::intptr_t address = start + static_cast<std::intptr_t>(place.offset);
    watch.field = reinterpret_cast<std::uint8_t*>(address);  // NOLINT(*-int-to-ptr)
    watch.size = std::min<std::size_t>(place.size, most_watched_bytes);
    watch.faults = watch.change_count = 0;
    // It fails if the heap has not grown that far yet.
    is_watching_ = watch.protect(false);
    if (!is_watching_) return;
    std::memcpy(watch.last_value.data(), watch.field, watch.size);
    struct sigaction action{};
    action.sa_sigaction = handle_watch_signal;
    action.sa_flags = SA_SIGINFO | SA_NODEFER;
    for (std::size_t i = 0; i < watch_signals.size(); ++i)
      sigaction(watch_signals[i], &action, &watch.programs_actions[i]);
    // The first call of a library's function writes to a table, which may be on that page.
    watch.stepping_thread = pthread_self();
    watch.stepping_thread = 0;
    sched_yield();
    watch.protect(true);
  }

  std::vector<FieldChange> stop() override {
    if (!is_watching_) return {};
    PageWatch& watch = *page_watch;
    watch.protect(false);
    is_watching_ = false;
    for (std::size_t i = 0; i < watch_signals.size(); ++i)
      sigaction(watch_signals[i], &watch.programs_actions[i], nullptr);
    std::vector<FieldChange> changes(watch.has_given_up() ? 0 : watch.change_count);
    for (std::size_t i = 0; i < changes.size(); ++i) {
      const RawChange& raw = watch.changes[i];
      changes[i].bits = raw.bits;
      for (std::size_t frame = 0; frame < raw.depth; ++frame) {
        if (auto code = users_code_at(
                reinterpret_cast<const void*>(raw.addresses[frame])))  // NOLINT(*-int-to-ptr)
          changes[i].stack.push_back(std::move(*code));
      }
    }
    return changes;
  }

  CallStack current_stack() override {
    const auto add_frame = [](_Unwind_Context* context, void* argument) {
      CallStack& so_far = *static_cast<CallStack*>(argument);
      // NOLINTNEXTLINE(*-int-to-ptr)
      if (auto code = users_code_at(reinterpret_cast<const char*>(_Unwind_GetIP(context) - 1)))
        so_far.push_back(std::move(*code));
      return so_far.size() == 40 ? _URC_END_OF_STACK : _URC_NO_REASON;
    };
    CallStack stack;
    _Unwind_Backtrace(add_frame, &stack);
    return stack;
  }

  std::vector<std::vector<Location>> lines_of(const std::vector<CallStack>& stacks,
                                              const std::string& scratch_file,
                                              std::size_t most) override {
    return look_up_lines(stacks, scratch_file, most);
  }

 private:
  /// The trials' heap, which is at a fixed address; the program; the heap; and what is mapped.
  std::array<std::intptr_t, 4> region_starts() {
    if (page_watch == nullptr) {
      void* mapped = mmap(nullptr, sizeof(PageWatch), PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
      if (mapped == MAP_FAILED) _exit(4);
      page_watch = new (mapped) PageWatch;
    }
    return {0, reinterpret_cast<std::intptr_t>(this), heap_start_,
            reinterpret_cast<std::intptr_t>(page_watch)};
  }

  std::intptr_t heap_start_ = reinterpret_cast<std::intptr_t>(sbrk(0));
  bool is_watching_ = false;
};

PageWatcher page_watcher;

}  // namespace
}  // namespace samestep::detail

#endif
