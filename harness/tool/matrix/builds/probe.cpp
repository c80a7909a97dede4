#include "matrix/builds/probe.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <samestep/line_reader.hpp>
#include <samestep/text.hpp>
#include "model/preset_identity.hpp"

namespace samestep::tool {

std::vector<Trait> parse_traits(std::string_view text) {
  std::vector<Trait> traits;
  while (!text.empty()) {
    std::string_view line = take_until(text, '\n');
    if (take_until(line, ' ') != "trait") continue;
    Trait& trait = traits.emplace_back();
    trait.name = printable(take_until(line, ' '));
    trait.value = printable(take_until(line, '\r'));
    if (!trait.value.starts_with("f64:")) continue;
    if (const std::optional<std::uint64_t> bits = parse_hex64(trait.value.substr(4))) {
      trait.value = fmt::format("{}", std::bit_cast<double>(*bits));
    }
  }
  return traits;
}

Expected<std::vector<Trait>> read_traits(const fs::path& file) {
  Expected<LineReader> lines = LineReader::open(standard_files(), utf8(file));
  if (!lines) return lines.error();
  if (std::optional<Error> error = lines->read_signature("samestep-traits")) return *error;
  std::string text;
  std::optional<std::string_view> line = lines->next();
  for (; line && !line->starts_with("end "); line = lines->next()) text += concat({*line, "\n"});
  if (!line) return lines->unexpected(line, "`end` and a digest");
  if (std::optional<Error> error = lines->verify_end(*line)) return *error;
  return parse_traits(text);
}

std::optional<LoggedError> probe_preset(PresetBuild& build) {
  const Manifest& manifest = build.manifest.value();
  std::vector<std::string> command = manifest.launcher;
  command.push_back(utf8(manifest.probe));
  const fs::path log = build.folder / "probe.log";
  const ProcessOutcome outcome = run_process(
      {command, build.folder, log, std::chrono::minutes(5), build.selected.preset.environment});
  if (!outcome.succeeded()) {
    return LoggedError{
        {Status::crashed, fmt::format("the probe program {}, so this machine cannot run "
                                      "what the preset builds.",
                                      outcome.description)},
        log};
  }
  build.traits = parse_traits(read_text(log).value_or(""));

  std::vector<std::string> unmet;
  for (const std::string& stated : manifest.stated_traits) {
    std::string_view value = stated;
    const std::string_view name = take_until(value, '=');
    const std::string_view measured = trait_value(build.traits, name);
    if (!measured.empty() && measured == value) continue;
    unmet.push_back(
        fmt::format("{} (it {})", printable(stated),
                    measured.empty() ? "has no such trait" : concat({"shows ", measured})));
  }
  if (unmet.empty()) return std::nullopt;
  return LoggedError{{Status::build_failed,
                      fmt::format("the preset does not show {}, so a pass would prove nothing. Fix "
                                  "its compiler and flags, or its SAMESTEP_TRAITS.",
                                  fmt::join(unmet, ", "))},
                     {}};
}

}  // namespace samestep::tool
