// Seeing what a simulation reads from its machine, and giving it other answers.
#pragma once

#include <cstdint>
#include <samestep/detail/call_stack.hpp>
#include <samestep/result.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace samestep::detail {

/// In the order in which they are varied. A kind comes before those that it can disturb: another
/// language opens other files, and another HOME finds none.
enum class ReadKind : std::uint8_t {
  file_order,
  core_count,
  clock,
  time_zone,
  entropy,
  locale,
  file,
  environment,
  identity,
  /// Seen, but with no other answer to give.
  unvariable,
  approximation,
  maths_library,
  cpu_features,
};

/// For the kinds that have only one thing to read; else null.
constexpr const char* sole_name_of(ReadKind kind) {
  switch (kind) {
    case ReadKind::core_count: return "core count";
    case ReadKind::clock: return "clock";
    case ReadKind::time_zone: return "time zone";
    case ReadKind::entropy: return "entropy";
    case ReadKind::locale: return "locale";
    case ReadKind::maths_library: return "maths library";
    case ReadKind::cpu_features: return "processor features";
    default: return nullptr;
  }
}

/// What each variant of `locale` is called. All behave as Turkish does. From the third on, only the
/// name is new.
inline constexpr const char* foreign_locales[] = {
    "tr_TR.UTF-8", "tr_TR.ISO-8859-9", "de_DE.UTF-8", "fr_FR.UTF-8", "en_US.UTF-8",
    "es_ES.UTF-8", "ru_RU.UTF-8",      "ja_JP.UTF-8", "zh_CN.UTF-8", "pt_BR.UTF-8",
    "it_IT.UTF-8", "pl_PL.UTF-8",      "ko_KR.UTF-8"};

/// A stream takes the locale when it is made, and uses it later.
inline constexpr std::string_view locale_copying_function = "std::locale()";

enum class ClockVariant : std::uint8_t { held_still, other_date, fast, far_faster, far_slower };
/// The rest are further dates, for a simulation that uses the calendar.
inline constexpr std::uint32_t clock_variant_count = 16;
/// Each further one puts a nearby word in the place of every value.
enum class FileVariant : std::uint8_t { other_presence, other_contents };
/// Each further one is another stream.
enum class EntropyVariant : std::uint8_t { opposite_bits, round_and_small, large };
enum class OrderVariant : std::uint8_t { ascending, descending, shuffled };
enum class CpuVariant : std::uint8_t { other_maker, without_avx, only_sse2 };

struct HostRead {
  ReadKind kind = ReadKind::clock;
  /// A path, a variable, an instruction, or `sole_name_of(kind)`.
  std::string name;
  /// The library function or instruction that made the first such read, and where.
  std::string function{};
  CallStack stack{};
  bool is_before_main = false;
  /// No such file, a variable that is not set, or a folder with under two entries.
  bool is_absent = false;
  /// For `file`: it was taken for a folder, or is one.
  bool is_folder = false;
  /// For `file`: it was opened or listed, and not only looked at.
  bool is_opened = false;
  /// An instruction ran so often that it was left to run as it is.
  bool is_too_frequent = false;
  /// For a variable or a file: words near the read in the source, with which it may be compared.
  std::vector<std::string> nearby_words{};

  template <class V>
  void describe(V& v) {
    v("kind", kind);
    v("name", name);
    v("function", function);
    v("stack", stack);
    v("is_before_main", is_before_main);
    v("is_absent", is_absent);
    v("is_folder", is_folder);
    v("is_opened", is_opened);
    v("is_too_frequent", is_too_frequent);
    v("nearby_words", nearby_words);
  }
};

/// Other answers for the reads of one kind.
struct Variation {
  struct Rule {
    ReadKind kind = ReadKind::clock;
    /// The core count, a `...Variant`, or a number from 0.
    std::uint32_t variant = 0;
    /// It begins with that frame's n-th read of the kind, counted from 1; or for 0, with the frame.
    std::uint32_t first_frame = 0;
    std::uint32_t first_read = 0;
    /// Whether to note the read with which it begins.
    bool is_locating = false;
    bool is_thorough = false;
  };
  struct Target {
    std::string name;
    /// For a variable, "=" and its value; empty unsets it. For a file, "=" and the nearby word.
    std::string value{};
  };

  Rule rule;
  /// Reads of other names get their usual answers.
  std::vector<Target> targets{};
  /// Then only a process that begins with the variation can make it.
  bool is_needed_before_main = false;
};

struct Sightings {
  /// The first read of each name. When locating: the first varied read, and the next one that
  /// another function made.
  std::vector<HostRead> reads{};
  /// When locating: how many reads of the kind the first frame had.
  std::uint32_t count = 0;
  /// False if this machine has no such other answer to give.
  bool could_vary = true;
};

/// It watches from before the first constructor of a process that was started for trials.
class HostWatcher {
 public:
  /// Null where reads cannot be seen.
  static inline HostWatcher* registered = nullptr;

  [[nodiscard]] virtual bool sees_instructions() const = 0;

  /// What this thread reads from now until `start` is the runner's own business.
  virtual void reach_main() = 0;
  /// Replaces the process with one that has the same arguments. With no variation, that one
  /// constructs the globals of its files in the opposite order. Returns only if it cannot.
  virtual void restart_with(const Variation* variation) = 0;
  [[nodiscard]] virtual bool was_restarted() const = 0;

  /// Around a run. With no variation, it only holds still what would change by itself.
  virtual void start(const Variation* variation) = 0;
  virtual void enter(std::uint32_t frame) = 0;
  virtual Sightings stop() = 0;

  /// For each stack, its lines in the user's code.
  virtual std::vector<std::vector<Location>> lines_of(const std::vector<CallStack>& stacks) = 0;

 protected:
  ~HostWatcher() = default;
};

}  // namespace samestep::detail
