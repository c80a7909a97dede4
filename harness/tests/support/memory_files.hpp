#pragma once

#include <cstddef>
#include <map>
#include <samestep/io.hpp>
#include <string>

namespace samestep::testing {

/// The I/O of a target that has no files.
class MemoryFiles final : public Files {
 public:
  std::map<std::string, std::string> contents;
  std::string told;
  /// Small, so that every reader meets lines that straddle its blocks.
  std::size_t read_size = 7;

  Expected<std::unique_ptr<Source>> open(const std::string& path) override;
  Expected<std::unique_ptr<Sink>> create(const std::string& path) override;
  void tell(std::string_view text) override { told += text; }
};

}  // namespace samestep::testing
