#include "explain/origin/traced_build.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <samestep/detail/symbolizer.hpp>
#include <samestep/text.hpp>

#include "util/job_pool.hpp"

namespace samestep::tool {
namespace {

constexpr int most_attempts_to_trace = 4;

TracingRequest request_for(const CellRunner& side, std::set<Place> refined,
                           std::set<Place> left_out, bool names_globals) {
  const auto name_of =
      [&side, known = std::map<std::string, std::string>()](const std::string& file) mutable {
        const auto [entry, is_new] = known.try_emplace(file);
        if (!is_new) return entry->second;
        const fs::path built = side.cell().build->cmake_folder();
        const fs::path path = built / path_of(file);
        const std::string name =
            is_below(built, path) ? name_below(built, path) : side.context().name_of(path);
        return entry->second = detail::is_in_a_dependency(name) ? "" : name;
      };
  return {name_of, std::move(refined), std::move(left_out), names_globals};
}

std::string key_of(const std::set<Place>& lines) {
  Words parts;
  for (const Place& line : lines) parts.push_back(fmt::format("{}:{}", line.file, line.line));
  return digest_of(parts);
}

/// The lines of traced statements that a compiler's errors are about.
std::set<Place> lines_with_errors(std::string_view log, const ValueSites& sites) {
  std::set<Place> named;
  while (!log.empty()) {
    std::string_view message = take_until(log, '\n');
    if (message.find("error") == std::string_view::npos &&
        message.find("required from here") == std::string_view::npos &&
        message.find("requested here") == std::string_view::npos)
      continue;
    // A drive's letter has a colon too.
    const std::string file(message.substr(0, message.find(':', 2)));
    message.remove_prefix(std::min(file.size() + 1, message.size()));
    named.insert({file, parse_count(take_until(message, ':')).value_or(0)});
  }
  std::erase_if(named, [&](const Place& line) {
    return std::ranges::none_of(
        sites, [&](const auto& site) { return site.second.statement->covers(line); });
  });
  return named;
}

}  // namespace

TracedBuild::TracedBuild(CellRunner& side, Variant base, Words flags, bool names_globals)
    : side_(side),
      base_(std::move(base)),
      flags_(std::move(flags)),
      names_globals_(names_globals),
      variant_(base_),
      units_(side.units().size()) {
  side.builder().require_rebuildable();
  if (!side.driver().can_rewrite_code())
    throw ExperimentError("it needs a compiler that takes GCC's options");
  variant_.has_instruments = true;
  JobPool pool(side.context().jobs);
  pool.add([&] { side.builder().compile_instruments(variant_); });
  for (std::size_t unit = 0; unit < units_.size(); ++unit) variant_.units.try_emplace(unit);
  for (std::size_t unit = 0; unit < units_.size(); ++unit) {
    if (side.units()[unit].language != Unit::Language::other)
      pool.add([this, unit] { compile(unit, {}); });
  }
  pool.run();
}

UnitChange TracedBuild::prepared(std::size_t unit) const {
  UnitChange change = base_.change_of(unit);
  change.headers.insert("values.h");
  change.has_line_tables = true;
  change.flags.insert(change.flags.end(), flags_.begin(), flags_.end());
  change.flags.emplace_back("-fno-optimize-sibling-calls");
  return change;
}

std::string TracedBuild::text_of(std::size_t unit) const {
  VariantBuilder& builder = side_.builder();
  const UnitChange change = prepared(unit);
  std::string text =
      read_text(builder.objects().preprocessed(unit, builder.command_of(base_, unit), change))
          .value_or("");
  for (const Rewrite& rewrite : change.rewrites) text = rewrite.apply(text);
  return text;
}

void TracedBuild::compile(std::size_t unit, const std::set<Place>& refined) {
  const Unit::Language language = side_.units()[unit].language;
  const std::string text = text_of(unit);
  const SourceText tokens = side_.tokens_of(text);
  std::set<Place> left_out = units_[unit].left_out;
  for (int attempt = 0; attempt < most_attempts_to_trace; ++attempt) {
    TracedText traced =
        trace_values(tokens, language, request_for(side_, refined, left_out, names_globals_));
    if (traced.sites.empty()) return;
    UnitChange change = prepared(unit);
    change.rewrites.push_back(
        {concat({names_globals_ ? "values and globals " : "values ", key_of(refined),
                 key_of(left_out)}),
         [&side = side_, language, refined, left_out,
          globals = names_globals_](const std::string& given) {
           const SourceText read = side.tokens_of(given);
           return read.with(
               trace_values(read, language, request_for(side, refined, left_out, globals)).edits);
         }});
    try {
      side_.builder().objects().object(unit, side_.builder().command_of(base_, unit), change);
      variant_.units.at(unit) = std::move(change);
      units_[unit] = {std::move(traced.sites), left_out};
      return;
    } catch (const ExperimentError& error) {
      if (error.is_timeout) throw;
      const std::size_t before = left_out.size();
      left_out.merge(lines_with_errors(error.log, traced.sites));
      if (!refined.empty() || left_out.size() == before) return;
    }
  }
}

void TracedBuild::refine(const std::vector<Location>& lines) {
  JobPool pool(side_.context().jobs);
  for (std::size_t unit = 0; unit < units_.size(); ++unit) {
    std::set<Place> refined;
    for (const auto& [key, site] : units_[unit].sites) {
      for (const Location& line : lines) {
        if (is_on(line, site)) refined.insert({site.place.file, line.line});
      }
    }
    if (!refined.empty()) pool.add([this, unit, refined] { compile(unit, refined); });
  }
  pool.run();
}

const ValueSite* TracedBuild::site(std::uint64_t key) const {
  for (const TracedUnit& unit : units_) {
    if (const auto found = unit.sites.find(key); found != unit.sites.end()) return &found->second;
  }
  return nullptr;
}

Words TracedBuild::tokens_on(const Location& line) const {
  for (const TracedUnit& unit : units_) {
    for (const auto& [key, site] : unit.sites) {
      if (is_on(line, site)) return site.statement->tokens;
    }
  }
  return {};
}

bool TracedBuild::is_on(const Location& line, const ValueSite& site) const {
  return site.statement->covers({site.place.file, line.line}) &&
         side_.location_of(site.place).file == line.file;
}

bool TracedBuild::is_reached_by(const Location& line, const ValueSite& order) const {
  return line.line >= order.statement->place.line && line.line <= order.last_line &&
         side_.location_of(order.place).file == line.file;
}

Location TracedBuild::location_of(const Place& place, const TracedStatement& statement) const {
  Location location = side_.location_of(place);
  location.function = statement.function;
  return location;
}

std::optional<Declaration> TracedBuild::declaration_of(const std::string& name,
                                                       const Place& use) const {
  for (std::size_t unit = 0; unit < units_.size(); ++unit) {
    const auto covers = [&](const auto& site) { return site.second.statement->covers(use); };
    if (std::ranges::none_of(units_[unit].sites, covers)) continue;
    const std::string text = text_of(unit);
    const SourceText tokens = side_.tokens_of(text);
    return tool::declaration_of(Syntax(tokens, side_.units()[unit].language), name, use);
  }
  return std::nullopt;
}

}  // namespace samestep::tool
