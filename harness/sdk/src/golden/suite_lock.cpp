#include <algorithm>
#include <optional>
#include <samestep/line_reader.hpp>
#include <samestep/suite_lock.hpp>
#include <samestep/text.hpp>
#include <utility>

namespace samestep {
namespace {

constexpr std::string_view signature = "samestep-suite";

/// Removes ` key=value` from the end, and returns the value; nothing if the key is another.
std::string_view take_last(std::string_view& line, std::string_view key) {
  const std::size_t start = line.rfind(' ');
  if (start == std::string_view::npos) return {};
  std::string_view value = line.substr(start + 1);
  line = line.substr(0, start);
  return take_until(value, '=') == key ? value : std::string_view();
}

/// Read from the right, so that a name may hold spaces.
std::optional<LockEntry> parse_entry(std::string_view line) {
  const std::optional<std::uint64_t> digest = parse_hex64(take_last(line, "digest"));
  const std::optional<std::uint32_t> frames = parse_count(take_last(line, "frames"));
  const std::optional<std::uint32_t> version = parse_count(take_last(line, "version"));
  if (!digest || !frames || !version || !is_script_name(line)) return std::nullopt;
  return LockEntry{std::string(line), *version, *frames, *digest};
}

Error with_next_step(Error error) {
  if (error.status == Status::damaged) {
    error.message += " Restore it from version control, or delete it and run `samestep bless`.";
  }
  return error;
}

}  // namespace

bool is_script_name(std::string_view name) {
  if (name.empty() || name.back() == '/' || printable(name) != name) return false;
  // These would split or join the entries of a CMake list, and so of CTest's.
  if (name.find(';') != std::string_view::npos ||
      std::count(name.begin(), name.end(), '[') != std::count(name.begin(), name.end(), ']')) {
    return false;
  }
  while (!name.empty()) {
    const std::string_view part = take_until(name, '/');
    if (part.empty() || part.front() == '.' || part.find('\\') != std::string_view::npos) {
      return false;
    }
  }
  return true;
}

Expected<SuiteLock> SuiteLock::read(Files& files, const std::string& folder) {
  Expected<LineReader> lines = LineReader::open(files, concat({folder, "/", file_name}));
  SuiteLock lock;
  if (!lines) return lines.error().status == Status::missing ? Expected(lock) : lines.error();
  if (std::optional<Error> error = lines->read_signature(signature)) return with_next_step(*error);

  while (const std::optional<std::string_view> line = lines->next()) {
    // People resolve its merge conflicts in an editor.
    const std::string_view trimmed = line->substr(0, line->find_last_not_of(" \t") + 1);
    if (trimmed.empty()) continue;
    std::optional<LockEntry> entry = parse_entry(trimmed);
    if (!entry) {
      return with_next_step(lines->unexpected(line, "`<script> version=N frames=N digest=D`"));
    }
    if (lock.find(entry->script) != nullptr) {
      return with_next_step(lines->error_here(ticked(entry->script) + " is listed twice."));
    }
    lock.set(std::move(*entry));
  }
  if (const std::optional<Error>& error = lines->read_error()) return with_next_step(*error);
  return lock;
}

std::vector<LockEntry>::const_iterator SuiteLock::position_of(std::string_view script) const {
  return std::lower_bound(
      entries_.begin(), entries_.end(), script,
      [](const LockEntry& entry, std::string_view name) { return entry.script < name; });
}

const LockEntry* SuiteLock::find(std::string_view script) const {
  const auto position = position_of(script);
  return position != entries_.end() && position->script == script ? &*position : nullptr;
}

void SuiteLock::set(LockEntry entry) {
  erase(entry.script);
  const auto position = position_of(entry.script);
  entries_.insert(position, std::move(entry));
}

void SuiteLock::erase(std::string_view script) {
  if (find(script) != nullptr) entries_.erase(position_of(script));
}

std::string SuiteLock::text() const {
  std::string text = concat({signature, " 1\n"});
  for (const LockEntry& entry : entries_) {
    text += concat({entry.script, " version=", decimal(entry.version),
                    " frames=", decimal(entry.frames), " digest=", hex64(entry.digest), "\n"});
  }
  return text;
}

}  // namespace samestep
