#include <samestep/hash_file.hpp>
#include <samestep/text.hpp>

namespace samestep {
namespace {

constexpr std::size_t block_size = 65536;
// Escaped, a message of this size still fits the longest line that a reader takes.
constexpr std::size_t longest_message = 65536;

}  // namespace

bool HashFileWriter::begin(const RunHeader& header) {
  pending_ = concat({signature_of(kind_), " 1\nsimulation ", header.simulation, "\nversion ",
                     decimal(header.version), "\nrules ", hex64(header.rules), "\nscript ",
                     hex64(header.script), "\nhash ", hash_algorithm, "\nframes ",
                     decimal(header.frames), "\n"});
  return flush();
}

bool HashFileWriter::frame(std::uint32_t number, std::uint64_t hash) {
  pending_.append(decimal(number)).append(" ").append(hex64(hash)).append("\n");
  return (kind_ == HashFileKind::golden && pending_.size() < block_size) || flush();
}

void HashFileWriter::stop(std::uint32_t frame, const Error& error) {
  pending_ += concat({"stop ", decimal(frame), " ", status_name(error.status), " ",
                      quote(error.message.substr(0, longest_message)), "\n"});
  flush();
}

Expected<std::uint64_t> HashFileWriter::finish() {
  flush();
  const std::uint64_t digest = hasher_.digest();
  pending_ = concat({"end ", hex64(digest), "\n"});
  flush();
  if (write_error_) return *write_error_;
  return digest;
}

bool HashFileWriter::flush() {
  hasher_.update(pending_);
  if (!write_error_) write_error_ = sink_.write(pending_);
  pending_.clear();
  return !write_error_;
}

}  // namespace samestep
