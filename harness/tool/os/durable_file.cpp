#include "os/durable_file.hpp"

#include <utility>

#include "os/open_file.hpp"

namespace samestep::tool {
namespace {

constexpr std::string_view staged_extension = ".samestep-new";

}  // namespace

// Through a symbolic link, it is the file behind it that gets replaced.
DurableFile::DurableFile(const fs::path& target)
    : target_(fs::weakly_canonical(fs::absolute(target))),
      staged_(target_.parent_path() / path_of(fmt::format(".{}.{}{}", utf8(target_.filename()),
                                                          uv_os_getpid(), staged_extension))) {
  fs::create_directories(target_.parent_path());
}

DurableFile::DurableFile(DurableFile&& other) noexcept
    : target_(std::move(other.target_)), staged_(std::exchange(other.staged_, {})) {}

DurableFile::~DurableFile() {
  std::error_code ignored;
  if (!staged_.empty()) fs::remove(staged_, ignored);
}

DurableFile DurableFile::from_text(const fs::path& target, std::string_view text) {
  DurableFile file(target);
  write_text(file.staged_, text);
  file.flush_to_disk();
  return file;
}

DurableFile DurableFile::from_copy(const fs::path& target, const fs::path& source) {
  DurableFile file(target);
  file_call("write", target, uv_fs_copyfile, utf8(source).c_str(), utf8(file.staged_).c_str(), 0);
  file.flush_to_disk();
  return file;
}

bool DurableFile::is_leftover(const fs::path& path) {
  return path.extension() == staged_extension && utf8(path.filename()).starts_with('.');
}

void DurableFile::remove_leftovers_of(const fs::path& target) {
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(target.parent_path(), absent)) {
    const bool is_of_it = utf8(entry.path().filename()).starts_with('.' + utf8(target.filename()));
    if (is_of_it && is_leftover(entry.path())) fs::remove(entry.path());
  }
}

void DurableFile::flush_folder(const fs::path& folder) {
  try {
    file_call("flush", folder, uv_fs_fsync, OpenFile(folder, UV_FS_O_RDONLY).descriptor());
  } catch (const Failure&) {
    // Windows and some file systems cannot, and keep their own order.
    return;
  }
}

void DurableFile::flush_to_disk() const {
  const OpenFile file(staged_, UV_FS_O_WRONLY);
  file_call("write", target_, uv_fs_fsync, file.descriptor());
}

void DurableFile::commit() {
  file_call("replace", target_, uv_fs_rename, utf8(staged_).c_str(), utf8(target_).c_str());
  staged_.clear();
}

}  // namespace samestep::tool
