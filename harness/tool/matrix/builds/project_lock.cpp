#include "matrix/builds/project_lock.hpp"

#include <fmt/format.h>

#include <samestep/text.hpp>
#include <thread>

#include "os/disk_space.hpp"
#include "os/interrupt.hpp"
#include "os/process.hpp"
#include "util/failure.hpp"

namespace samestep::tool {
namespace {

/// The tool deletes things in its work folder, so it never adopts one that is already used for
/// something else.
fs::path claim_work_folder(const fs::path& folder) {
  fs::path lock_file = folder / ".samestep-lock";
  fs::create_directories(folder);
  if (!fs::is_empty(folder) && !fs::exists(lock_file)) {
    throw Failure(ExitCode::malformed,
                  fmt::format("{} holds files that samestep did not make. Give --build-dir a new "
                              "or empty folder.",
                              shown(folder)));
  }
  return lock_file;
}

void wait_for(const FileLock& lock, FileLock::Mode mode, Progress& progress) {
  if (lock.try_lock(mode)) return;
  progress.note("waiting for another samestep command in this project to finish");
  while (!lock.try_lock(mode)) {
    throw_if_interrupted();
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
}

/// Its compilers would go on writing into the folder. In a copy of the folder they are not ours.
void clear_up_after_killed_holder(const fs::path& holder_file) {
  const std::string holder = read_text(holder_file).value_or("");
  std::string_view rest = holder;
  const std::string marker(take_until(rest, '\n'));
  if (!marker.empty() && rest == utf8(holder_file)) end_children_of(marker);
}

/// On a full disk every child's answer comes back empty, and would be taken for something else.
void make_room(const fs::path& work_folder) {
  if (!is_disk_full(work_folder)) return;
  // It may be the traces of the last command that fill it.
  fs::remove_all(work_folder / ".candidates");
  for (const fs::directory_entry& preset : fs::directory_iterator(work_folder)) {
    if (preset.is_directory()) fs::remove_all(preset.path() / "runs");
  }
  if (is_disk_full(work_folder)) fail_for_full_disk(work_folder);
}

}  // namespace

ProjectLock::ProjectLock(const fs::path& source_folder, const fs::path& work_folder,
                         GoldenAccess access, Progress& progress)
    : work_lock_(claim_work_folder(work_folder)),
      source_lock_(source_folder),
      holder_file_(work_folder / ".holder") {
  // Always in this order, so that no two commands wait for each other.
  wait_for(work_lock_, FileLock::Mode::exclusive, progress);
  wait_for(source_lock_,
           access == GoldenAccess::write ? FileLock::Mode::exclusive : FileLock::Mode::shared,
           progress);
  clear_up_after_killed_holder(holder_file_);
  make_room(work_folder);
  write_text(holder_file_, concat({command_marker(), "\n", utf8(holder_file_)}));
}

ProjectLock::~ProjectLock() {
  std::error_code ignored;
  fs::remove(holder_file_, ignored);
}

}  // namespace samestep::tool
