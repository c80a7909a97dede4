// What a build folder was made from, as it is kept between commands.
#pragma once

#include "matrix/inputs/configure_reads.hpp"
#include "matrix/inputs/file_states.hpp"

namespace samestep::tool {

struct BuildRecord {
  /// A digest of the preset and the toolchain. Under other settings nothing is reused.
  std::string settings;
  /// A digest of the variables in `reads`. Empty while the folder is not configured.
  std::string environment;
  ConfigureReads reads;
  FileStates files;
  /// When it was saved, by the file system's clock.
  std::uint64_t saved_at = 0;
  /// When the last step ran whose inputs are among the `files`; 0 if a build is due.
  std::uint64_t last_command_at = 0;

  /// A record that is missing or damaged reads as an empty one.
  static BuildRecord read(const fs::path& file);
  void save(const fs::path& file);
};

}  // namespace samestep::tool
