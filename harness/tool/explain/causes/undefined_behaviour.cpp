// Overflows and conversions that the language leaves undefined, with the sanitizer's line.
#include <algorithm>

#include "explain/causes/flag_remedy.hpp"
#include "explain/causes/lineup.hpp"
#include "explain/causes/sanitizer.hpp"

namespace samestep::tool {
namespace {

using Indices = std::vector<std::size_t>;

bool on_either_side(const Side& /*side*/) { return true; }

/// One that holds on every preset, as a path into a build folder does not.
std::string portable_name_of(const Unit& unit) {
  return utf8(unit.object.parent_path().filename() / unit.source.filename());
}

Indices units_of_sources(const Side& side, const std::set<std::string>& sources) {
  Indices units = all_units(side);
  std::erase_if(units, [&](std::size_t unit) {
    return !sources.contains(portable_name_of(side.units()[unit]));
  });
  return units;
}

std::set<std::string> sources_of_units(const Side& side, const Indices& units) {
  std::set<std::string> sources;
  for (const std::size_t unit : units) {
    sources.insert(portable_name_of(side.units()[unit]));
  }
  return sources;
}

/// Either compiler's checks will do, and GCC folds away some overflows before it adds them.
bool blame_sanitized_lines(const Scene& scene, const GuiltyFiles& guilty, const char* checks,
                           Blame& blame) {
  const std::set<std::string> sources =
      sources_of_units(scene.pair.side(guilty.role), guilty.first);
  for (const Role role : {Role::reference, Role::subject}) {
    const Side& side = scene.pair.side(role);
    const std::vector<Site> fired =
        nearest_to(scene.frame(), sanitize(scene, role, checks, units_of_sources(side, sources))
                                      .value_or(std::vector<Site>()));
    for (const Site& site : fired) blame.add(location_of(side, site));
    if (!fired.empty()) return true;
  }
  return false;
}

/// The flag also changes which operations are fused or kept in the x87, so a cure alone may be
/// chance. An overflow has to be seen, unless the floats of both sides are beyond doubt.
bool pin_down_overflow(const FileChange& wrapping, const Cure& cure, Blame& blame) {
  const Scene& scene = cure.scene;
  for (const GuiltyFiles& guilty : find_guilty_files(cure, wrapping, blame)) {
    blame.is_proved |= blame_sanitized_lines(scene, guilty, "signed-integer-overflow", blame);
  }
  if (blame.is_proved) return true;
  blame.remarks.emplace_back("the sanitizer saw no overflow, which a compiler can fold away first");
  blame.is_proved = !shape_of(scene.fields).has_floats && !cure.after.likeness.differs_next;
  return !shape_of(scene.fields).has_rounding;
}

/// Only Clang can be told what such a conversion gives, so it stands in for GCC on these files.
FileChange by_clang(const std::set<std::string>& sources, bool (*applies)(const Side&),
                    bool saturates) {
  return {[sources, applies](Side& side) {
            return applies(side) ? units_of_sources(side, sources) : Indices();
          },
          [saturates](UnitChange& unit) {
            unit.is_compiled_by_clang = true;
            if (saturates) unit.flags.emplace_back("-fno-strict-float-cast-overflow");
          }};
}

Remedy saturating(const char* name, const std::set<std::string>& sources,
                  bool (*applies)(const Side&), bool fires_on_the_frame) {
  const FileChange change = by_clang(sources, applies, true);
  return {name, change.everywhere(), [=](const Cure& cure, Blame& blame) {
            const Scene& scene = cure.scene;
            // Clang may give such a conversion a third value, and so part from both even earlier.
            const Comparison control =
                scene.glance_with(by_clang(sources, applies, false).everywhere());
            blame.is_proved =
                control.frames_kept(scene.before) > scene.frame() ||
                (fires_on_the_frame && !control.mishap && !control.agrees_on(scene.frame()));
            if (!blame.is_proved) throw Mishap("Clang alone changes the match");
            for (const GuiltyFiles& guilty : find_guilty_files(cure, change, blame)) {
              blame_sanitized_lines(cure.scene, guilty, "float-cast-overflow", blame);
            }
            return true;
          }};
}

std::vector<Remedy> remedies_for_conversions(const Scene& scene, std::vector<Location>& clues) {
  Side& side = scene.readable_side();
  const std::vector<Site> fired = sanitize_all(scene, "float-cast-overflow");
  if (fired.empty()) return {};
  std::set<std::string> files;
  for (const Site& site : fired) files.insert(site.place.file);
  for (const Site& site : nearest_to(scene.frame(), fired)) {
    if (site.last_frame == scene.frame()) clues.push_back(location_of(side, site));
  }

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
  const auto does_not_saturate = [](const Side& one) {
    return one.trait("float-to-int") != "7fffffff";
  };
  return {saturating("conversions that saturate", sources, does_not_saturate, !clues.empty()),
          saturating("conversions that saturate on both", sources, on_either_side, !clues.empty())};
}

}  // namespace

void add_undefined_behaviour_suspects(const Pair& pair, const Shape& shape, Suspects& suspects) {
  const std::string converts = difference_in(pair, {"float-to-int"});
  suspects.push_back(
      {"float-to-int", (converts.empty() ? 3 : 9) + (shape.has_extreme_integer ? 10 : 0), false,
       converts,
       "before the conversion, clamp the value to the integer's range and replace a NaN; make a "
       "negative value signed before it is made unsigned",
       "", remedies_for_conversions});

  const std::string optimises = difference_in(pair, {"optimised", "compiler"});
  const FileChange wrapping = flags_where(on_either_side, {"-fwrapv"});
  suspects.push_back(
      {"signed-overflow", optimises.empty() ? 2 : 7, false, optimises,
       "compute it in an unsigned or a wider type", "-fwrapv",
       always({{"-fwrapv", wrapping.everywhere(), [wrapping](const Cure& cure, Blame& blame) {
                  return pin_down_overflow(wrapping, cure, blame);
                }}})});

  // It changes so much else in the code that a cure is only a hint.
  const FileChange aliasing = flags_where(on_either_side, {"-fno-strict-aliasing"});
  const auto hint = [aliasing](const Cure& cure, Blame& blame) {
    if (cure.is_partial() || shape_of(cure.scene.fields).has_rounding) return false;
    find_guilty_files(cure, aliasing, blame);
    blame.remarks.emplace_back("that points to an object read through a pointer to another type");
    return true;
  };
  suspects.push_back({"unknown", -1, false, "", "copy the bytes with memcpy or std::bit_cast",
                      "-fno-strict-aliasing",
                      always({{"-fno-strict-aliasing", aliasing.everywhere(), hint}})});
}

}  // namespace samestep::tool
