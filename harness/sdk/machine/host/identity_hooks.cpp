// Which process, user and host this is.
#include "../imports.hpp"

#ifdef SAMESTEP_HOOKS_IMPORTS

#include <pwd.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstring>
#include <ctime>

#include <algorithm>
#include <cstdlib>
#include "hooks.hpp"

namespace samestep::detail {
namespace {

/// Linux gives out no id from here up, so a signal that is sent to ours reaches nobody.
constexpr pid_t first_unused_id = 1 << 22;
pid_t true_process_id = 0;
pid_t usual_process_id = 0;

bool is_identity_varied(const char* name, const char* function) {
  return is_watched() && note_read(record_of(ReadKind::identity, name), function);
}

/// Between them they change a number's lowest bit, and its remainders.
unsigned identity_offset() {
  constexpr std::array<unsigned, 3> offsets{1001, 7922, 104'731};
  return offsets[current_variant() % offsets.size()];
}

const char* other_name() {
  constexpr std::array<const char*, 3> names{"player", "Gaming-Laptop-2", "a"};
  return names[current_variant() % names.size()];
}

/// A child process, and any thread but the first, keeps its own.
pid_t id_for(long id, const char* function) {
  if (id != true_process_id || InsideHook::is_active()) return static_cast<pid_t>(id);
  return usual_process_id +
         static_cast<pid_t>(is_identity_varied("process id", function) ? identity_offset() : 0);
}

pid_t on_getpid() { return id_for(real<on_getpid>(), "getpid"); }
pid_t on_gettid() { return id_for(real<on_gettid>(), "gettid"); }

pid_t on_getppid() {
  const pid_t parent = real<on_getppid>();
  return is_identity_varied("process id", "getppid")
             ? first_unused_id + static_cast<pid_t>(identity_offset())
             : parent;
}

int on_kill(pid_t process, int signal) { return real<on_kill>(real_process_id(process), signal); }

template <int Which>
uid_t on_user_id() {
  constexpr std::array<const char*, 4> functions{"getuid", "geteuid", "getgid", "getegid"};
  return real<on_user_id<Which>>() +
         (is_identity_varied("user", functions[Which]) ? identity_offset() : 0);
}

uid_t real_user_id(uid_t given) {
  const InsideHook inside;
  return has_variation_begun(ReadKind::identity) && given == getuid() + identity_offset() ? getuid()
                                                                                          : given;
}

passwd* vary_user(passwd* user, const char* function) {
  if (user != nullptr && is_identity_varied("user", function))
    user->pw_name = user->pw_gecos = const_cast<char*>(other_name());
  return user;
}

passwd* on_getpwuid(uid_t user) {
  return vary_user(real<on_getpwuid>(real_user_id(user)), "getpwuid");
}

int on_getpwuid_r(uid_t user, passwd* entry, char* buffer, std::size_t size, passwd** found) {
  const int error = real<on_getpwuid_r>(real_user_id(user), entry, buffer, size, found);
  vary_user(*found, "getpwuid_r");
  return error;
}

char* on_getlogin() {
  return is_identity_varied("user", "getlogin") ? const_cast<char*>(other_name())
                                                : real<on_getlogin>();
}

int give_other_name(char* buffer, std::size_t size) {
  return std::snprintf(buffer, size, "%s", other_name()) < 0 ? -1 : 0;
}

int on_getlogin_r(char* buffer, std::size_t size) {
  return is_identity_varied("user", "getlogin_r") ? give_other_name(buffer, size)
                                                  : real<on_getlogin_r>(buffer, size);
}

/// The third parameter is for the fortified form.
int on_gethostname(char* buffer, std::size_t size, std::size_t capacity) {
  return is_identity_varied("host name", "gethostname")
             ? give_other_name(buffer, size)
             : real<on_gethostname>(buffer, size, capacity < size ? size : capacity);
}

int on_uname(utsname* system) {
  const int result = real<on_uname>(system);
  if (result != 0 || !is_identity_varied("host name", "uname")) return result;
  give_other_name(system->nodename, sizeof system->nodename);
  static_cast<void>(std::snprintf(system->release, sizeof system->release, "%s",
                                  current_variant() == 0 ? "5.4.0-other" : "9.1.7"));
  return give_other_name(system->version, sizeof system->version);
}

long on_gethostid() {
  return real<on_gethostid>() +
         (is_identity_varied("host name", "gethostid") ? identity_offset() : 0);
}

/// Another spelling of the same folder, so that files are still found.
char* on_getcwd(char* buffer, std::size_t size) {
  char* path = real<on_getcwd>(buffer, size);
  const bool is_varied = path != nullptr && is_identity_varied("working folder", "getcwd");
  if (!is_varied) return path;
  const std::size_t length = std::strlen(path);
  char* longer =
      buffer == nullptr ? static_cast<char*>(std::realloc(path, std::max(size, length + 3))) : path;
  if (longer == nullptr || (buffer != nullptr && length + 3 > size)) return path;
  std::memcpy(longer + length, "/.", 3);
  return longer;
}

/// For a program that goes past the C library's own functions.
long on_syscall(long number, long a, long b, long c, long d, long e, long f) {
  // NOLINTBEGIN(*-int-to-ptr)
  if (number == SYS_getrandom)
    return on_getrandom(reinterpret_cast<void*>(a), static_cast<std::size_t>(b), 0);
  if (number == SYS_clock_gettime)
    return clock_gettime(static_cast<clockid_t>(a), reinterpret_cast<timespec*>(b));
  // NOLINTEND(*-int-to-ptr)
  if (number == SYS_tgkill) b = real_process_id(static_cast<pid_t>(b));
  if (number == SYS_tgkill || number == SYS_sched_getaffinity || number == SYS_sched_setaffinity)
    a = real_process_id(static_cast<pid_t>(a));
  if ((number == SYS_getdents64 || number == SYS_sched_getaffinity) && is_watched())
    note_read(record_of(ReadKind::unvariable, "syscall"), "syscall");
  const long result = real<on_syscall>(number, a, b, c, d, e, f);
  return number == SYS_getpid || number == SYS_gettid ? id_for(result, "syscall") : result;
}

}  // namespace

pid_t real_process_id(pid_t given) { return given >= usual_process_id ? true_process_id : given; }

void add_identity_hooks(std::uint64_t salt) {
  true_process_id = getpid();
  usual_process_id = 2 * first_unused_id + static_cast<pid_t>(salt % 1'000'000);
  hook<on_getpid>("getpid");
  hook<on_gettid>("gettid");
  hook<on_getppid>("getppid");
  hook<on_kill>("kill");
  hook<on_user_id<0>>("getuid");
  hook<on_user_id<1>>("geteuid");
  hook<on_user_id<2>>("getgid");
  hook<on_user_id<3>>("getegid");
  hook<on_getpwuid>("getpwuid");
  hook<on_getpwuid_r>("getpwuid_r");
  hook<on_getlogin>("getlogin");
  hook<on_getlogin_r>("getlogin_r");
  hook<on_gethostname>("gethostname __gethostname_chk");
  hook<on_uname>("uname");
  hook<on_gethostid>("gethostid");
  hook<on_getcwd>("getcwd");
  hook<on_syscall>("syscall");
}

}  // namespace samestep::detail

#endif
