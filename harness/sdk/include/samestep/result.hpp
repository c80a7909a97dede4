// The outcome of one check of one script, which every report renders.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <samestep/status.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace samestep {

/// What is not known of it is 0 or empty.
struct Location {
  std::string file;
  std::uint32_t line = 0;
  std::string function{};
  /// What happens there.
  std::string note{};
  /// `fault`; `origin`, for where two runs first part; or `writer`, for a line that only stored the
  /// first field that differs.
  std::string role = "fault";
};

struct Cause {
  std::string kind;
  std::string confidence;
  std::string evidence;
  std::string fix;
  std::vector<Location> locations{};
  /// Where it shows, once the causes before it are removed.
  std::optional<std::uint32_t> frame{};
  /// What came of building and replaying the fix; empty if that was not done.
  std::string fix_outcome{};
};

/// A read of the machine that the `host` or `cpu` trial saw, and could not prove harmless.
struct UnvariedRead {
  /// The kind of cause that it would be.
  std::string kind;
  /// What `samestep_allow_read` takes.
  std::string name;
  /// "the file `mods.cfg`"
  std::string subject;
  /// Why it was not varied. If it is allowed, these are the project's words.
  std::string reason;
  bool is_allowed = false;
  std::vector<Location> locations{};
};

struct Result {
  std::string preset;
  std::string simulation;
  std::string script;
  std::string check = "golden";
  Status status = Status::crashed;
  std::string reason;

  /// The script's last frame.
  std::uint32_t frames = 0;
  /// Frame 0 counts, and so does the frame that differed.
  std::uint32_t frames_compared = 0;
  /// The first frame that differed, or that broke an invariant.
  std::optional<std::uint32_t> frame;
  /// For a crash or a time-out: the last frame that was played. None up to it differed.
  std::optional<std::uint32_t> last_good_frame;
  std::optional<std::uint64_t> expected_hash;
  std::optional<std::uint64_t> actual_hash;
  /// The digest of the golden that was compared with.
  std::optional<std::uint64_t> golden;
  /// A file that holds the state at `frame`.
  std::string dump;
  /// For `rollback` and `rejoin`: the frame whose state was restored.
  std::optional<std::uint32_t> save_frame;
  std::vector<UnvariedRead> unvaried_reads;

  [[nodiscard]] bool is_trial() const { return check != "golden"; }
};

/// In the order in which a fault is attributed to them.
inline constexpr std::array<std::string_view, 10> trial_names{
    "memory",       "addresses", "repeat",         "rollback", "rejoin",
    "presentation", "workers",   "fp-environment", "host",     "cpu"};

/// A cause is verified only if this many more runs with it, and as many without, each come out as
/// the first did. A fault that comes and goes at random does that at most once in 65,536 times.
inline constexpr std::uint32_t confirming_repetitions = 8;

/// "BUILD-FAILED"
std::string status_heading(Status status);

/// A result as a person reads it, in one or more whole lines.
std::string result_text(const Result& result);

/// "src/drag.cpp:3 in drag(): inlined here"
std::string location_text(const Location& location);

/// One or more whole lines. `who` is the simulation, with whatever else says where it ran.
std::string unvaried_read_text(const UnvariedRead& read, std::string_view simulation,
                               std::string_view who);

/// "frame 149 of 300; frames 0-148 match"
std::string describe_first_bad_frame(std::uint32_t frame, std::uint32_t frames);

}  // namespace samestep
