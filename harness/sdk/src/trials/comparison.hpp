#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <samestep/hash_file.hpp>
#include <string>

#include "controlled_match.hpp"
#include "run.hpp"

namespace samestep::detail {

/// Holds a run to the control's hashes. At the first that differs it dumps the state there and
/// then, since a race need not happen twice.
class Comparison {
 public:
  Comparison(const TrialSetting& setting, const Run& run);

  /// From frame 0 again.
  void rewind();
  /// The control's hash for the next frame.
  std::uint64_t next_hash();

  /// False once anything has gone wrong.
  bool holds(const ControlledMatch& controlled, std::uint32_t frame, std::uint64_t expected);
  bool holds_next(const ControlledMatch& controlled, std::uint32_t frame);

  /// Each returns false.
  bool fail(Outcome::Kind kind, std::uint32_t frame, std::string detail);
  bool differ(std::uint32_t frame, std::uint64_t expected, const StateView& actual);

  bool write_state(const StateView& state, std::uint32_t frame, std::string_view extension);
  bool write_file(const std::string& path, std::string_view text);

  Outcome outcome;
  FieldWatch watch;
  std::uint32_t last_frame;

 private:
  const TrialSetting& setting_;
  const Run& run_;
  std::optional<HashFileReader> control_;
  std::unique_ptr<Sink> progress_;
};

}  // namespace samestep::detail
