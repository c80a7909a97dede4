#include "explain/causes/fused_lines.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "explain/causes/code_addresses.hpp"
#include "explain/causes/unfuse.hpp"
#include "explain/rebuild/bisection.hpp"
#include "util/words.hpp"

namespace samestep::tool {
namespace {

constexpr std::size_t most_fused_instructions = 4;

/// A unit, and a place among its fused instructions.
using Fused = std::pair<std::size_t, std::size_t>;

std::string label_prefix(std::size_t unit) { return fmt::format("samestep_fused_{}_", unit); }

class FusedSearch {
 public:
  FusedSearch(const Divergence& divergence, const FaultyFiles& faulty)
      : divergence_(divergence),
        faulty_(faulty),
        side_(divergence.pair().side(faulty.role)),
        cpu_(side_.trait("cpu")) {}

  [[nodiscard]] VariantEdit unfused(const std::vector<Fused>& instructions,
                                    bool with_lines = false) const {
    std::map<std::size_t, std::set<std::size_t>> chosen;
    for (const auto& [unit, number] : instructions) chosen[unit].insert(number);
    return faulty_.with_first(
        [chosen, with_lines, cpu = cpu_](std::size_t unit, UnitChange& change) {
          const auto found = chosen.find(unit);
          if (found == chosen.end()) return;
          change.has_debug_information = with_lines;
          change.assembly_rewrite = {fmt::format("unfuse {}", fmt::join(found->second, " ")),
                                     [numbers = found->second, cpu, unit](const std::string& text) {
                                       return unfuse(text, cpu, numbers, label_prefix(unit));
                                     }};
        });
  }

  /// With `unfusing`, less those that stay fused under it, which the code asks for by name.
  [[nodiscard]] std::vector<Fused> candidates(const FileChange* unfusing) const {
    const Variant variant = divergence_.pair().variant(divergence_.kept, faulty_.role);
    std::vector<Fused> all;
    for (const std::size_t unit : faulty_.first) {
      UnitChange change = variant.change_of(unit);
      change.has_debug_information = unfusing != nullptr;
      const std::vector<std::string> places = fused_in(unit, change);
      if (unfusing != nullptr) unfusing->make(change);
      const std::vector<std::string> meant = unfusing != nullptr ? fused_in(unit, change) : Words();
      for (std::size_t number = 0; number < places.size(); ++number) {
        if (std::ranges::count(meant, places[number]) == 0) all.emplace_back(unit, number);
      }
    }
    return all;
  }

  void name(const std::vector<Fused>& needed, Attribution& attribution) const {
    const Variant variant =
        divergence_.pair().variant(with(divergence_.kept, unfused(needed, true)), faulty_.role);
    for (const auto& [unit, number] : needed) {
      const std::string label = label_prefix(unit) + std::to_string(number);
      for (const Location& line : lines_at(side_, variant, label, 0, {})) attribution.add(line);
    }
  }

 private:
  [[nodiscard]] std::vector<std::string> fused_in(std::size_t unit,
                                                  const UnitChange& change) const {
    const fs::path file =
        side_.builder().objects().assembly(unit, side_.units()[unit].command, change);
    return find_fused(read_text(file).value_or(""), cpu_);
  }

  const Divergence& divergence_;
  const FaultyFiles& faulty_;
  CellRunner& side_;
  std::string cpu_;
};

}  // namespace

void find_fused_lines(const Improvement& improvement, const FileChange& unfusing,
                      const FaultyFiles& faulty, Attribution& attribution) {
  Progress::Step step(improvement.divergence.runner.progress(), "bisect the fused instructions");
  const FusedSearch search(improvement.divergence, faulty);
  const auto suffice = [&](const std::vector<Fused>& some) {
    return improvement.is_equalled_by(search.unfused(some), improvement.divergence.frame());
  };
  std::vector<Fused> candidates = search.candidates(nullptr);
  if (!suffice(candidates)) candidates = search.candidates(&unfusing);
  std::vector<Fused> needed;
  if (!faulty.first_suffice || !suffice(candidates)) {
    attribution.remarks.emplace_back(
        "no line is named, since splitting its fused instructions did not remove the divergence");
  } else if (!find_needed(candidates, needed, most_fused_instructions, suffice)) {
    attribution.remarks.emplace_back("more lines than those named matter on that frame");
  }
  if (!needed.empty()) search.name(needed, attribution);
  step.finish(counted(needed.size(), "instruction"));
}

}  // namespace samestep::tool
