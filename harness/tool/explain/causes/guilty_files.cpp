#include "explain/causes/guilty_files.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "explain/rebuild/bisection.hpp"
#include "util/words.hpp"

namespace samestep::tool {
namespace {

using Units = std::vector<std::size_t>;

constexpr std::size_t most_guilty_files = 12;

Treatment setting_for(const FileChange& change, Role narrowed, bool has_private_copies) {
  return [=](Side& side, Role role, Variant& variant) {
    if (role != narrowed) return change.everywhere()(side, role, variant);
    if (!has_private_copies) return;
    for (const std::size_t unit : all_units(side)) variant.units[unit].has_private_copies = true;
  };
}

Treatment on_units(const GuiltyFiles& guilty, Units units,
                   std::function<void(std::size_t, UnitChange&)> make) {
  return [setting = guilty.setting, narrowed = guilty.role, units = std::move(units),
          make = std::move(make)](Side& side, Role role, Variant& variant) {
    setting(side, role, variant);
    if (role != narrowed) return;
    for (const std::size_t unit : units) make(unit, variant.units[unit]);
  };
}

class FileSearch {
 public:
  FileSearch(const Cure& cure, const FileChange& change, Role role)
      : cure_(cure),
        change_(change),
        side_(cure.scene.pair.side(role)),
        units_(change.units(side_)) {
    guilty.role = role;
    // The linker keeps the first copy of an inline function, so a file that only came first would
    // get the blame. But where sharing a copy is itself the fault, that file is the one to mend.
    if (units_.size() > 1 && !side_.workshop().objects().shared_inline_functions().empty()) {
      guilty.setting = setting_for(change, role, true);
      const Scene& scene = cure.scene;
      if (scene.glance_with(guilty.setting).frames_kept(scene.before, role) > scene.frame() &&
          suffice(units_, cure.reach())) {
        return;
      }
    }
    guilty.setting = setting_for(change, role, false);
  }

  /// Whether it found them all.
  bool find(Blame& blame) {
    const std::uint32_t frame = cure_.scene.frame();
    if (cure_.scene.before.frames_kept(cure_.after, guilty.role) <= frame) {
      guilty.first_suffice = find_needed(units_, guilty.first, most_guilty_files,
                                         [&](const Units& some) { return suffice(some, frame); });
      name(guilty.first, blame);
    }
    Units all = guilty.first;
    const bool is_complete = find_needed(units_, all, most_guilty_files, [&](const Units& some) {
      return suffice(some, cure_.reach());
    });
    name(all, blame);
    return is_complete;
  }

  GuiltyFiles guilty;
  std::set<std::string> targets;

 private:
  [[nodiscard]] bool suffice(const Units& units, std::uint32_t frame) const {
    const auto make = [make = change_.make](std::size_t /*unit*/, UnitChange& unit) { make(unit); };
    return cure_.is_equalled_by(on_units(guilty, units, make), frame);
  }

  void name(const Units& units, Blame& blame) {
    for (const std::size_t unit : units) {
      blame.add({side_.lab().name_of(side_.units()[unit].source)});
      targets.insert(side_.units()[unit].target);
    }
  }

  const Cure& cure_;
  const FileChange& change_;
  Side& side_;
  Units units_;
};

}  // namespace

Treatment FileChange::everywhere() const {
  return [change = *this](Side& side, Role /*role*/, Variant& variant) {
    for (const std::size_t unit : change.units(side)) change.make(variant.units[unit]);
  };
}

Units all_units(const Side& side) {
  Units units(side.units().size());
  std::iota(units.begin(), units.end(), 0);
  return units;
}

FileChange flags_where(std::function<bool(const Side&)> applies, Words flags) {
  return {[applies = std::move(applies)](Side& side) {
            return applies(side) ? all_units(side) : Units();
          },
          [flags = std::move(flags)](UnitChange& unit) {
            unit.flags.insert(unit.flags.end(), flags.begin(), flags.end());
          }};
}

Treatment GuiltyFiles::with_first(std::function<void(std::size_t, UnitChange&)> make) const {
  return on_units(*this, first, std::move(make));
}

std::vector<GuiltyFiles> find_guilty_files(const Cure& cure, const FileChange& change,
                                           Blame& blame) {
  Progress::Step step(cure.scene.pair.subject.lab().progress, "bisect the files");
  std::vector<GuiltyFiles> found;
  std::set<std::string> targets;
  bool is_complete = true;
  for (const Role role : both_roles) {
    if (cure.scene.before.frames_kept(cure.after, role) > cure.reach()) continue;
    FileSearch search(cure, change, role);
    is_complete = search.find(blame) && is_complete;
    targets.merge(search.targets);
    if (!search.guilty.first.empty()) found.push_back(search.guilty);
  }
  const std::size_t files = blame.locations.size();
  if (is_complete && files != 0) {
    blame.targets = targets;
    blame.change += " on " + (files == 1 ? blame.locations.front().file : counted(files, "file"));
  } else if (files != 0) {
    blame.remarks.emplace_back("it is needed on more files than those named");
  }
  step.finish(counted(files, "file"));
  return found;
}

}  // namespace samestep::tool
