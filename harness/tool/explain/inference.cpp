#include "explain/inference.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "explain/causes/lineup.hpp"
#include "explain/causes/rewriters.hpp"

namespace samestep::tool {
namespace {

/// With more, a list of lines says nothing.
constexpr std::size_t most_suspect_lines = 6;

struct Split {
  const char* kind;
  const char* trait;
  const char* advice;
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

std::vector<Split> splits_for(const Shape& shape) {
  return {
      {"byte-order",
       "byte-order",
       "put numbers together from their bytes with shifts, and never copy or hash their memory",
       {"arm64-gcc", "s390x-gcc"},
       {"memcpy", "reinterpret_cast", "union", "bit_cast", "fread"},
       "it may read memory as another type",
       shape.has_reversed_bytes,
       false},
      {"type-width",
       "long-size",
       advice_on_widths,
       {"mingw-wine", "i686-gcc", "armv7-gcc"},
       {"long", "lround", "lroundf", "lrint", "lrintf", "strtol", "strtoul", "atol",
        "uint_fast32_t", "int_fast32_t", "uint_fast16_t", "int_fast16_t"},
       "it may be this width",
       shape.has_other_type},
      {"type-width",
       "pointer-size",
       advice_on_widths,
       {"i686-gcc", "armv7-gcc", "mingw-wine"},
       {"size_t", "ptrdiff_t", "uintptr_t", "intptr_t", "size", "sizeof", "hash", "npos", "length"},
       nullptr,
       shape.has_other_type},
      // The layout of bit-fields is not here: only Windows has the other, and its experiment is
      // exact.
      {"bit-field",
       "enum-bit-field",
       advice_on_bit_fields,
       {"mingw-wine", "clang-cl-wine"},
       {},
       "a bit-field"},
      {"evaluation-order",
       "argument-order",
       advice_on_order,
       {"clang", "arm64-gcc", "i686-gcc"},
       {},
       nullptr,
       shape.has_swapped_values,
       false}};
}

class Hearing {
 public:
  Hearing(const Scene& scene, Panel& panel, Words& tried)
      : scene_(scene), panel_(panel), tried_(tried) {}

  /// Empty if the code has no use for it, or a preset speaks against it, or nothing for it.
  std::optional<Cause> weigh(const Split& split) {
    const std::string motive = difference_in(scene_.pair, {split.trait});
    if (motive.empty() || !is_used(split)) return std::nullopt;
    Words presets;
    for (const Player& player : panel_.players) presets.push_back(player.cell.build->name());
    presets.insert(presets.end(), split.witnesses.begin(), split.witnesses.end());

    std::map<Role, std::set<std::string>> alike;
    std::size_t silent = 0;
    for (const std::string& preset : presets) {
      const auto [side, role] = hear(preset);
      if (side == nullptr) continue;
      const bool has_subjects_trait =
          side->trait(split.trait) == scene_.pair.subject.trait(split.trait);
      if (role && has_subjects_trait != (role == Role::subject)) return std::nullopt;
      if (role) alike[*role].insert(preset);
      if (!role && has_subjects_trait && std::ranges::count(split.witnesses, preset) != 0) ++silent;
    }
    // A witness that was called for having the trait, and has a third state, leaves it open.
    if (!split.is_shown && (alike.empty() || silent != 0)) return std::nullopt;

    Cause cause{split.kind, "likely", motive, split.advice, lines_for(split)};
    for (const auto& [role, names] : alike) {
      cause.evidence +=
          fmt::format("; {} {} the trait and the state of {}", fmt::join(names, ", "),
                      names.size() == 1 ? "has" : "have", scene_.pair.side(role).name());
    }
    return cause;
  }

 private:
  struct Testimony {
    Side* side = nullptr;
    /// Whose state it has on the frame. Empty if neither's, or it is one of the two.
    std::optional<Role> role;
  };

  Testimony hear(const std::string& preset) {
    const auto [entry, is_new] = heard_.try_emplace(preset);
    Testimony& testimony = entry->second;
    if (!is_new || preset == scene_.pair.reference.name() || preset == scene_.pair.subject.name()) {
      return testimony;
    }
    panel_.lab().check_budget();
    const Player* player = panel_.call(preset);
    if (player == nullptr || !player->replay.outcome.succeeded()) return testimony;
    testimony.side = &panel_.side_of(*player);
    const Comparison heard =
        Pair{scene_.pair.reference, *testimony.side}.compare(scene_.kept, scene_.frame());
    if (heard.agrees_on(scene_.frame())) testimony.role = Role::reference;
    if (heard.frames_kept(scene_.before, Role::subject) > scene_.frame())
      testimony.role = Role::subject;
    tried_.push_back(
        fmt::format("{} as a witness: it has the state of {}", preset,
                    testimony.role ? scene_.pair.side(*testimony.role).name() : "neither"));
    return testimony;
  }

  [[nodiscard]] const Side::Found& uses_of(const Split& split) const {
    Side& side = scene_.readable_side();
    return split.tokens.empty() ? side.search("bit-fields of enums", enum_bit_fields_in)
                                : side.mentions_of(split.tokens);
  }

  [[nodiscard]] bool is_used(const Split& split) const {
    try {
      return !split.needs_a_use || split.is_shown || !uses_of(split).empty();
    } catch (const Mishap&) {
      return true;
    }
  }

  [[nodiscard]] std::vector<Location> lines_for(const Split& split) const {
    if (split.note == nullptr) return {};
    Blame blame;
    try {
      for (const auto& [unit, places] : uses_of(split)) {
        for (const Place& place : places)
          blame.add(scene_.readable_side().location_of(place, split.note));
      }
    } catch (const Mishap&) {
      return {};
    }
    return blame.locations.size() > most_suspect_lines ? std::vector<Location>() : blame.locations;
  }

  const Scene& scene_;
  Panel& panel_;
  Words& tried_;
  std::map<std::string, Testimony> heard_;
};

}  // namespace

std::vector<Cause> infer_causes(const Scene& scene, Panel& panel, Words& tried) {
  const Shape shape = shape_of(scene.fields);
  std::vector<Cause> causes;
  if (shape.has_only_float_bits) {
    causes.push_back(
        {"float-bits", "likely",
         "the values are equal, and differ only in the sign of a zero or the bits of a NaN",
         "keep NaN out of the state, or store one fixed NaN; add 0.0 to a zero to clear its sign"});
    return causes;
  }
  if (shape.has_only_rounding) return causes;

  Hearing hearing(scene, panel, tried);
  for (const Split& split : splits_for(shape)) {
    const std::optional<Cause> cause = hearing.weigh(split);
    if (!cause || std::ranges::count(causes, cause->kind, &Cause::kind) != 0) continue;
    if (split.is_shown) return {*cause};
    causes.push_back(*cause);
  }
  if (causes.size() < 2) return causes;
  for (const Cause& cause : causes)
    tried.push_back("the presets at hand split as for " + cause.kind);
  return {};
}

}  // namespace samestep::tool
