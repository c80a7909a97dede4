// All the I/O that the runner does. A target with no files supplies its own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <samestep/error.hpp>
#include <string>
#include <string_view>

namespace samestep {

class Source {
 public:
  virtual ~Source() = default;

  /// Returns how many bytes it read: 0 only at the end.
  virtual Expected<std::size_t> read(char* buffer, std::size_t capacity) = 0;
  /// The size of the whole, if it can be known without reading it.
  virtual std::optional<std::uint64_t> size() { return std::nullopt; }
};

class Sink {
 public:
  virtual ~Sink() = default;

  /// Once this returns, the text must survive a crash of the process.
  [[nodiscard]] virtual std::optional<Error> write(std::string_view text) = 0;
};

class Files {
 public:
  virtual ~Files() = default;

  /// The error's status is `missing` if there is no such file.
  virtual Expected<std::unique_ptr<Source>> open(const std::string& path) = 0;
  virtual Expected<std::unique_ptr<Sink>> create(const std::string& path) = 0;
  /// Text for a person. No program reads it, since a simulation may print in the same place.
  virtual void tell(std::string_view text) = 0;
};

/// The C library's files, with UTF-8 paths. It tells on stderr.
Files& standard_files();

/// Refuses a file of more than `most_bytes`.
Expected<std::string> read_whole_file(Files& files, const std::string& path,
                                      std::size_t most_bytes);

/// XXH3-64 of the file's bytes.
Expected<std::uint64_t> file_digest(Files& files, const std::string& path);

}  // namespace samestep
