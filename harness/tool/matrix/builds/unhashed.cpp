#include "matrix/builds/unhashed.hpp"

#include <samestep/hasher.hpp>
#include <samestep/line_reader.hpp>
#include <samestep/text.hpp>

namespace samestep::tool {
namespace {

constexpr std::string_view unhashed_mark = " unhashed";
constexpr std::size_t longest_state_line = std::size_t{1} << 30U;

/// A value to hash is always the last word of its line.
std::string with_value_hashed(std::string_view line) {
  const std::size_t mark = line.rfind(" =");
  const bool is_free_text = line.starts_with("stop ") || line.starts_with("trait ");
  if (mark == std::string_view::npos || is_free_text) return std::string(line);
  const std::optional<Bytes> bytes = parse_hex_bytes(line.substr(mark + 2));
  if (!bytes) return std::string(line);
  return concat({line.substr(0, mark + 1), hex64(hash_bytes(bytes->data(), bytes->size()))});
}

/// False if there is nothing to do.
bool write_hashed(const fs::path& file, const fs::path& copy) {
  Expected<LineReader> lines = LineReader::open(standard_files(), utf8(file), longest_state_line);
  const std::optional<std::string_view> first = lines ? lines->next() : std::nullopt;
  if (!first || !first->ends_with(unhashed_mark)) return false;
  // A dump has no hash in it, and a field's path may be anything.
  const bool has_values = !first->starts_with("samestep-dump ");

  LineWriter out(copy);
  Hasher hasher;
  const auto write = [&](const std::string& line) {
    hasher.update(line + '\n');
    out.write(line);
  };
  write(std::string(first->substr(0, first->size() - unhashed_mark.size())));
  while (const std::optional<std::string_view> line = lines->next()) {
    if (*line == "end") {
      write("end " + hex64(hasher.digest()));
    } else if (!lines->cut_short()) {  // Part of a state would hash to a false divergence.
      write(has_values ? with_value_hashed(*line) : std::string(*line));
    }
  }
  out.finish();
  return true;
}

}  // namespace

void hash_if_unhashed(const fs::path& file) {
  const fs::path copy = fs::path(file) += ".hashed";
  if (write_hashed(file, copy)) fs::rename(copy, file);
}

}  // namespace samestep::tool
