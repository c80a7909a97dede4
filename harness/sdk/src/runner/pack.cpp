#include <samestep/hasher.hpp>
#include <samestep/line_reader.hpp>
#include <samestep/pack.hpp>
#include <samestep/simulation.hpp>
#include <samestep/suite_lock.hpp>
#include <samestep/text.hpp>
#include <utility>

namespace samestep {
namespace {

const EmbeddedPack* embedded_pack = nullptr;

std::string_view tree_word(std::optional<bool> dirty) {
  if (!dirty) return "unknown";
  return *dirty ? "dirty" : "clean";
}

std::string pack_body(const Pack& pack) {
  std::string text = concat({"samestep-pack 1\nplatform ", quote_if_needed(pack.platform),
                             "\nrevision ", pack.revision.value_or("none"), "\ntree ",
                             tree_word(pack.dirty), "\nnonce ", hex64(pack.nonce), "\n"});
  for (const PackJob& job : pack.jobs) {
    text += concat({job.frame ? "dump " : "trace ", job.simulation, " ", hex64(job.script), " ",
                    job.frame ? decimal(*job.frame) : quote_if_needed(job.name), "\n"});
  }
  return text;
}

bool read_job(std::string_view kind, std::string_view rest, Pack& pack) {
  PackJob& job = pack.jobs.emplace_back();
  job.simulation = take_until(rest, ' ');
  job.script = parse_hex64(take_until(rest, ' ')).value_or(0);
  if (kind == "dump") job.frame = parse_count(rest);
  if (kind == "trace") job.name = unquote(rest).value_or("");
  return detail::is_simulation_name(job.simulation) && (job.frame || is_script_name(job.name));
}

bool read_pack_line(std::string_view line, Pack& pack) {
  const std::string_view key = take_until(line, ' ');
  if (key == "platform") {
    pack.platform = unquote(line).value_or("");
    return !pack.platform.empty() && printable(pack.platform) == pack.platform;
  }
  if (key == "revision") {
    if (line == "none") return true;
    pack.revision = line;
    return !line.empty() && line.find_first_not_of("0123456789abcdef") == std::string_view::npos;
  }
  if (key == "tree") {
    if (line != "unknown") pack.dirty = line != "clean";
    return true;
  }
  if (key == "nonce") {
    pack.nonce = parse_hex64(line).value_or(0);
    return true;
  }
  return read_job(key, line, pack);
}

}  // namespace

std::string PackJob::script_file_name() const { return hex64(script) + ".script"; }

Expected<Pack> Pack::read(Files& files, const std::string& path) {
  Expected<LineReader> lines = LineReader::open(files, path);
  if (!lines) return lines.error();
  if (std::optional<Error> error = lines->read_signature("samestep-pack")) return std::move(*error);
  Pack pack;
  std::optional<std::string_view> line = lines->next();
  for (; line && !starts_with(*line, "end "); line = lines->next()) {
    if (!read_pack_line(*line, pack)) return lines->unexpected(line, "a line of a pack");
  }
  if (!line) return lines->unexpected(line, "`end` and a digest");
  // A pack has one spelling, so this also refuses a line that is malformed, missing or repeated.
  const bool is_as_written = lines->digest_before_line() == pack.id() && !pack.platform.empty();
  if (std::optional<Error> error = lines->verify_end(*line)) return std::move(*error);
  if (!is_as_written) return lines->error_here("this is not a pack as samestep writes one.");
  return pack;
}

std::string Pack::text() const { return concat({pack_body(*this), "end ", hex64(id()), "\n"}); }

std::uint64_t Pack::id() const { return hash_text(pack_body(*this)); }

EmbeddedPack::EmbeddedPack(const File* files, std::size_t count) noexcept
    : files_(files), count_(count) {
  embedded_pack = this;
}

const EmbeddedPack* EmbeddedPack::registered() { return embedded_pack; }

std::optional<std::string_view> EmbeddedPack::find(std::string_view name) const {
  for (std::size_t i = 0; i < count_; ++i) {
    if (name == files_[i].name) return std::string_view(files_[i].bytes, files_[i].size);
  }
  return std::nullopt;
}

}  // namespace samestep
