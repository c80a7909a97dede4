#include "explain/writer.hpp"

#include <samestep/detail/write_watcher.hpp>
#include <samestep/hash_file.hpp>
#include <samestep/text.hpp>

#include "matrix/builds/launcher.hpp"

namespace samestep::tool {
namespace {

struct SeenWrites {
  std::optional<std::uint64_t> hash;
  std::string other_place;
  /// For each change.
  std::vector<std::uint64_t> values;
  std::vector<std::vector<Location>> stacks;
};

/// Nothing, unless the file is whole.
SeenWrites read_writes(const fs::path& file, const fs::path& source_folder) {
  const std::string text = read_text(file).value_or("");
  SeenWrites seen;
  if (!text.starts_with("samestep-writes 1\n") || !text.ends_with("\nend\n")) return seen;
  for (std::string_view rest = text; !rest.empty();) {
    std::string_view line = take_until(rest, '\n');
    const std::string_view key = take_until(line, line.starts_with("at\t") ? '\t' : ' ');
    if (key == "hash") seen.hash = parse_hex64(line);
    if (key == "place") seen.other_place = line;
    if (key == "change") {
      seen.values.push_back(parse_hex64(line).value_or(0));
      seen.stacks.emplace_back();
    }
    if (key != "at" || seen.stacks.empty()) continue;
    Location& place = seen.stacks.back().emplace_back();
    place.line = parse_count(take_until(line, '\t')).value_or(0);
    place.file = name_of_source(source_folder, path_of(take_until(line, '\t')));
    place.function = take_until(line, '\t');
    place.note = line;
  }
  return seen;
}

std::optional<std::uint64_t> hash_on_frame(const fs::path& trace, std::uint32_t frame) {
  Expected<HashFileReader> file =
      HashFileReader::open(standard_files(), utf8(trace), HashFileKind::trace);
  std::optional<std::uint64_t> hash;
  for (std::uint32_t number = 0; file && number <= frame; ++number) hash = file->next();
  return hash;
}

/// Nothing, unless the watched run comes out as the unwatched one did.
SeenWrites writes_on(const PresetRun* played, std::uint32_t frame, const std::string& path) {
  if (played == nullptr) return {};
  const Cell& cell = played->cell;
  const Runner& runner = *cell.runner;
  if (!runner.listing.sees_writes || runner.recording || !shares_our_files(runner.target.launcher))
    return {};
  const fs::path output = cell.scratch_file(".writes");
  const auto watch = [&](const std::string& place) {
    invoke(runner,
           {"writes", "--simulation", cell.suite->simulation, "--script",
            cell.suite->location(cell.script).script_path(), "--frame", decimal(frame), "--field",
            path, "--place", place},
           output);
    return read_writes(output, cell.build->source_folder);
  };
  // As long as a real place, so that both runs allocate the same.
  SeenWrites seen = watch(std::string(20, '0'));
  if (!seen.other_place.empty()) seen = watch(seen.other_place);
  return seen.hash && seen.hash == hash_on_frame(played->replay.trace, frame) ? seen : SeenWrites();
}

}  // namespace

std::optional<Writer> find_writer(const PresetRun& subject, const PresetRun* reference,
                                  std::uint32_t frame, const std::vector<FieldDifference>& fields) {
  // The first may be one that is worked out in `describe`, and is stored nowhere.
  for (std::size_t i = 0; i < std::min<std::size_t>(fields.size(), 3); ++i) {
    const std::string& path = fields[i].path;
    const SeenWrites actual = writes_on(&subject, frame, path);
    const SeenWrites expected = writes_on(reference, frame, path);
    // With only one side to go by, it is the change that left the value.
    const bool has_both = actual.hash && expected.hash;
    const std::optional<detail::PartingChange> parting =
        detail::parting_change(actual.values, expected.values);
    if (!parting) continue;
    const std::vector<std::vector<Location>>& stacks =
        parting->is_of_the_other ? expected.stacks : actual.stacks;
    const std::vector<Location>& lines = has_both ? stacks[parting->position] : stacks.back();
    if (!lines.empty())
      return Writer{lines, path,
                    (parting->is_of_the_other ? *reference : subject).cell.build->name()};
  }
  return std::nullopt;
}

}  // namespace samestep::tool
