// A reader under test. libFuzzer and the seeded tests both drive it.
#pragma once

#include <cstddef>
#include <samestep/snapshot.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace samestep::testing {

struct FuzzTarget {
  /// Returns whether the reader took the bytes. Panics if it broke one of its promises.
  bool (*examine)(const std::string& bytes);
  /// Inputs that it takes.
  std::vector<std::string> (*seeds)();
};

extern const FuzzTarget script_reader;
extern const FuzzTarget golden_reader;
extern const FuzzTarget lock_reader;
extern const FuzzTarget dump_reader;
extern const FuzzTarget field_file_reader;
extern const FuzzTarget snapshot_reader;
extern const FuzzTarget result_reader;
extern const FuzzTarget pack_result_reader;
extern const FuzzTarget certificate_reader;

void require(bool holds, std::string_view promise);
/// It says something, and a terminal would only show it.
void require_a_message(const std::string& message);

/// A snapshot with a good label and checksum around any bytes, so that they reach the loader.
Bytes snapshot_around(const std::string& state, const SnapshotLabel& label);

struct Verdicts {
  std::size_t taken = 0;
  std::size_t refused = 0;
};

/// Examines that many damaged copies of the seeds: the same ones every time.
Verdicts examine_damaged_seeds(const FuzzTarget& target, std::size_t count);

}  // namespace samestep::testing
