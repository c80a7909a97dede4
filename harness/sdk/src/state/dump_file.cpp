#include <algorithm>
#include <samestep/dump_file.hpp>
#include <samestep/text.hpp>
#include <utility>

namespace samestep {
namespace {

constexpr std::string_view dump_signature = "samestep-dump";
constexpr std::size_t dump_block_size = 65536;
// A string is one field, on one line.
constexpr std::size_t longest_dump_line = std::size_t{1} << 30U;

class DumpWriter final : public detail::FieldWriter {
 public:
  DumpWriter(Sink& sink, std::uint32_t frame)
      : FieldWriter(Detail::target_paths),
        sink_(sink),
        pending_(concat({dump_signature, " 1\nframe ", decimal(frame), "\n"})) {}

  std::optional<Error> finish() {
    flush();
    pending_ = concat({"end ", hex64(hasher_.digest()), "\n"});
    flush();
    return error_;
  }

  void add(const Checkpoint& checkpoint) {
    pending_ +=
        concat({"phase ", hex64(checkpoint.hash), " ", quote_if_needed(checkpoint.phase), "\n"});
  }

  void consume(std::string_view path, std::string_view type, ByteView bytes) override {
    pending_.append(without_target(type)).append(" ");
    append_hex(pending_, bytes);
    pending_.append(" ").append(path_and_target(path, type)).append("\n");
    if (pending_.size() >= dump_block_size) flush();
  }

 private:
  void flush() {
    hasher_.update(pending_);
    if (!error_) error_ = sink_.write(pending_);
    pending_.clear();
  }

  Hasher hasher_;
  Sink& sink_;
  std::string pending_;
  std::optional<Error> error_;
};

std::optional<Checkpoint> parse_checkpoint(std::string_view line) {
  if (take_until(line, ' ') != "phase") return std::nullopt;
  const std::optional<std::uint64_t> hash = parse_hex64(take_until(line, ' '));
  std::optional<std::string> phase = unquote(line);
  return hash && phase ? std::optional(Checkpoint{std::move(*phase), *hash}) : std::nullopt;
}

std::optional<Field> parse_field(std::string_view line) {
  const std::string_view type = take_until(line, ' ');
  std::optional<Bytes> bytes = parse_hex_bytes(take_until(line, ' '));
  if (!bytes) return std::nullopt;
  Field field{{}, std::string(type), std::move(*bytes)};
  if (!read_path_and_target(line, field) || !is_well_formed(field.type, field.bytes))
    return std::nullopt;
  return field;
}

constexpr std::string_view reference_type = "ref ";
constexpr std::string_view arrow = " -> ";

/// Of a word that is bare or quoted.
std::size_t length_of_word(std::string_view text) {
  if (!starts_with(text, "\"")) return std::min(text.find(' '), text.size());
  std::size_t end = 1;
  while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2U : 1U;
  return std::min(end + 1, text.size());
}

}  // namespace

std::string_view without_target(std::string_view type) { return take_until(type, ' '); }

std::string_view target_of(std::string_view type) {
  return starts_with(type, reference_type) ? type.substr(reference_type.size())
                                           : std::string_view();
}

std::string path_and_target(std::string_view path, std::string_view type) {
  const std::string_view target = target_of(type);
  if (target.empty()) return quote_if_needed(path);
  return concat({quote_if_needed(path), arrow, quote_if_needed(target)});
}

bool read_path_and_target(std::string_view text, Field& field) {
  if (field.type == without_target(reference_type)) {
    const std::size_t length = length_of_word(text);
    if (!starts_with(text.substr(length), arrow)) return false;
    const std::optional<std::string> target = unquote(text.substr(length + arrow.size()));
    if (!target) return false;
    field.type = concat({reference_type, *target});
    text = text.substr(0, length);
  }
  std::optional<std::string> path = unquote(text);
  if (!path || text.empty()) return false;
  field.path = std::move(*path);
  return true;
}

bool is_well_formed(std::string_view type, ByteView bytes) {
  if (type == "string") {
    std::uint32_t count = 0;
    if (bytes.size() < sizeof(count)) return false;
    detail::copy_little_endian<sizeof(count)>(&count, bytes.data());
    return count == bytes.size() - sizeof(count);
  }
  if (type == "bool" || type == "char" || type == "i8" || type == "u8") return bytes.size() == 1;
  if (type == "i16" || type == "u16") return bytes.size() == 2;
  if (type == "i32" || type == "u32" || type == "f32" || !target_of(type).empty())
    return bytes.size() == 4;
  return (type == "i64" || type == "u64" || type == "f64") && bytes.size() == 8;
}

std::optional<Error> write_dump(const StateView& state, std::uint32_t frame, Sink& sink) {
  return write_dump(state, frame, sink, {});
}

std::optional<Error> write_dump(const StateView& state, std::uint32_t frame, Sink& sink,
                                const std::vector<Checkpoint>& checkpoints) {
  DumpWriter writer(sink, frame);
  for (const Checkpoint& checkpoint : checkpoints) writer.add(checkpoint);
  state.write_fields(writer);
  return writer.finish();
}

std::optional<Error> write_dump(const std::vector<Field>& fields, std::uint32_t frame, Sink& sink) {
  DumpWriter writer(sink, frame);
  for (const Field& field : fields) writer.consume(field.path, field.type, field.bytes);
  return writer.finish();
}

DumpReader::DumpReader(LineReader lines, std::uint32_t frame)
    : lines_(std::move(lines)), frame_(frame), state_hasher_(std::make_unique<Hasher>()) {}

Expected<DumpReader> DumpReader::open(Files& files, const std::string& path) {
  Expected<LineReader> lines = LineReader::open(files, path, longest_dump_line);
  if (!lines) return lines.error();
  if (std::optional<Error> error = lines->read_signature(dump_signature)) return std::move(*error);
  const std::optional<std::string_view> line = lines->next();
  std::string_view rest = line.value_or("");
  const std::optional<std::uint32_t> frame =
      take_until(rest, ' ') == "frame" ? parse_count(rest) : std::nullopt;
  if (!frame) return lines->unexpected(line, "`frame <number>`");
  return DumpReader(std::move(*lines), *frame);
}

std::optional<Field> DumpReader::next() {
  if (ending_) return std::nullopt;
  std::optional<std::string_view> line = lines_.next();
  while (std::optional<Checkpoint> checkpoint = line ? parse_checkpoint(*line) : std::nullopt) {
    checkpoints_.push_back(std::move(*checkpoint));
    line = lines_.next();
  }
  if (line && starts_with(*line, "end ")) {
    std::optional<Error> error = lines_.verify_end(*line);
    ending_ = error ? Expected<std::uint64_t>(std::move(*error)) : state_hasher_->digest();
    return std::nullopt;
  }
  std::optional<Field> field = line ? parse_field(*line) : std::nullopt;
  if (field) {
    state_hasher_->update(field->bytes.data(), field->bytes.size());
  } else {
    ending_ = lines_.unexpected(line, "`<type> <bytes> <path>`");
  }
  return field;
}

Expected<std::uint64_t> DumpReader::finish() {
  while (!ending_) next();
  return *ending_;
}

}  // namespace samestep
