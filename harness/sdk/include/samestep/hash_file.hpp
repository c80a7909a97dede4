// Goldens and traces: a header, a hash for each frame, and a digest.
#pragma once

#include <cstdint>
#include <optional>
#include <samestep/error.hpp>
#include <samestep/hasher.hpp>
#include <samestep/io.hpp>
#include <samestep/line_reader.hpp>
#include <samestep/run.hpp>
#include <string>
#include <string_view>

namespace samestep {

/// A golden always has every frame. A trace is what one run did, and may hold a `stop`.
enum class HashFileKind : std::uint8_t { golden, trace };

constexpr std::string_view signature_of(HashFileKind kind) {
  return kind == HashFileKind::golden ? "samestep-golden" : "samestep-trace";
}

class HashFileReader {
 public:
  struct Stop {
    std::uint32_t frame = 0;
    Error error;
  };

  static Expected<HashFileReader> open(Files& files, const std::string& path, HashFileKind kind);

  [[nodiscard]] const RunHeader& header() const { return header_; }

  /// The next frame's hash; empty once there is none. Believe the hashes only after `finish`.
  std::optional<std::uint64_t> next();

  /// Reads whatever is left, and returns the file's digest if the file is whole.
  Expected<std::uint64_t> finish();

  /// Tells the listener what the file holds, and then finishes.
  Expected<std::uint64_t> replay(RunListener& listener);

  /// How many hashes have been read.
  [[nodiscard]] std::uint32_t frames_read() const { return frames_read_; }
  [[nodiscard]] const std::optional<Stop>& stop() const { return stop_; }

 private:
  HashFileReader(LineReader lines, HashFileKind kind);
  std::optional<Error> read_header();
  Expected<std::uint64_t> read_ending(std::optional<std::string_view> line);

  LineReader lines_;
  HashFileKind kind_;
  RunHeader header_;
  std::uint32_t frames_read_ = 0;
  /// `frames_read_` in decimal, then a space: how the next line must begin.
  std::string prefix_ = "0 ";
  std::optional<Stop> stop_;
  std::optional<Expected<std::uint64_t>> ending_;
};

/// A trace is written line by line, so that a crash leaves its last good frame.
class HashFileWriter final : public RunListener {
 public:
  HashFileWriter(Sink& sink, HashFileKind kind) : sink_(sink), kind_(kind) {}

  bool begin(const RunHeader& header) override;
  bool frame(std::uint32_t number, std::uint64_t hash) override;
  void stop(std::uint32_t frame, const Error& error) override;

  /// Writes the `end` line, and returns its digest.
  Expected<std::uint64_t> finish();

 private:
  bool flush();

  Hasher hasher_;
  Sink& sink_;
  HashFileKind kind_;
  std::string pending_;
  std::optional<Error> write_error_;
};

}  // namespace samestep
