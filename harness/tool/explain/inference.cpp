#include "explain/inference.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "explain/causes/rewriters.hpp"
#include "explain/causes/shape.hpp"
#include "explain/rebuild/rebuilding_runner.hpp"

namespace samestep::tool {
namespace {

/// With more, a list of lines says nothing.
constexpr std::size_t most_likely_lines = 6;

struct TraitCause {
  CauseKind kind;
  const char* trait;
  /// Presets that part this trait from those that it usually comes with.
  Words witnesses;
  /// The signs of it in the code; with none, a bit-field of an enum.
  Words tokens;
  /// Of the lines that have them; or null if they are too common to name.
  const char* note;
  /// Whether the fields themselves point to it.
  bool is_shown = false;
  /// False if the code can have it in ways that no token shows.
  bool needs_a_use = true;
};

std::vector<TraitCause> trait_causes_for(const Shape& shape) {
  return {
      {CauseKind::byte_order,
       "byte-order",
       {"arm64-gcc", "s390x-gcc"},
       {"memcpy", "reinterpret_cast", "union", "bit_cast", "fread"},
       "it may read memory as another type",
       shape.has_reversed_bytes,
       false},
      {CauseKind::type_width,
       "long-size",
       {"mingw-wine", "i686-gcc", "armv7-gcc"},
       {"long", "lround", "lroundf", "lrint", "lrintf", "strtol", "strtoul", "atol",
        "uint_fast32_t", "int_fast32_t", "uint_fast16_t", "int_fast16_t"},
       "it may be this width",
       shape.has_other_type},
      {CauseKind::type_width,
       "pointer-size",
       {"i686-gcc", "armv7-gcc", "mingw-wine"},
       {"size_t", "ptrdiff_t", "uintptr_t", "intptr_t", "size", "sizeof", "hash", "npos", "length"},
       nullptr,
       shape.has_other_type},
      // The layout of bit-fields is not here: only Windows has the other, and its experiment is
      // exact.
      {CauseKind::bit_field, "enum-bit-field", {"mingw-wine", "clang-cl-wine"}, {}, "a bit-field"},
      {CauseKind::evaluation_order,
       "argument-order",
       {"clang", "arm64-gcc", "i686-gcc"},
       {},
       nullptr,
       shape.has_swapped_values,
       false}};
}

class TraitCorrelation {
 public:
  TraitCorrelation(const Divergence& divergence, ScriptRuns& runs, Words& tried)
      : divergence_(divergence), runs_(runs), tried_(tried) {}

  /// Empty if the code has no use for it, or a preset contradicts it, or none supports it.
  std::optional<Cause> weigh(const TraitCause& candidate) {
    const std::string difference = difference_in(divergence_.pair(), {candidate.trait});
    if (difference.empty() || !is_used(candidate)) return std::nullopt;
    std::map<Role, std::set<std::string>> alike;
    std::size_t undecided = 0;
    for (const PresetRun& preset_run : runs_.preset_runs) {
      const std::string& preset = preset_run.cell.build->name();
      const auto [side, role] = state_on(preset_run);
      if (side == nullptr) continue;
      const bool has_subjects_trait =
          side->trait(candidate.trait) == divergence_.pair().subject.trait(candidate.trait);
      if (role && has_subjects_trait != (role == Role::subject)) return std::nullopt;
      if (role) alike[*role].insert(preset);
      if (!role && has_subjects_trait) ++undecided;
    }
    // A preset that has the trait and a third state leaves it open.
    if (!candidate.is_shown && !is_at_the_origin(candidate) && (alike.empty() || undecided != 0)) {
      witnesses.insert(witnesses.end(), candidate.witnesses.begin(), candidate.witnesses.end());
      return std::nullopt;
    }
    Cause cause = make_cause(candidate.kind, difference);
    cause.locations = lines_for(candidate);
    if (has_an_origin())
      std::erase_if(cause.locations,
                    [&](const Location& use) { return !leads_to_the_origin(use); });
    for (const auto& [role, names] : alike) {
      cause.evidence +=
          fmt::format("; {} {} the trait and the state of {}", fmt::join(names, ", "),
                      names.size() == 1 ? "has" : "have", divergence_.pair().side(role).name());
    }
    return cause;
  }

  /// The presets that could decide what is still open.
  Words witnesses;

 private:
  struct PresetState {
    CellRunner* side = nullptr;
    /// Whose state it has on the frame. Empty if neither's, or it is one of the two.
    std::optional<Role> role;
  };

