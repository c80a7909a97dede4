#include "session.hpp"

#include <cstdlib>
#include <samestep/line_reader.hpp>
#include <samestep/text.hpp>
#include <utility>

#include "../src/runner/frame_hook.hpp"

namespace samestep::instruments {
namespace {

/// On a page of its own, since that of any other global may be watched for writes.
struct alignas(4096) LockPage {
  bool is_taken = false;
} lock_page;

void stop_flushing_denormals() {
#if defined(__SSE__)
  constexpr unsigned flush_results_and_operands = 0x8040;
  __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() & ~flush_results_and_operands);
#elif defined(__aarch64__)
  std::uint64_t control = 0;
  __asm__ volatile("mrs %0, fpcr" : "=r"(control));
  __asm__ volatile("msr fpcr, %0" : : "r"(control & ~(std::uint64_t{1} << 24U)));
#elif defined(__arm__) && defined(__ARM_FP)
  std::uint32_t control = 0;
  __asm__ volatile("vmrs %0, fpscr" : "=r"(control));
  __asm__ volatile("vmsr fpscr, %0" : : "r"(control & ~(1U << 24U)));
#endif
}

void begin_frame(std::uint32_t number) {
  const InstrumentLock lock;
  Session& session = Session::get();
  session.frame = number;
  if (session.keeps_denormals) stop_flushing_denormals();
  if (session.at_start_of_frame != nullptr) session.at_start_of_frame();
}

[[maybe_unused]] const bool is_hooked = (detail::frame_hooks.before = begin_frame) != nullptr;

}  // namespace

InstrumentLock::InstrumentLock() {
  while (__atomic_test_and_set(&lock_page.is_taken, __ATOMIC_ACQUIRE)) {
  }
}

InstrumentLock::~InstrumentLock() { __atomic_clear(&lock_page.is_taken, __ATOMIC_RELEASE); }

void read_lines(const std::string& path, void (*take)(const Words& words, void* context),
                void* context) {
  Expected<LineReader> lines = LineReader::open(standard_files(), path);
  while (const std::optional<std::string_view> line = lines->next()) {
    Words words;
    for (std::string_view rest = *line; !rest.empty();) {
      words.push_back(unquote(take_until(rest, '\t')).value_or(""));
    }
    take(words, context);
  }
}

Session& Session::get() {
  static auto* const session = new Session;
  return *session;
}

Session::Session() {
  // In hexadecimal, since Windows would give a path in the wrong encoding.
  const char* given = std::getenv("SAMESTEP_PLAN");
  const std::optional<Bytes> path = given == nullptr ? std::nullopt : parse_hex_bytes(given);
  if (!path) panic("the launcher did not pass on SAMESTEP_PLAN");
  const auto keep = [](const Words& words, void* plan) {
    static_cast<std::vector<Words>*>(plan)->push_back(words);
  };
  read_lines({path->begin(), path->end()}, keep, &plan_);

  keeps_denormals = !orders("keep-denormals").empty();
  for (const Words& order : orders("watch")) frames_watched_ = *parse_count(order[0]) + 1;
  record_ = std::move(*standard_files().create(orders("record")[0][0]));
  static_cast<void>(std::atexit([] {
    const InstrumentLock lock;
    for (const auto finish : get().finishers_) finish();
    get().flush();
  }));
}

std::vector<Words> Session::orders(std::string_view word) const {
  std::vector<Words> found;
  for (const Words& line : plan_) {
    if (line.front() == word) found.emplace_back(line.begin() + 1, line.end());
  }
  return found;
}

void Session::record(const Words& words) {
  for (const std::string& word : words) pending_ += quote_if_needed(word) + '\t';
  pending_.back() = '\n';
  if (pending_.size() > 65536) flush();
}

void Session::flush() {
  if (const std::optional<Error> error = record_->write(pending_)) panic(error->message);
  pending_.clear();
}

}  // namespace samestep::instruments
