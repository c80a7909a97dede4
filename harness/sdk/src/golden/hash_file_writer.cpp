#include <samestep/hash_file.hpp>
#include <samestep/text.hpp>
#include <utility>

#include "../util/hex64.hpp"

namespace samestep {
namespace {

constexpr std::size_t written_block_size = 65536;
constexpr std::size_t longest_frame_line = detail::FrameLabel::width + detail::hex64_size + 1;
// Escaped, a message of this size still fits the longest line that a reader takes.
constexpr std::size_t longest_message = 65536;

}  // namespace

bool HashFileWriter::begin(const RunHeader& header) {
  return write(concat({signature_of(kind_), " 1\nsimulation ", header.simulation, "\nversion ",
                       decimal(header.version), "\nrules ", hex64(header.rules), "\nscript ",
                       hex64(header.script), "\nhash ", hash_algorithm, "\nframes ",
                       decimal(header.frames), "\n"}));
}

bool HashFileWriter::frame(std::uint32_t number, std::uint64_t hash) {
  if (block_.empty()) block_.resize(written_block_size + longest_frame_line);
  if (number != label_.number()) label_ = detail::FrameLabel(number);
  char* const line = block_.data() + used_;
  const std::size_t size = label_.size() + detail::hex64_size;
  label_.write(line);
  detail::write_hex64(hash, line + size - detail::hex64_size);
  line[size] = '\n';
  used_ += size + 1;
  label_.increment();
  return (number < flush_from_ && used_ < written_block_size) || flush();
}

void HashFileWriter::stop(std::uint32_t frame, const Error& error) {
  flush();
  write(concat({"stop ", decimal(frame), " ", status_name(error.status), " ",
                quote(error.message.substr(0, longest_message)), "\n"}));
}

Expected<std::uint64_t> HashFileWriter::finish() {
  flush();
  const std::uint64_t digest = hasher_.digest();
  write(concat({"end ", hex64(digest), "\n"}));
  if (write_error_) return *write_error_;
  return digest;
}

bool HashFileWriter::flush() { return write({block_.data(), std::exchange(used_, 0)}); }

bool HashFileWriter::write(std::string_view text) {
  hasher_.update(text);
  if (!write_error_) write_error_ = sink_.write(text);
  return !write_error_;
}

}  // namespace samestep
