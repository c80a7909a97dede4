#include "model/field_file.hpp"

#include <fmt/format.h>

#include <samestep/dump_file.hpp>
#include <samestep/line_reader.hpp>
#include <samestep/text.hpp>

#include "model/field_diff.hpp"
#include "util/failure.hpp"

namespace samestep::tool {
namespace {

/// `INDEX BYTES`, and `TYPE PATH` unless that place held the same field before.
bool apply_change(std::string_view line, std::vector<Field>& fields) {
  const std::optional<std::uint32_t> index = parse_count(take_until(line, ' '));
  std::optional<Bytes> bytes = parse_hex_bytes(take_until(line, ' '));
  if (!index || !bytes || *index > fields.size()) return false;
  Field& field = *index == fields.size() ? fields.emplace_back() : fields[*index];
  field.bytes = std::move(*bytes);
  if (!line.empty()) {
    field.type = take_until(line, ' ');
    if (!read_path_and_target(line, field)) return false;
  }
  return is_well_formed(field.type, field.bytes);
}

}  // namespace

Expected<std::vector<Field>> read_recorded_fields(Files& files, const std::string& path,
                                                  std::uint32_t frame) {
  // A string is one field, on one line.
  Expected<LineReader> lines = LineReader::open(files, path, std::size_t{1} << 30U);
  if (!lines) return lines.error();
  if (std::optional<Error> error = lines->read_signature("samestep-fields")) return *error;

  std::vector<Field> fields;
  for (std::uint32_t next = 0;;) {
    const std::optional<std::string_view> line = lines->next();
    if (const std::optional<Error>& error = lines->read_error()) return *error;
    if (!line || lines->cut_short()) {
      return Error{Status::missing, fmt::format("{} ends before frame {}", printable(path), frame)};
    }
    std::string_view rest = *line;
    if (take_until(rest, ' ') != "frame") {
      if (!apply_change(*line, fields)) return lines->unexpected(line, "a field");
      continue;
    }
    const bool is_next = parse_count(take_until(rest, ' ')) == next;
    const std::optional<std::uint32_t> count = parse_count(rest);
    if (!is_next || !count || *count > fields.size()) {
      return lines->unexpected(line, fmt::format("the end of frame {}", next));
    }
    fields.resize(*count);
    if (next++ == frame) return fields;
  }
}

std::optional<Error> dump_recorded_frame(const fs::path& recording, std::uint32_t frame,
                                         std::uint64_t hash, const fs::path& output) {
  const std::string path = utf8(recording) + ".fields";
  const Expected<std::vector<Field>> fields = read_recorded_fields(standard_files(), path, frame);
  if (!fields) return fields.error();
  fs::create_directories(output.parent_path());
  if (auto error = write_dump(*fields, frame, *or_fail(standard_files().create(utf8(output))))) {
    return error;
  }
  if (or_fail(hash_of_dump(output)) == hash) return std::nullopt;
  return Error{Status::damaged, printable(path) + " is of another match, or was edited"};
}

}  // namespace samestep::tool
