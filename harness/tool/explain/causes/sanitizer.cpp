#include "explain/causes/sanitizer.hpp"

#include <algorithm>
#include <samestep/text.hpp>

#include "explain/causes/faulty_files.hpp"
#include "util/words.hpp"

namespace samestep::tool {

std::optional<std::vector<Site>> sanitize(const Divergence& divergence, Role role,
                                          const std::string& checks,
                                          const std::vector<std::size_t>& units) {
  CellRunner& side = divergence.pair().side(role);
  Progress::Step step(side.context().progress,
                      concat({"-fsanitize=", checks, " on ", side.name()}));
  Variant variant = divergence.before.of(role).variant;
  variant.has_instruments = true;
  variant.has_sanitizer_handlers = true;
  variant.plan.push_back({"watch", decimal(divergence.frame())});
  for (const std::size_t unit : units) {
    Words& flags = variant.units[unit].flags;
    flags.insert(flags.end(), {"-fsanitize=" + checks, "-fsanitize-recover=" + checks});
  }
  const Run run = side.run(variant, divergence.frame());
  if (common_prefix_of(run.trace, divergence.before.of(role).trace).frames < divergence.frame()) {
    step.finish("it changes the hashes");
    return std::nullopt;
  }
  std::vector<Site> fired = sites_in(run);
  // The substitutions of earlier edits are recorded in the same way, but know their function.
  std::erase_if(fired, [&](const Site& site) {
    return site.place.file.empty() || !site.function.empty() ||
           side.context().is_of_the_sdk(path_of(site.place.file));
  });
  step.finish(counted(fired.size(), "line"));
  return fired;
}

std::vector<Site> sanitize_all(const Divergence& divergence, const std::string& checks) {
  for (const Role role : {Role::reference, Role::subject}) {
    const CellRunner& side = divergence.pair().side(role);
    side.builder().require_rebuildable();
    if (auto fired = sanitize(divergence, role, checks, all_units(side))) return *fired;
  }
  throw ExperimentError("the sanitizer changes the hashes before that frame");
}

std::vector<Location> lines_on_the_frame(const Divergence& divergence, const CellRunner& side,
                                         const std::vector<Site>& fired) {
  std::vector<Location> lines;
  for (const Site& site : nearest_to(divergence.frame(), fired)) {
    if (site.last_frame == divergence.frame()) lines.push_back(location_of(side, site));
  }
  return lines;
}

std::vector<Site> nearest_to(std::uint32_t frame, std::vector<Site> fired) {
  const auto nearness = [&](const Site& site) {
    return std::pair(site.last_frame, site.first_frame == frame);
  };
  if (fired.empty()) return fired;
  const auto nearest = nearness(std::ranges::max(fired, {}, nearness));
  std::erase_if(fired, [&](const Site& site) { return nearness(site) != nearest; });
  return fired;
}

}  // namespace samestep::tool