  [[nodiscard]] bool has_an_origin() const {
    return divergence_.origin && !divergence_.origin->lines.empty();
  }

  /// A copy of bytes computes no value, so the origin is a line after it.
  [[nodiscard]] bool leads_to_the_origin(const Location& use) const {
    const Location& line = divergence_.origin->lines.front();
    return use.file == line.file && line.line - use.line <= 3;
  }

  [[nodiscard]] bool is_at_the_origin(const TraitCause& candidate) const {
    if (!has_an_origin()) return false;
    const Words& tokens = divergence_.origin->tokens;
    return std::ranges::find_first_of(tokens, candidate.tokens) != tokens.end() ||
           std::ranges::any_of(lines_for(candidate),
                               [&](const Location& use) { return leads_to_the_origin(use); });
  }

  PresetState state_on(const PresetRun& played) {
    const std::string& preset = played.cell.build->name();
    const auto [entry, is_new] = states_.try_emplace(preset);
    PresetState& state = entry->second;
    if (!is_new || preset == divergence_.pair().reference.name() ||
        preset == divergence_.pair().subject.name()) {
      return state;
    }
    if (!played.replay.outcome.succeeded()) return state;
    state.side = &runs_.side_of(played);
    const Comparison compared = RebuildingRunner(divergence_.pair().reference, *state.side)
                                    .compare(divergence_.kept, divergence_.frame());
    if (compared.agrees_on(divergence_.frame())) state.role = Role::reference;
    if (compared.frames_kept(divergence_.before, Role::subject) > divergence_.frame())
      state.role = Role::subject;
    tried_.push_back(
        fmt::format("{} for comparison: it has the state of {}", preset,
                    state.role ? divergence_.pair().side(*state.role).name() : "neither"));
    return state;
  }

  [[nodiscard]] const CellRunner::Found& uses_of(const TraitCause& candidate) const {
    CellRunner& side = divergence_.readable_side();
    return candidate.tokens.empty() ? side.search("bit-fields of enums", enum_bit_fields_in)
                                    : side.mentions_of(candidate.tokens);
  }

  [[nodiscard]] bool is_used(const TraitCause& candidate) const {
    try {
      return !candidate.needs_a_use || candidate.is_shown || !uses_of(candidate).empty();
    } catch (const ExperimentError&) {
      return true;
    }
  }

  [[nodiscard]] std::vector<Location> lines_for(const TraitCause& candidate) const {
    if (candidate.note == nullptr) return {};
    Attribution attribution;
    try {
      for (const auto& [unit, places] : uses_of(candidate)) {
        for (const Place& place : places)
          attribution.add(divergence_.readable_side().location_of(place, candidate.note));
      }
    } catch (const ExperimentError&) {
      return {};
    }
    return attribution.locations.size() > most_likely_lines ? std::vector<Location>()
                                                            : attribution.locations;
  }

  const Divergence& divergence_;
  ScriptRuns& runs_;
  Words& tried_;
  std::map<std::string, PresetState> states_;
};

}  // namespace

std::vector<Cause> infer_causes(const Divergence& divergence, ScriptRuns& runs, Words& tried) {
  Shape shape = shape_of(divergence.fields);
  shape.has_reversed_bytes |= divergence.origin && divergence.origin->has_reversed_bytes;
  std::vector<Cause> causes;
  if (shape.has_only_float_bits) {
    return {make_cause(
        CauseKind::float_bits,
        "the values are equal, and differ only in the sign of a zero or the bits of a NaN")};
  }
  if (shape.has_only_rounding) return causes;

  TraitCorrelation correlation(divergence, runs, tried);
  for (const TraitCause& candidate : trait_causes_for(shape)) {
    const std::optional<Cause> cause = correlation.weigh(candidate);
    if (!cause || std::ranges::count(causes, cause->kind, &Cause::kind) != 0) continue;
    if (candidate.is_shown) return {*cause};
    causes.push_back(*cause);
  }
  const std::string command = runs.command_with(correlation.witnesses);
  if (causes.empty() && !command.empty())
    tried.push_back("no other preset for comparison. These would tell more: " + command);
  if (causes.size() < 2) return causes;
  for (const Cause& cause : causes)
    tried.push_back("the available presets also fit the cause " + cause.kind);
  return {};
}

}  // namespace samestep::tool
