#include "../imports.hpp"

#ifdef SAMESTEP_HOOKS_IMPORTS

#include "stand_in_files.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <samestep/text.hpp>

#include <utility>
#include "hooks.hpp"
#include "other_contents.hpp"
#include "private_memory.hpp"

namespace samestep::detail {
namespace {

const char* runner_scratch = "";
const char* runner_work = "";
std::string_view first_working_folder;
std::atomic<bool> is_protecting_files{false};
std::atomic<int> is_making_stand_in{0};

bool is_in_folder(std::string_view path, std::string_view folder) {
  return !folder.empty() && starts_with(path, folder) && path.substr(folder.size(), 1) == "/";
}

/// The log has a record for any name, read or not. That of a folder's identity holds the mark.
bool& listed_mark_of(int folder, const char* path) {
  const InsideHook inside;
  struct stat found{};
  fstatat(folder, path, &found, 0);  // NOLINT(clang-analyzer-unix.*): it takes AT_FDCWD for -1.
  std::array<char, 40> identity{};
  static_cast<void>(
      std::snprintf(identity.data(), identity.size(), "%lx:%lx", found.st_dev, found.st_ino));
  return record_of(ReadKind::unvariable, identity.data()).is_own;
}

bool& listed_mark_of_parent(std::string_view path) {
  PathBuffer parent{'.'};
  path.copy(parent.data(), std::min(path.rfind('/') + 1, parent.size() - 1));
  return listed_mark_of(AT_FDCWD, parent.data());
}

/// Whether a listing of the folder would not show what the simulation has done to it.
bool& pretended_mark_of(std::string_view folder) {
  while (folder.size() > 1 && folder.back() == '/') folder.remove_suffix(1);
  return record_of(ReadKind::file_order, folder).is_own;
}

/// Returns the descriptor.
int create_stand_in(const char* path) {
  mkdir(runner_scratch, 0777);
  return open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
}

void copy_to_stand_in(const ReadRecord& record, const char* path, bool alters) {
  constexpr std::size_t block_size = std::size_t{1} << 20U;
  const int from = open(record.name, O_RDONLY | O_CLOEXEC);
  const int to = create_stand_in(path);
  auto* block = static_cast<char*>(map_memory(3 * block_size));
  for (ssize_t size = 0; from >= 0 && (size = ::read(from, block, block_size)) > 0;) {
    const std::string_view usual(block, static_cast<std::size_t>(size));
    const std::string_view text =
        alters ? other_contents(usual, record.other_value, block + block_size, 2 * block_size)
               : usual;
    if (::write(to, text.data(), text.size()) < 0) break;
  }
  // Its date differs too, and is in another order than its neighbours'.
  const timespec date{static_cast<time_t>(900'000'000 + record.hash % 100'000'000), 0};
  const std::array<timespec, 2> dates{date, date};
  if (alters && to >= 0) futimens(to, dates.data());
  munmap(block, 3 * block_size);
  close(to);
  if (from >= 0) close(from);
}

}  // namespace

void set_runner_folders(const char* scratch, const char* work) {
  PathBuffer path{};
  if (getcwd(path.data(), path.size()) != nullptr)
    first_working_folder = copy_for_good(path.data());
  // The simulation may change the working folder, and a stand-in's path may go to `openat`.
  const bool is_absolute = *scratch == '/';
  static_cast<void>(std::snprintf(
      path.data(), path.size(), "%s%s%s",
      is_absolute ? "" : first_working_folder.data(),  // NOLINT(*-stringview-data-usage)
      is_absolute ? "" : "/", scratch));
  runner_scratch = copy_for_good(path.data());
  runner_work = work;
}

const char* scratch_folder() { return runner_scratch; }

void protect_files() { is_protecting_files = true; }

bool are_files_protected() { return is_protecting_files && !InsideHook::is_active(); }

void stop_protected_run() { _exit(4); }

void pretend_to_make_folder(const char* path) {
  PathBuffer buffer;
  pretended_mark_of(name_of_path(AT_FDCWD, path, buffer)) = true;
}

void own_temporary(const char* path) {
  PathBuffer buffer;
  ReadRecord& record = record_of(ReadKind::file, name_of_path(AT_FDCWD, path, buffer));
  record.is_own = record.is_temporary = true;
}

std::string_view name_of_path(int folder, std::string_view path, PathBuffer& buffer) {
  const InsideHook inside;
  std::size_t size = 0;
  if (folder != AT_FDCWD && !starts_with(path, "/")) {
    std::array<char, 32> link{};
    static_cast<void>(std::snprintf(link.data(), link.size(), "/proc/self/fd/%d", folder));
    size = static_cast<std::size_t>(
        std::max<ssize_t>(0, readlink(link.data(), buffer.data(), buffer.size() - 2)));
    if (!path.empty()) buffer[size++] = '/';
  }
  size += path.copy(buffer.data() + size, buffer.size() - size - 1);
  buffer[size] = '\0';
  std::string_view name(buffer.data(), size);
  if (name == first_working_folder) return ".";
  if (is_in_folder(name, first_working_folder)) name.remove_prefix(first_working_folder.size() + 1);
  while (starts_with(name, "./") && name.size() > 2 && name[2] != '/') name.remove_prefix(2);
  return name;
}

void remember_listed_folder(int folder, const char* path) { listed_mark_of(folder, path) = true; }

void remember_folder_of(const char* listed_file) { listed_mark_of_parent(listed_file) = true; }

PathInUse::PathInUse(int folder, const char* path, FileUse use, const char* function)
    : path_(path) {
  if (path == nullptr || *path == '\0' || !(is_watched() || are_files_protected())) return;
  if (is_in_folder(path, runner_work) || is_in_folder(path, runner_scratch)) return;
  const std::string_view name = name_of_path(folder, path, buffer_);
  if (take_special_file(name, function)) return;
  if (use == FileUse::list && are_files_protected() && pretended_mark_of(name))
    stop_protected_run();
  is_expendable_ = record_of(ReadKind::file, name).is_temporary;
  if (is_expendable_) return;

  struct stat file{};
  bool is_present = false;
  {
    const InsideHook inside;
    is_present = fstatat(folder, path_, &file, 0) == 0;
  }
  const bool is_folder = is_present ? S_ISDIR(file.st_mode) : use == FileUse::list;
  if (is_present && !S_ISREG(file.st_mode) && (!is_folder || use != FileUse::look_at)) return;
  ReadRecord& record = record_of(ReadKind::file, name);
  record.is_folder = is_folder;
  if (use >= FileUse::replace) write(record, use, is_present);
  if (record.has_written_stand_in) use_stand_in(record, "written");
  if (!record.is_own && use != FileUse::append) read(record, use, is_present, function);
}

bool PathInUse::take_special_file(std::string_view name, const char* function) {
  is_entropy_ = name == "/dev/urandom" || name == "/dev/random";
  if (is_entropy_)
    is_varied_ =
        note_read(ReadKind::entropy, name == "/dev/random" ? "/dev/random" : "/dev/urandom");
  if (is_entropy_ || starts_with(name, "/proc/self/fd/")) return true;

  std::string_view rest = starts_with(name, "/proc/") ? name.substr(6) : "";
  const auto process = static_cast<pid_t>(parse_count(take_until(rest, '/')).value_or(0));
  if (real_process_id(process) != process) {
    std::memmove(buffer_.data() + 11, rest.data(), rest.size());
    buffer_[11 + rest.size()] = '\0';
    std::memcpy(buffer_.data(), "/proc/self/", 11);
    path_ = buffer_.data();
    return true;
  }

  if (!tells_core_count(name)) return false;
  if (!note_read(ReadKind::core_count, function)) return true;
  const InsideHook inside;
  const ReadRecord& record = record_of(ReadKind::file, name);
  use_stand_in(record, "cores");
  const int file = create_stand_in(path_);
  write_core_count(record.name, current_variant(), file);
  close(file);
  return true;
}

void PathInUse::write(ReadRecord& record, FileUse use, bool is_present) {
  if (use == FileUse::replace || (use == FileUse::append && !is_present)) record.is_own = true;
  if (!are_files_protected() || record.has_written_stand_in) return;
  const InsideHook inside;
  const SpinLock lock(is_making_stand_in);
  record.has_written_stand_in = true;
  const std::size_t slash = std::string_view(record.name).rfind('/');
  pretended_mark_of(slash == std::string_view::npos ? "." : std::string_view(record.name, slash)) =
      true;
  use_stand_in(record, "written");
  mkdir(runner_scratch, 0777);
  unlink(path_);
  if (is_present && use != FileUse::replace) copy_to_stand_in(record, path_, false);
}

void PathInUse::read(ReadRecord& record, FileUse use, bool is_present, const char* function) {
  if (record.function == nullptr) record.is_absent = !is_present;
  record.is_opened = record.is_opened || use != FileUse::look_at;
  if (!note_read(record, function) || use == FileUse::list) return;
  const bool has_other_presence =
      current_variant() == static_cast<std::uint32_t>(FileVariant::other_presence);
  const bool is_removed = is_present && has_other_presence;
  if (is_present && record.is_folder && !is_removed) return;
  if (is_removed && use == FileUse::look_at && listed_mark_of_parent(record.name)) return;
  const InsideHook inside;
  const SpinLock lock(is_making_stand_in);
  use_stand_in(record, "varied");
  if (std::exchange(record.has_varied_stand_in, true)) return;
  mkdir(runner_scratch, 0777);
  static_cast<void>(std::remove(path_));
  if (!is_present && !has_other_presence && use == FileUse::look_at) {
    mkdir(path_, 0777);
  } else if (!is_removed) {
    copy_to_stand_in(record, path_, true);
  }
}

void PathInUse::use_stand_in(const ReadRecord& record, const char* extension) {
  const InsideHook inside;
  static_cast<void>(std::snprintf(buffer_.data(), buffer_.size(), "%s/%016lx.%s", runner_scratch,
                                  record.hash, extension));
  path_ = buffer_.data();
  is_expendable_ = true;
}

int PathInUse::opened(int descriptor) const {
  if (is_entropy_ && descriptor >= 0) replace_entropy_device(descriptor, is_varied_);
  return descriptor;
}

}  // namespace samestep::detail

#endif
