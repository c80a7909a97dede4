// A pack: scripts for a device that the tool cannot reach, without their expected hashes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <samestep/error.hpp>
#include <samestep/io.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace samestep {

struct PackJob {
  std::string simulation;
  /// The script's digest.
  std::uint64_t script = 0;
  /// For a trace: the script's name.
  std::string name;
  /// For a dump.
  std::optional<std::uint32_t> frame;

  [[nodiscard]] std::string script_file_name() const;
};

struct Pack {
  static constexpr std::string_view file_name = "pack.txt";
  static constexpr std::string_view result_signature = "samestep-result";

  static Expected<Pack> read(Files& files, const std::string& path);

  std::string platform;
  std::optional<std::string> revision;
  std::optional<bool> dirty;
  /// Tells two packs of the same scripts apart.
  std::uint64_t nonce = 0;
  std::vector<PackJob> jobs;

  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::uint64_t id() const;
};

/// A pack's files, compiled into the runner by the source that `samestep certify --pack` writes.
class EmbeddedPack {
 public:
  struct File {
    const char* name;
    const char* bytes;
    std::size_t size;
  };

  EmbeddedPack(const File* files, std::size_t count) noexcept;

  /// Null if the runner has none.
  static const EmbeddedPack* registered();

  [[nodiscard]] std::optional<std::string_view> find(std::string_view name) const;

 private:
  const File* files_;
  std::size_t count_;
};

}  // namespace samestep
