#include "region_settings.hpp"

#include <clocale>
#include <cstdint>
#include <cstdlib>
#include <ctime>
#include <samestep/io.hpp>

#include "arena.hpp"

#ifdef SAMESTEP_HOOKS_GLIBC
#include <sys/stat.h>
#endif
#ifdef __GLIBCXX__
#include <locale>
#endif

namespace samestep::detail {
namespace {

void set_variable(const char* name, const char* value) {
#ifdef _WIN32
  _putenv_s(name, value);
#else
  setenv(name, value, 1);
#endif
}

bool has_decimal_comma() { return *std::localeconv()->decimal_point == ','; }

#ifdef SAMESTEP_HOOKS_GLIBC
/// glibc's compiled form of LC_NUMERIC: a magic number, six offsets, and the six values.
std::string numeric_locale_file() {
  const auto word = [](std::uint32_t value) {
    return std::string(reinterpret_cast<const char*>(&value), sizeof value);
  };
  std::string file = word(0x20031115U ^ LC_NUMERIC) + word(6);
  for (const std::uint32_t offset : {32U, 34U, 36U, 40U, 44U, 48U}) file += word(offset);
  return file + std::string(",\0.\0\3\0\0\0", 8) + word(',') + word('.') +
         std::string("ANSI_X3.4-1968\0", 15);
}

bool use_home_made_locale(const std::string& scratch_folder) {
  const std::string folder = scratch_folder + "/comma";
  mkdir(folder.c_str(), 0777);
  const Expected<std::unique_ptr<Sink>> file = standard_files().create(folder + "/LC_NUMERIC");
  if (!file || (*file)->write(numeric_locale_file())) return false;
  for (const char* name :
       {"LC_ALL", "LC_CTYPE", "LC_TIME", "LC_COLLATE", "LC_MONETARY", "LC_MESSAGES", "LC_PAPER",
        "LC_NAME", "LC_ADDRESS", "LC_TELEPHONE", "LC_MEASUREMENT", "LC_IDENTIFICATION", "LANG"}) {
    unsetenv(name);
  }
  set_variable("LOCPATH", scratch_folder.c_str());
  set_variable("LC_NUMERIC", "comma");
  return std::setlocale(LC_ALL, "") != nullptr && has_decimal_comma();
}
#else
bool use_home_made_locale(const std::string& /*scratch_folder*/) { return false; }
#endif

bool use_installed_locale() {
  // Turkish first, since it also has another upper case of `i`.
  for (const char* name : {"tr_TR.UTF-8", "de_DE.UTF-8", "fr_FR.UTF-8", "Turkish", "German"}) {
    if (std::setlocale(LC_ALL, name) == nullptr || !has_decimal_comma()) continue;
    set_variable("LC_ALL", name);
    return true;
  }
  return false;
}

}  // namespace

bool use_time_zone([[maybe_unused]] bool is_foreign) {
#if defined(__wasi__)
  return false;
#else
  set_variable("TZ", is_foreign ? "FAR+11:30" : "UTC0");
#ifdef _WIN32
  _tzset();
#else
  tzset();
#endif
  return true;
#endif
}

bool use_locale(bool is_foreign, const std::string& scratch_folder) {
  set_variable("LC_ALL", "C");
  if (!is_foreign) return true;
  if (!use_installed_locale() && !use_home_made_locale(scratch_folder)) return false;
#if defined(__GLIBCXX__) && defined(SAMESTEP_HOOKS_GLIBC)
  // Streams have a global locale of their own.
  std::locale::global(std::locale(""));
#endif
  return true;
}

}  // namespace samestep::detail
