// Code that only one preset compiles. One side is given the other's lines, since a macro such as
// _WIN32 cannot be defined for the user's files without being so for the system's headers.
#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <samestep/text.hpp>

#include "explain/causes/hypothesis.hpp"
#include "explain/causes/line_experiment.hpp"
#include "explain/causes/preprocessor_differences.hpp"
#include "explain/causes/shape.hpp"
#include "explain/rebuild/bisection.hpp"
#include "util/cpp_tokens.hpp"
#include "util/job_pool.hpp"

namespace samestep::tool {
namespace {

constexpr std::size_t most_blocks_named = 4;

/// By the edited side's unit.
using CodeDifferences = std::map<std::size_t, std::vector<CodeDifference>>;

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
      const std::string own = edited.preprocessed_text(unit);
      const std::string theirs =
          other.preprocessed_text(static_cast<std::size_t>(twin - other.units().begin()));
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

struct WrittenLine {
  std::string text;
  /// The innermost `#if` around it; or empty.
  std::string condition;
  /// Whether it is the first line after that, or after one of its `#else`.
  bool begins_a_branch = false;
};

WrittenLine written_line(const CellRunner& side, const Place& place) {
  const std::string text =
      read_text(side.cell().build->cmake_folder() / path_of(place.file)).value_or("");
  Words open;
  WrittenLine found;
  std::string_view rest = text;
  for (std::uint32_t number = 1; number <= place.line; ++number) {
    std::string_view line = take_until(rest, '\n');
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    found.text = line = line.substr(0, line.find('\r'));
    if (number == place.line || line.empty() || line.starts_with("//")) continue;
    const std::string_view word =
        line.starts_with('#') ? line.substr(std::min(line.find_first_not_of("# \t"), line.size()))
                              : "";
    if (word.starts_with("if")) open.emplace_back(line);
    if (word.starts_with("endif") && !open.empty()) open.pop_back();
    found.begins_a_branch = word.starts_with("if") || word.starts_with("el");
  }
  if (!open.empty()) found.condition = open.back();
  return found;
}

/// The first macro on the line that each side defines in another place.
std::optional<Location> differing_definition(const PresetPair& pair, const Place& place,
                                             const std::string& line) {
  std::array<std::string, 2> texts;
  UnitChange with_definitions;
  with_definitions.flags = {"-dD"};
  const auto has_the_file = [&](const SourceText& text, Unit::Language /*language*/) {
    for (std::size_t token = 0; token < text.size(); ++token) {
      if (text.place_of(token) == place) return std::vector{place};
    }
    return std::vector<Place>();
  };
  for (std::size_t i = 0; i < texts.size(); ++i) {
    CellRunner& side = pair.side(both_roles.at(i));
    const CellRunner::Found& units =
        side.search(fmt::format("{}:{}", place.file, place.line), has_the_file);
    if (units.empty()) return std::nullopt;
    texts.at(i) = side.preprocessed_text(units.begin()->first, with_definitions);
  }
  const SourceText own = pair.subject.tokens_of(texts[0]);
  const SourceText other = pair.reference.tokens_of(texts[1]);
  for (std::string_view rest = line; !rest.empty(); rest.remove_prefix(length_of_token(rest))) {
    const std::string_view name = rest.substr(0, length_of_token(rest));
    const std::optional<Place> defined = own.definition_of(name);
    if (!defined || defined == other.definition_of(name)) continue;
    return pair.subject.location_of(
        *defined,
        fmt::format("{} decides what {} is", ticked(written_line(pair.subject, *defined).condition),
                    ticked(name)));
  }
  return std::nullopt;
}

void name_the_block(const PresetPair& pair, const Place& block, Attribution& attribution) {
  const WrittenLine line = written_line(pair.subject, block);
  if (line.begins_a_branch) {
    return attribution.add(pair.subject.location_of(
        block, ticked(line.condition) + " decides whether it is compiled"));
  }
  const std::optional<Location> defined = differing_definition(pair, block, line.text);
  // A macro that begins the line is a check or a log, and what it is given is at fault.
  const bool is_a_call =
      defined && defined->note.ends_with(ticked(line.text.substr(0, line.text.find('('))) + " is");
  if (defined && !is_a_call) attribution.add(*defined);
  attribution.add(pair.subject.location_of(
      block, fmt::format("a macro in {} gives other code", ticked(line.text))));
  if (is_a_call) attribution.add(*defined);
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
  blocks.reserve(last_lines.size());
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
      name_the_block(improvement.divergence.pair(), block, attribution);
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
