#include "../imports.hpp"

#ifdef SAMESTEP_HOOKS_IMPORTS

#include "read_log.hpp"

#include <array>
#include <cerrno>
#include <cstring>
#include <samestep/text.hpp>
#include <utility>

#include "private_memory.hpp"

namespace samestep::detail {
namespace {

// All of this is constant-initialised, since it is in use before any constructor runs.
thread_local bool is_inside_hook = false;
thread_local bool is_thread_paused = false;
std::atomic<ProcessPhase> process_phase{ProcessPhase::starting_libraries};

std::atomic<int> is_log_busy{0};
std::array<ReadRecord*, 1024> record_buckets{};
ReadRecord* latest_read = nullptr;

struct VariationState {
  Variation::Rule rule;
  bool has_rule = false;
  void (*on_begin)() = nullptr;
  void (*on_change)() = nullptr;
  std::atomic<bool> is_beginning{false};
  std::atomic<bool> has_begun{false};
  std::atomic<std::uint32_t> frame{0};
  std::atomic<std::uint32_t> reads_in_first_frame{0};
  /// As Sightings::reads has them.
  std::array<ReadRecord, 2> located{};
  std::size_t located_count = 0;
} varying;

void begin_variation() {
  if (varying.is_beginning.exchange(true)) return;
  const InsideHook inside;
  varying.on_begin();
  varying.has_begun = true;
  varying.on_change();
}

void remember_first_read(ReadRecord& record, const char* function) {
  if (__atomic_load_n(&record.function, __ATOMIC_ACQUIRE) != nullptr) return;
  const RawStack stack = current_stack();
  const SpinLock lock(is_log_busy);
  if (record.function != nullptr) return;
  record.stack = stack;
  record.is_before_main = process_phase != ProcessPhase::in_main;
  record.next_read = std::exchange(latest_read, &record);
  __atomic_store_n(&record.function, function, __ATOMIC_RELEASE);
}

void remember_located_read(const ReadRecord& record, const char* function) {
  const auto is_wanted = [&] {
    const SpinLock lock(is_log_busy);
    return varying.located_count == 0 ||
           (varying.located_count == 1 && std::strcmp(varying.located[0].function, function) != 0);
  };
  if (!is_wanted()) return;
  const RawStack stack = current_stack();
  const SpinLock lock(is_log_busy);
  if (varying.located_count == varying.located.size()) return;
  ReadRecord& located = varying.located[varying.located_count++] = record;
  located.function = function;
  located.stack = stack;
}

HostRead read_from(const ReadRecord& record) {
  return {record.kind,           record.name,      record.function,  resolve_stack(record.stack),
          record.is_before_main, record.is_absent, record.is_folder, record.is_opened,
          record.is_too_frequent};
}

}  // namespace

InsideHook::InsideHook() : was_active_(std::exchange(is_inside_hook, true)), error_number_(errno) {}

InsideHook::~InsideHook() {
  is_inside_hook = was_active_;
  errno = error_number_;
}

bool InsideHook::is_active() { return is_inside_hook; }

void set_process_phase(ProcessPhase phase) { process_phase = phase; }

void watch_this_thread(bool watches) { is_thread_paused = !watches; }

bool is_watched() {
  if (is_inside_hook || is_thread_paused) return false;
  if (process_phase != ProcessPhase::starting_libraries) return true;
  // The system's libraries read dozens of settings as they start.
  const InsideHook inside;
  return has_frame_in_users_library(current_stack());
}

std::uint64_t mix_bits(std::uint64_t number) {
  // SplitMix64.
  number += 0x9E3779B97F4A7C15U;
  number = (number ^ (number >> 30U)) * 0xBF58476D1CE4E5B9U;
  number = (number ^ (number >> 27U)) * 0x94D049BB133111EBU;
  return number ^ (number >> 31U);
}

std::uint64_t hash_name(std::string_view name) {
  std::uint64_t hash = 0;
  for (const char character : name) hash = hash * 131 + static_cast<unsigned char>(character);
  return mix_bits(hash);
}

ReadRecord& record_of(ReadKind kind, std::string_view name) {
  const std::uint64_t hash = hash_name(name);
  const InsideHook inside;
  const SpinLock lock(is_log_busy);
  ReadRecord*& bucket = record_buckets[hash % record_buckets.size()];
  for (ReadRecord* record = bucket; record != nullptr; record = record->next_in_bucket) {
    if (record->kind == kind && record->hash == hash && record->name == name) return *record;
  }
  auto* record = make_for_good<ReadRecord>();
  record->kind = kind;
  record->name = copy_for_good(name);
  record->hash = hash;
  record->next_in_bucket = std::exchange(bucket, record);
  return *record;
}

bool note_read(ReadRecord& record, const char* function) {
  if (!is_watched()) return false;
  const InsideHook inside;
  remember_first_read(record, function);
  if (record.other_value == nullptr) return false;
  if (varying.frame == varying.rule.first_frame &&
      ++varying.reads_in_first_frame >= varying.rule.first_read) {
    begin_variation();
  }
  if (!varying.has_begun) return false;
  if (varying.rule.is_locating) remember_located_read(record, function);
  return true;
}

bool note_read(ReadKind kind, const char* function) {
  return is_watched() && note_read(record_of(kind, sole_name_of(kind)), function);
}

std::string encode_variation(const Variation& variation) {
  std::string encoded(reinterpret_cast<const char*>(&variation.rule), sizeof variation.rule);
  for (const Variation::Target& target : variation.targets)
    encoded += target.name + '\0' + target.value + '\0';
  return encoded;
}

void set_variation(std::string_view encoded, void (*on_begin)(), void (*on_change)()) {
  for (ReadRecord* bucket : record_buckets) {
    for (ReadRecord* record = bucket; record != nullptr; record = record->next_in_bucket) {
      record->other_value = nullptr;
      record->has_varied_stand_in = false;
    }
  }
  varying.has_rule = encoded.size() >= sizeof varying.rule;
  varying.on_begin = on_begin;
  varying.on_change = on_change;
  varying.is_beginning = varying.has_begun = false;
  varying.frame = varying.reads_in_first_frame = 0;
  varying.located_count = 0;
  if (!varying.has_rule) return;
  std::memcpy(static_cast<void*>(&varying.rule), encoded.data(), sizeof varying.rule);
  for (encoded.remove_prefix(sizeof varying.rule); !encoded.empty();) {
    ReadRecord& record = record_of(varying.rule.kind, take_until(encoded, '\0'));
    const std::string_view value = take_until(encoded, '\0');
    record.other_value = value.empty() ? "" : copy_for_good(value);
  }
}

const Variation::Rule* variation_rule() { return varying.has_rule ? &varying.rule : nullptr; }

std::uint32_t current_variant() { return varying.rule.variant; }

bool has_variation_begun(ReadKind kind) { return varying.has_begun && varying.rule.kind == kind; }

bool is_counting(ReadKind kind) {
  return varying.has_rule && varying.rule.kind == kind &&
         varying.frame == varying.rule.first_frame &&
         (varying.rule.is_locating ? varying.located_count < varying.located.size()
                                   : !varying.has_begun);
}

void set_current_frame(std::uint32_t frame) {
  varying.frame.store(frame, std::memory_order_relaxed);
  const Variation::Rule& rule = varying.rule;
  if (!varying.has_rule || varying.has_begun) return;
  if (frame > rule.first_frame || (frame == rule.first_frame && rule.first_read == 0)) {
    begin_variation();
  } else if (frame == rule.first_frame) {
    const InsideHook inside;
    varying.on_change();
  }
}

Sightings take_sightings() {
  const InsideHook inside;
  Sightings sightings{{}, varying.reads_in_first_frame};
  ReadRecord* record = nullptr;
  {
    const SpinLock lock(is_log_busy);
    record = std::exchange(latest_read, nullptr);
  }
  std::vector<HostRead> latest_first;
  while (record != nullptr) {
    latest_first.push_back(read_from(*record));
    // A thread that outlives the match may link it anew from here on.
    __atomic_store_n(&std::exchange(record, record->next_read)->function, nullptr,
                     __ATOMIC_RELEASE);
  }
  if (!varying.has_rule || !varying.rule.is_locating) {
    sightings.reads.assign(latest_first.rbegin(), latest_first.rend());
  }
  for (std::size_t i = 0; i < varying.located_count; ++i)
    sightings.reads.push_back(read_from(varying.located[i]));
  return sightings;
}

}  // namespace samestep::detail

#endif
