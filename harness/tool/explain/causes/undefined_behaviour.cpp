// Overflows, conversions, shifts and casts that the language leaves undefined, with the sanitizer's
// line.
#include <algorithm>

#include "explain/causes/file_experiment.hpp"
#include "explain/causes/line_experiment.hpp"
#include "explain/causes/ranking.hpp"
#include "explain/causes/sanitizer.hpp"

namespace samestep::tool {
namespace {

using Indices = std::vector<std::size_t>;

bool on_either_side(const CellRunner& /*side*/) { return true; }

/// One that holds on every preset, as a path into a build folder does not.
std::string portable_name_of(const Unit& unit) {
  return utf8(unit.object.parent_path().filename() / unit.source.filename());
}

Indices units_of_sources(const CellRunner& side, const std::set<std::string>& sources) {
  Indices units = all_units(side);
  std::erase_if(units, [&](std::size_t unit) {
    return !sources.contains(portable_name_of(side.units()[unit]));
  });
  return units;
}

std::set<std::string> sources_of_units(const CellRunner& side, const Indices& units) {
  std::set<std::string> sources;
  for (const std::size_t unit : units) {
    sources.insert(portable_name_of(side.units()[unit]));
  }
  return sources;
}

/// Either compiler's checks will do, and GCC folds away some overflows before it adds them.
bool name_sanitized_lines(const Divergence& divergence, const FaultyFiles& faulty,
                          const char* checks, Attribution& attribution) {
  const std::set<std::string> sources =
      sources_of_units(divergence.pair().side(faulty.role), faulty.first);
  for (const Role role : {Role::reference, Role::subject}) {
    const CellRunner& side = divergence.pair().side(role);
    const std::vector<Site> fired = nearest_to(
        divergence.frame(), sanitize(divergence, role, checks, units_of_sources(side, sources))
                                .value_or(std::vector<Site>()));
    for (const Site& site : fired) attribution.add(location_of(side, site));
    if (!fired.empty()) return true;
  }
  return false;
}

/// The flag also changes which operations are fused or kept in the x87, so a match alone may be
/// chance. An overflow has to be seen, unless the floats of both sides are known to be alike.
bool attribute_overflow(const FileChange& wrapping, const Improvement& improvement,
                        Attribution& attribution) {
  const Divergence& divergence = improvement.divergence;
  for (const FaultyFiles& faulty : find_faulty_files(improvement, wrapping, attribution)) {
    attribution.is_proved |=
        name_sanitized_lines(divergence, faulty, "signed-integer-overflow", attribution);
  }
  if (attribution.is_proved) return true;
  attribution.remarks.emplace_back(
      "the sanitizer saw no overflow, which a compiler can fold away first");
  attribution.is_proved =
      !shape_of(divergence.fields).has_floats && !improvement.after.common.differs_next;
  return !shape_of(divergence.fields).has_rounding;
}

/// Only Clang can be told what such a conversion gives, so it stands in for GCC on these files.
FileChange by_clang(const std::set<std::string>& sources, bool (*applies)(const CellRunner&),
                    bool saturates) {
  return {[sources, applies](CellRunner& side) {
            return applies(side) ? units_of_sources(side, sources) : Indices();
          },
          [saturates](UnitChange& unit) {
            unit.is_compiled_by_clang = true;
            if (saturates) unit.flags.emplace_back("-fno-strict-float-cast-overflow");
          }};
}

Experiment saturating(const char* name, const std::set<std::string>& sources,
                      bool (*applies)(const CellRunner&), bool fires_on_the_frame) {
  const FileChange change = by_clang(sources, applies, true);
  return {name, change.everywhere(), [=](const Improvement& improvement, Attribution& attribution) {
            const Divergence& divergence = improvement.divergence;
            // Clang may give such a conversion a third value, and so part from both even earlier.
            const Comparison control =
                divergence.compare_up_to_its_frame(by_clang(sources, applies, false).everywhere());
            attribution.is_proved =
                control.frames_kept(divergence.before) > divergence.frame() ||
                (fires_on_the_frame && !control.error && !control.agrees_on(divergence.frame()));
            if (!attribution.is_proved) throw ExperimentError("Clang alone changes the hashes");
            for (const FaultyFiles& faulty : find_faulty_files(improvement, change, attribution)) {
              name_sanitized_lines(improvement.divergence, faulty, "float-cast-overflow",
                                   attribution);
            }
            return true;
          }};
}

std::vector<Experiment> conversion_experiments(const Divergence& divergence,
                                               std::vector<Location>& likely_places) {
  CellRunner& side = divergence.readable_side();
  const std::vector<Site> fired = sanitize_all(divergence, "float-cast-overflow");
  if (fired.empty()) return {};
  std::set<std::string> files;
  for (const Site& site : fired) files.insert(site.place.file);
  likely_places = lines_on_the_frame(divergence, side, fired);

  const auto includes_one = [&](const SourceText& text, Unit::Language /*language*/) {
    for (std::size_t token = 0; token < text.size(); ++token) {
      if (files.contains(text.place_of(token).file)) return std::vector{text.place_of(token)};
    }
    return std::vector<Place>();
  };
  Indices units;
  for (const auto& [unit, places] :
       side.search(digest_of({files.begin(), files.end()}), includes_one)) {
    units.push_back(unit);
  }
  const std::set<std::string> sources = sources_of_units(side, units);
  const auto does_not_saturate = [](const CellRunner& one) {
    return one.trait("float-to-int") != "7fffffff";
  };
  return {
      saturating("conversions that saturate", sources, does_not_saturate, !likely_places.empty()),
      saturating("conversions that saturate on both", sources, on_either_side,
                 !likely_places.empty())};
}

/// A mask changes nothing in a shift that is in range. But any rewrite can move other code, so only
/// the lines on which the sanitizer has seen one out of range are rewritten.
std::vector<Experiment> shift_experiments(const Divergence& divergence,
                                          std::vector<Location>& likely_places) {
  LineChange masking{"the count of a shift masked", "its count is out of range", mask_shift_counts,
                     can_be_rewritten};
  CellRunner& side = divergence.readable_side();
  if (masking.lines_of(side).empty()) return {};
  const std::vector<Site> fired = sanitize_all(divergence, "shift-exponent");
  for (const Site& site : fired) masking.only_lines.insert(site.place);
  likely_places = lines_on_the_frame(divergence, side, fired);
  return fired.empty() ? std::vector<Experiment>() : line_experiments(divergence, masking);
}

/// The flag changes so much else in the code that a match alone is only a hint. It is proof if
/// every frame then matches, and the files that need it cast a pointer.
bool attribute_aliasing(const FileChange& aliasing, const Improvement& improvement,
                        Attribution& attribution) {
  if (improvement.is_partial() || shape_of(improvement.divergence.fields).has_rounding)
    return false;
  for (const FaultyFiles& faulty : find_faulty_files(improvement, aliasing, attribution)) {
    CellRunner& side = improvement.divergence.pair().side(faulty.role);
    if (!can_be_rewritten(side)) continue;
    std::set<Place> everywhere;
    std::set<Place> casts;
    for (const auto& [unit, places] : side.search("pointer casts", pointer_casts_in)) {
      everywhere.insert(places.begin(), places.end());
      if (std::ranges::count(faulty.first, unit) != 0) casts.insert(places.begin(), places.end());
    }
    attribution.is_proved |= !casts.empty() && !improvement.after.common.differs_next;
    // The pointer may be cast in one file and used in another.
    if (casts.empty() && everywhere.size() <= 4) casts = everywhere;
    for (const Place& place : casts) attribution.add(side.location_of(place, "it casts a pointer"));
  }
  return true;
}

}  // namespace

Hypotheses float_to_int_hypotheses(const PresetPair& pair, const Shape& shape) {
  const std::string converts = difference_in(pair, {"float-to-int"});
  return {{(converts.empty() ? 3 : 9) + (shape.has_extreme_integer ? 10 : 0), false, converts,
           conversion_experiments}};
}

Hypotheses signed_overflow_hypotheses(const PresetPair& pair, const Shape& /*shape*/) {
  const std::string optimises = difference_in(pair, {"optimised", "compiler"});
  const FileChange wrapping = flags_where(on_either_side, {"-fwrapv"});
  const auto attribute = [wrapping](const Improvement& improvement, Attribution& attribution) {
    return attribute_overflow(wrapping, improvement, attribution);
  };
  return {{optimises.empty() ? 2 : 7, false, optimises,
           always({{"-fwrapv", wrapping.everywhere(), attribute}}), "-fwrapv"}};
}

Hypotheses shift_range_hypotheses(const PresetPair& pair, const Shape& /*shape*/) {
  return {{pair.differs_in("cpu") ? 4 : 1, false, "", shift_experiments}};
}

Hypotheses aliasing_hypotheses(const PresetPair& /*pair*/, const Shape& /*shape*/) {
  const FileChange aliasing = flags_where(on_either_side, {"-fno-strict-aliasing"});
  const auto attribute = [aliasing](const Improvement& improvement, Attribution& attribution) {
    return attribute_aliasing(aliasing, improvement, attribution);
  };
  return {{-1, false, "", always({{"-fno-strict-aliasing", aliasing.everywhere(), attribute}}),
           "-fno-strict-aliasing"}};
}

}  // namespace samestep::tool
