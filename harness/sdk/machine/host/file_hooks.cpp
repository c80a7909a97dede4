// The functions that take a path.
#include "../imports.hpp"

#ifdef SAMESTEP_HOOKS_IMPORTS

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>

#include "hooks.hpp"
#include "stand_in_files.hpp"

namespace samestep::detail {
namespace {

FileUse use_by_flags(int flags) {
  if ((flags & O_DIRECTORY) != 0) return FileUse::list;
  if ((flags & O_ACCMODE) == O_RDONLY) return FileUse::read;
  if ((flags & (O_TRUNC | O_EXCL)) != 0) return FileUse::replace;
  return (flags & O_ACCMODE) == O_WRONLY ? FileUse::append : FileUse::update;
}

FileUse use_by_mode(const char* mode) {
  if (*mode == 'w') return FileUse::replace;
  if (std::strchr(mode, '+') != nullptr) return FileUse::update;
  return *mode == 'a' ? FileUse::append : FileUse::read;
}

// Each fortified form has a hook of its own, since it refuses to create a file.
template <int Which>
int on_openat(int folder, const char* path, int flags, mode_t mode) {
  const PathInUse use(folder, path, use_by_flags(flags), "openat");
  return use.opened(real<on_openat<Which>>(folder, use.path(), flags, mode));
}

template <int Which>
int on_open(const char* path, int flags, mode_t mode) {
  const PathInUse use(AT_FDCWD, path, use_by_flags(flags), "open");
  return use.opened(real<on_open<Which>>(use.path(), flags, mode));
}

int on_creat(const char* path, mode_t mode) {
  return real<on_creat>(PathInUse(AT_FDCWD, path, FileUse::replace, "creat").path(), mode);
}

/// The third parameter is for `freopen`.
template <int Which>
std::FILE* on_fopen(const char* path, const char* mode, std::FILE* reused) {
  const PathInUse use(AT_FDCWD, path, use_by_mode(mode), "fopen");
  std::FILE* file = real<on_fopen<Which>>(use.path(), mode, reused);
  if (file != nullptr) static_cast<void>(use.opened(fileno(file)));
  return file;
}

template <int Which>
int on_looking(const char* path, void* result) {
  return real<on_looking<Which>>(
      PathInUse(AT_FDCWD, path, FileUse::look_at, Which < 2 ? "stat" : "access").path(), result);
}

template <int Which>
int on_looking_at(int folder, const char* path, void* a, void* b, void* c) {
  return real<on_looking_at<Which>>(
      folder, PathInUse(folder, path, FileUse::look_at, "stat").path(), a, b, c);
}

/// How programs call `stat` that were built for a glibc before 2.33.
template <int Which>
int on_old_stat(int version, const char* path, void* result) {
  return real<on_old_stat<Which>>(
      version, PathInUse(AT_FDCWD, path, FileUse::look_at, "stat").path(), result);
}

// While files are protected, these change only stand-ins, and always seem to work.

template <int Which>
int on_removing(const char* path) {
  if (!are_files_protected()) return real<on_removing<Which>>(path);
  const PathInUse use(AT_FDCWD, path, FileUse::replace, "remove");
  if (use.is_expendable()) real<on_removing<Which>>(use.path());
  return 0;
}

int on_unlinkat(int folder, const char* path, int flags) {
  if (!are_files_protected()) return real<on_unlinkat>(folder, path, flags);
  const PathInUse use(folder, path, FileUse::replace, "remove");
  if (use.is_expendable()) real<on_unlinkat>(folder, use.path(), flags);
  return 0;
}

int on_mkdir(const char* path, mode_t mode) {
  if (!are_files_protected()) return real<on_mkdir>(path, mode);
  pretend_to_make_folder(path);
  return 0;
}

template <int Which>
long on_making_temporary(char* pattern, int a, int b) {
  const long result = real<on_making_temporary<Which>>(pattern, a, b);
  if (is_watched()) own_temporary(pattern);
  return result;
}

/// Another program would write to the real files.
template <int Which>
void* on_starting_program(void* a, void* b, void* c, void* d, void* e, void* f) {
  constexpr std::array<const char*, 5> functions{"system", "popen", "fork", "posix_spawn",
                                                 "posix_spawnp"};
  if (are_files_protected()) stop_protected_run();
  if (is_watched()) note_read(record_of(ReadKind::unvariable, functions[Which]), functions[Which]);
  return real<on_starting_program<Which>>(a, b, c, d, e, f);
}

int on_truncate(const char* path, off_t size) {
  return real<on_truncate>(PathInUse(AT_FDCWD, path, FileUse::append, "truncate").path(), size);
}

int on_renameat(int from_folder, const char* from, int to_folder, const char* to) {
  const PathInUse source(from_folder, from, FileUse::append, "rename");
  const PathInUse target(to_folder, to, FileUse::replace, "rename");
  if (are_files_protected() && !(source.is_expendable() && target.is_expendable())) return 0;
  return real<on_renameat>(from_folder, source.path(), to_folder, target.path());
}

/// The program's own call to `renameat` goes through the hook above.
int on_rename(const char* from, const char* to) { return renameat(AT_FDCWD, from, AT_FDCWD, to); }

}  // namespace

void add_file_hooks() {
  hook<on_open<0>>("open open64");
  hook<on_open<1>>("__open_2 __open64_2");
  hook<on_openat<0>>("openat openat64");
  hook<on_openat<1>>("__openat_2 __openat64_2");
  hook<on_creat>("creat creat64");
  hook<on_fopen<0>>("fopen fopen64");
  hook<on_fopen<1>>("freopen freopen64");
  hook<on_looking<0>>("stat stat64");
  hook<on_looking<1>>("lstat lstat64");
  hook<on_looking<2>>("access");
  hook<on_looking<3>>("eaccess euidaccess");
  hook<on_looking_at<0>>("fstatat fstatat64");
  hook<on_looking_at<1>>("statx");
  hook<on_looking_at<2>>("faccessat");
  hook<on_old_stat<0>>("__xstat __xstat64");
  hook<on_old_stat<1>>("__lxstat __lxstat64");
  hook<on_removing<0>>("unlink");
  hook<on_removing<1>>("remove");
  hook<on_removing<2>>("rmdir");
  hook<on_unlinkat>("unlinkat");
  hook<on_mkdir>("mkdir");
  hook<on_making_temporary<0>>("mkstemp mkstemp64");
  hook<on_making_temporary<1>>("mkostemp mkostemp64");
  hook<on_making_temporary<2>>("mkstemps mkstemps64");
  hook<on_making_temporary<3>>("mkdtemp");
  hook<on_starting_program<0>>("system");
  hook<on_starting_program<1>>("popen");
  hook<on_starting_program<2>>("fork");
  hook<on_starting_program<3>>("posix_spawn");
  hook<on_starting_program<4>>("posix_spawnp");
  hook<on_truncate>("truncate truncate64");
  hook<on_rename>("rename");
  hook<on_renameat>("renameat");
}

}  // namespace samestep::detail

#endif
