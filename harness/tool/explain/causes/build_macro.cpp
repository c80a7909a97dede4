// Code that only one preset compiles. One side is given the other's lines, since a macro such as
// _WIN32 cannot be defined for the user's files without being so for the system's headers.
#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <samestep/text.hpp>

#include "explain/causes/hypothesis.hpp"
#include "explain/causes/line_experiment.hpp"
#include "explain/causes/preprocessor_differences.hpp"
#include "explain/causes/shape.hpp"
#include "explain/rebuild/bisection.hpp"
#include "util/job_pool.hpp"

namespace samestep::tool {
namespace {

constexpr std::size_t most_blocks_named = 4;

/// By the edited side's unit.
using CodeDifferences = std::map<std::size_t, std::vector<CodeDifference>>;

std::string preprocessed_text(CellRunner& side, std::size_t unit) {
  return read_text(side.builder().objects().preprocessed(unit, side.units()[unit].command, {}))
      .value_or("");
}

CodeDifferences differences_between(CellRunner& edited, CellRunner& other) {
  CodeDifferences found;
  std::mutex mutex;
  JobPool pool(edited.context().jobs);
  for (std::size_t unit = 0; unit < edited.units().size(); ++unit) {
    const auto twin = std::ranges::find_if(other.units(), [&](const Unit& one) {
      return one.source == edited.units()[unit].source && one.target == edited.units()[unit].target;
    });
    if (twin == other.units().end()) continue;
    pool.add([&, unit, twin] {
      const std::string own = preprocessed_text(edited, unit);
      const std::string theirs =
          preprocessed_text(other, static_cast<std::size_t>(twin - other.units().begin()));
      std::vector<CodeDifference> differences =
          differences_in_code(edited.tokens_of(own), other.tokens_of(theirs));
      const std::lock_guard lock(mutex);
      if (!differences.empty()) found[unit] = std::move(differences);
    });
  }
  pool.run();
  return found;
}

VariantEdit transplanting(const CellRunner& edited, const CodeDifferences& differences,
                          const std::vector<Place>& chosen) {
  std::map<std::size_t, Rewrite> rewrites;
  for (const auto& [unit, of_unit] : differences) {
    std::vector<TokenEdit> edits;
    Words key{"the other side's code"};
    for (const CodeDifference& one : of_unit) {
      if (std::ranges::count(chosen, one.place) == 0) continue;
      edits.push_back(one.edit);
      key.push_back(concat({decimal(one.edit.first), " ", one.edit.text}));
    }
    if (edits.empty()) continue;
    rewrites[unit] = {digest_of(key), [&edited, edits](const std::string& text) {
                        return edited.tokens_of(text).with(edits);
                      }};
  }
  return [&edited, rewrites](CellRunner& side, Role /*role*/, Variant& variant) {
    if (&side != &edited) return;
    // The edits count the tokens as the preprocessor left them.
    for (const auto& [unit, rewrite] : rewrites)
      variant.units[unit].rewrites.insert(variant.units[unit].rewrites.begin(), rewrite);
  };
}

/// The `#if` that the line stands in, as it is written; or the line itself.
std::string deciding_text(const CellRunner& side, const Place& place) {
  const std::string text =
      read_text(side.cell().build->cmake_folder() / path_of(place.file)).value_or("");
  std::vector<std::string_view> open;
  std::string_view rest = text;
  std::string_view line;
  bool follows_a_directive = false;
  for (std::uint32_t number = 1; number <= place.line; ++number) {
    line = take_until(rest, '\n');
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    line = line.substr(0, line.find('\r'));
    if (number == place.line || line.empty() || line.starts_with("//")) continue;
    follows_a_directive = line.starts_with('#');
    const std::string_view word =
        line.substr(std::min(line.find_first_not_of("# \t"), line.size()));
    if (follows_a_directive && word.starts_with("if")) open.push_back(line);
    if (follows_a_directive && word.starts_with("endif") && !open.empty()) open.pop_back();
    follows_a_directive = follows_a_directive && (word.starts_with("if") || word.starts_with("el"));
  }
  return follows_a_directive && !open.empty()
             ? fmt::format("{} decides whether it is compiled", ticked(open.back()))
             : fmt::format("a macro in {} gives other code", ticked(line));
}

std::optional<Experiment> transplant(const Divergence& divergence, Role role) {
  CellRunner& edited = divergence.pair().side(role);
  CellRunner& other =
      divergence.pair().side(role == Role::subject ? Role::reference : Role::subject);
  const CodeDifferences differences = differences_between(edited, other);
  std::map<Place, std::uint32_t> last_lines;
  for (const auto& [unit, of_unit] : differences) {
    for (const CodeDifference& one : of_unit) last_lines[one.place] = one.last_line;
  }
  std::vector<Place> blocks;
  for (const auto& [place, last_line] : last_lines) blocks.push_back(place);
  // What only the other platform can compile is left out.
  for (int attempt = 0; attempt < 3 && !blocks.empty(); ++attempt) {
    const auto error =
        divergence.compare_up_to_its_frame(transplanting(edited, differences, blocks)).error;
    if (!error) break;
    const std::size_t dropped = std::erase_if(blocks, [&](const Place& block) {
      for (std::uint32_t line = block.line - std::min(block.line, 3U); line <= last_lines.at(block);
           ++line) {
        if (error->log.find(fmt::format("{}:{}:", block.file, line)) != std::string::npos)
          return true;
      }
      return false;
    });
    if (dropped == 0) return std::nullopt;
  }
  if (blocks.empty()) return std::nullopt;
  const auto attribute = [&edited, differences, blocks](const Improvement& improvement,
                                                        Attribution& attribution) {
    std::vector<Place> needed;
    attribution.is_proved =
        find_needed(blocks, needed, most_blocks_named, [&](const std::vector<Place>& some) {
          return improvement.is_equalled_by(transplanting(edited, differences, some),
                                            improvement.divergence.frame());
        });
    std::ranges::sort(needed);
    for (const Place& block : needed)
      attribution.add(edited.location_of(block, deciding_text(edited, block)));
    return true;
  };
  return Experiment(fmt::format("{}'s preprocessed code on {}", other.name(), edited.name()),
                    transplanting(edited, differences, blocks), attribute, true);
}

std::vector<Experiment> transplants(const Divergence& divergence,
                                    std::vector<Location>& /*likely_places*/) {
  std::vector<Experiment> experiments;
  for (const Role role : both_roles) {
    divergence.pair().side(role).builder().require_rebuildable();
    if (!can_be_rewritten(divergence.pair().side(role))) return {};
  }
  for (const Role role : both_roles) {
    if (std::optional<Experiment> one = transplant(divergence, role)) experiments.push_back(*one);
  }
  return experiments;
}

}  // namespace

Hypotheses build_macro_hypotheses(const PresetPair& /*pair*/, const Shape& /*shape*/) {
  // Late, since the system's macros differ too, and each of those has a kind that says more.
  return {{1, false, "", transplants}};
}

}  // namespace samestep::tool
