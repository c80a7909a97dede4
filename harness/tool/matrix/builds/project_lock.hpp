#pragma once

#include <cstdint>

#include "os/platform.hpp"
#include "os/progress.hpp"

namespace samestep::tool {

enum class GoldenAccess : std::uint8_t { read, write };

/// Keeps commands out of each other's way. One at a time has a work folder, and one that writes
/// goldens has the whole project, whichever work folders the others use.
class ProjectLock {
 public:
  /// Waits for its turn.
  ProjectLock(const fs::path& source_folder, const fs::path& work_folder, GoldenAccess access,
              Progress& progress);
  ProjectLock(const ProjectLock&) = delete;
  ProjectLock& operator=(const ProjectLock&) = delete;
  ~ProjectLock();

 private:
  FileLock work_lock_;
  FileLock source_lock_;
  /// Names the command that has the folder. Only one that is killed leaves it behind.
  fs::path holder_file_;
};

}  // namespace samestep::tool
