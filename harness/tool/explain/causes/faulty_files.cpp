#include "explain/causes/faulty_files.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "explain/rebuild/bisection.hpp"
#include "util/words.hpp"

namespace samestep::tool {
namespace {

using Units = std::vector<std::size_t>;

constexpr std::size_t most_faulty_files = 12;

VariantEdit setting_for(const FileChange& change, Role narrowed, bool has_private_copies) {
  return [=](CellRunner& side, Role role, Variant& variant) {
    if (role != narrowed) return change.everywhere()(side, role, variant);
    if (!has_private_copies) return;
    for (const std::size_t unit : all_units(side)) variant.units[unit].has_private_copies = true;
  };
}

VariantEdit on_units(const FaultyFiles& faulty, Units units,
                     std::function<void(std::size_t, UnitChange&)> make) {
  return [setting = faulty.setting, narrowed = faulty.role, units = std::move(units),
          make = std::move(make)](CellRunner& side, Role role, Variant& variant) {
    setting(side, role, variant);
    if (role != narrowed) return;
    for (const std::size_t unit : units) make(unit, variant.units[unit]);
  };
}

class FileSearch {
 public:
  FileSearch(const Improvement& improvement, const FileChange& change, Role role)
      : improvement_(improvement),
        change_(change),
        side_(improvement.divergence.pair().side(role)),
        units_(change.units(side_)) {
    faulty.role = role;
    // The linker keeps the first copy of an inline function, so a file that only came first would
    // be named. But where sharing a copy is itself the fault, that file is the one to fix.
    if (units_.size() > 1 && !side_.builder().objects().shared_inline_functions().empty()) {
      faulty.setting = setting_for(change, role, true);
      const Divergence& divergence = improvement.divergence;
      if (divergence.compare_up_to_its_frame(faulty.setting).frames_kept(divergence.before, role) >
              divergence.frame() &&
          suffice(units_, improvement.reach())) {
        return;
      }
    }
    faulty.setting = setting_for(change, role, false);
  }

  /// Whether it found them all.
  bool find(Attribution& attribution) {
    const std::uint32_t frame = improvement_.divergence.frame();
    if (improvement_.divergence.before.frames_kept(improvement_.after, faulty.role) <= frame) {
      faulty.first_suffice = find_needed(units_, faulty.first, most_faulty_files,
                                         [&](const Units& some) { return suffice(some, frame); });
      name(faulty.first, attribution);
    }
    Units all = faulty.first;
    const bool is_complete = find_needed(units_, all, most_faulty_files, [&](const Units& some) {
      return suffice(some, improvement_.reach());
    });
    name(all, attribution);
    return is_complete;
  }

  FaultyFiles faulty;
  std::set<std::string> targets;

 private:
  [[nodiscard]] bool suffice(const Units& units, std::uint32_t frame) const {
    const auto make = [make = change_.make](std::size_t /*unit*/, UnitChange& unit) { make(unit); };
    return improvement_.is_equalled_by(on_units(faulty, units, make), frame);
  }

  void name(const Units& units, Attribution& attribution) {
    for (const std::size_t unit : units) {
      attribution.add({side_.context().name_of(side_.units()[unit].source)});
      targets.insert(side_.units()[unit].target);
    }
  }

  const Improvement& improvement_;
  const FileChange& change_;
  CellRunner& side_;
  Units units_;
};

}  // namespace

VariantEdit FileChange::everywhere() const {
  return [change = *this](CellRunner& side, Role /*role*/, Variant& variant) {
    for (const std::size_t unit : change.units(side)) change.make(variant.units[unit]);
  };
}

Units all_units(const CellRunner& side) {
  Units units(side.units().size());
  std::iota(units.begin(), units.end(), 0);
  return units;
}

FileChange flags_where(std::function<bool(const CellRunner&)> applies, Words flags) {
  return {[applies = std::move(applies)](CellRunner& side) {
            return applies(side) ? all_units(side) : Units();
          },
          [flags = std::move(flags)](UnitChange& unit) {
            unit.flags.insert(unit.flags.end(), flags.begin(), flags.end());
          }};
}

VariantEdit FaultyFiles::with_first(std::function<void(std::size_t, UnitChange&)> make) const {
  return on_units(*this, first, std::move(make));
}

std::vector<FaultyFiles> find_faulty_files(const Improvement& improvement, const FileChange& change,
                                           Attribution& attribution) {
  Progress::Step step(improvement.divergence.runner.progress(), "bisect the files");
  std::vector<FaultyFiles> found;
  std::set<std::string> targets;
  bool is_complete = true;
  for (const Role role : both_roles) {
    if (improvement.divergence.before.frames_kept(improvement.after, role) > improvement.reach())
      continue;
    FileSearch search(improvement, change, role);
    is_complete = search.find(attribution) && is_complete;
    targets.merge(search.targets);
    if (!search.faulty.first.empty()) found.push_back(search.faulty);
  }
  const std::size_t files = attribution.locations.size();
  if (is_complete && files != 0) {
    attribution.targets = targets;
    attribution.change +=
        " on " + (files == 1 ? attribution.locations.front().file : counted(files, "file"));
  } else if (files != 0) {
    attribution.remarks.emplace_back("it is needed on more files than those named");
  }
  step.finish(counted(files, "file"));
  return found;
}

}  // namespace samestep::tool
