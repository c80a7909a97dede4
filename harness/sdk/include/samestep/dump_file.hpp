// A dump: every field of one frame, with its path, type and canonical bytes.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <samestep/error.hpp>
#include <samestep/hasher.hpp>
#include <samestep/io.hpp>
#include <samestep/line_reader.hpp>
#include <samestep/state.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace samestep {

/// What `checkpoint` was given, on the way to the frame.
struct Checkpoint {
  std::string phase;
  /// 0 if the object had no canonical bytes.
  std::uint64_t hash = 0;
};

[[nodiscard]] std::optional<Error> write_dump(const StateView& state, std::uint32_t frame,
                                              Sink& sink);
[[nodiscard]] std::optional<Error> write_dump(const StateView& state, std::uint32_t frame,
                                              Sink& sink,
                                              const std::vector<Checkpoint>& checkpoints);
[[nodiscard]] std::optional<Error> write_dump(const std::vector<Field>& fields, std::uint32_t frame,
                                              Sink& sink);

/// Whether a field of that type can have those bytes.
bool is_well_formed(std::string_view type, ByteView bytes);

/// The two parts of a field's type. Only a `ref` has a target.
std::string_view without_target(std::string_view type);
std::string_view target_of(std::string_view type);

/// How a line of a dump ends: `PATH`, or `PATH -> TARGET`.
std::string path_and_target(std::string_view path, std::string_view type);
/// The inverse, for a field that has the first part of its type.
[[nodiscard]] bool read_path_and_target(std::string_view text, Field& field);

class DumpReader {
 public:
  static Expected<DumpReader> open(Files& files, const std::string& path);

  [[nodiscard]] std::uint32_t frame() const { return frame_; }

  /// The next field; empty once there is none. Believe the fields only after `finish`.
  std::optional<Field> next();

  /// They come first, so they are all here after one call of `next`.
  [[nodiscard]] const std::vector<Checkpoint>& checkpoints() const { return checkpoints_; }

  /// Reads whatever is left. If the file is whole, returns the hash of the fields' bytes, which is
  /// the frame's hash.
  Expected<std::uint64_t> finish();

 private:
  DumpReader(LineReader lines, std::uint32_t frame);

  LineReader lines_;
  std::uint32_t frame_;
  std::vector<Checkpoint> checkpoints_;
  std::unique_ptr<Hasher> state_hasher_;
  std::optional<Expected<std::uint64_t>> ending_;
};

}  // namespace samestep
