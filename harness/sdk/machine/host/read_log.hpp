// What the hooks have seen, and which reads are to get another answer.
#pragma once

#include <cstdint>
#include <samestep/detail/host_watcher.hpp>
#include <string_view>

#include "call_stack.hpp"

namespace samestep::detail {

/// One thing that can be read.
struct ReadRecord {
  ReadKind kind;
  const char* name;
  std::uint64_t hash;
  /// Null unless the variation names it.
  const char* other_value;
  /// Null until it is read in this run.
  const char* function;
  RawStack stack;
  bool is_before_main;
  bool is_absent;
  bool is_folder;
  bool is_opened;
  bool is_too_frequent;
  /// The simulation wrote or set it itself, so it tells nothing of the machine.
  bool is_own;
  /// For a file: this run made it under a unique name, so nothing can be lost with it.
  bool is_temporary;
  /// For a file: a stand-in holds what the simulation has written to it, or its other contents.
  bool has_written_stand_in;
  bool has_varied_stand_in;
  ReadRecord* next_in_bucket;
  ReadRecord* next_read;
};

/// While one lives, the hooks pass on this thread's calls as they are.
class InsideHook {
 public:
  InsideHook();
  InsideHook(const InsideHook&) = delete;
  InsideHook& operator=(const InsideHook&) = delete;
  ~InsideHook();

  static bool is_active();

 private:
  bool was_active_;
  int error_number_;
};

enum class ProcessPhase : std::uint8_t { starting_libraries, before_main, in_main };
void set_process_phase(ProcessPhase phase);
void watch_this_thread(bool watches);
/// Whether a read that this thread makes now is the simulation's.
bool is_watched();

ReadRecord& record_of(ReadKind kind, std::string_view name);

/// Each returns whether the read is to get the other answer.
bool note_read(ReadRecord& record, const char* function);
bool note_read(ReadKind kind, const char* function);

/// The variation, with no allocation: a Variation::Rule, and then each name and value with a zero
/// byte after it. Empty for none.
std::string encode_variation(const Variation& variation);
/// `on_begin` makes the changes that are for the whole process. `on_change` is called when
/// `has_variation_begun` or `is_counting` may have become true.
void set_variation(std::string_view encoded, void (*on_begin)(), void (*on_change)());
/// Null if there is no variation.
const Variation::Rule* variation_rule();
/// For a hook whose read was varied.
std::uint32_t current_variant();
bool has_variation_begun(ReadKind kind);
/// Whether each read of that kind has to be seen now, to find where the variation begins.
bool is_counting(ReadKind kind);

void set_current_frame(std::uint32_t frame);

/// Forgets the reads.
Sightings take_sightings();

/// A well-mixed function of the number.
std::uint64_t mix_bits(std::uint64_t number);
std::uint64_t hash_name(std::string_view name);

}  // namespace samestep::detail
