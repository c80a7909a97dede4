// Environment variables, and the functions that tell the user's language.
#include "../imports.hpp"

#ifdef SAMESTEP_HOOKS_IMPORTS

#include <array>
#include <clocale>
#include <cstring>
#include <samestep/text.hpp>

#include "hooks.hpp"

namespace samestep::detail {
namespace {

char* on_getenv(const char* variable) {
  if (!is_watched()) return real<on_getenv>(variable);
  const std::string_view name = variable;
  // These change together with what the C library makes of them.
  if (name == "TZ" || name == "LANG" || name == "LANGUAGE" || starts_with(name, "LC_")) {
    note_read(name == "TZ" ? ReadKind::time_zone : ReadKind::locale, "getenv");
    return real<on_getenv>(variable);
  }
  char* value = real<on_getenv>(variable);
  ReadRecord& record = record_of(ReadKind::environment, name);
  if (record.is_own) return value;
  record.is_absent = value == nullptr;
  if (!note_read(record, "getenv")) return value;
  return *record.other_value == '=' ? const_cast<char*>(record.other_value) + 1 : nullptr;
}

void own_variable(std::string_view setting) {
  if (is_watched()) record_of(ReadKind::environment, take_until(setting, '=')).is_own = true;
}

int on_setenv(const char* name, const char* value, int overwrites) {
  if (overwrites != 0 && name != nullptr) own_variable(name);
  return real<on_setenv>(name, value, overwrites);
}

template <int Which>
int on_putenv_or_unsetenv(char* setting) {
  if (setting != nullptr) own_variable(setting);
  return real<on_putenv_or_unsetenv<Which>>(setting);
}

char* on_setlocale(int category, const char* name) {
  if (name == nullptr || *name == '\0') note_read(ReadKind::locale, "setlocale");
  return real<on_setlocale>(category, name);
}

locale_t on_newlocale(int categories, const char* name, locale_t base) {
  if (name != nullptr && *name == '\0') note_read(ReadKind::locale, "newlocale");
  return real<on_newlocale>(categories, name, base);
}

/// No catalogue need be here: each message gets a new first letter, so it sorts elsewhere too.
char* translated(char* message) {
  if (!note_read(ReadKind::locale, "gettext") || message == nullptr || *message == '\0')
    return message;
  const InsideHook inside;
  if (std::strcmp(std::setlocale(LC_MESSAGES, nullptr), "C") == 0) return message;
  std::array<char, 1024> text{static_cast<char>('A' + hash_name(message) % 26)};
  if (std::string_view(message).copy(&text[1], text.size() - 2) == text.size() - 2) return message;
  // The log keeps one lasting copy of each name, read or not.
  return const_cast<char*>(record_of(ReadKind::locale, text.data()).name);
}

/// It passes on as many arguments as the longest of the family has.
template <int Which>
char* on_gettext(void* a, void* b, void* c, void* d, void* e) {
  return translated(real<on_gettext<Which>>(a, b, c, d, e));
}

}  // namespace

void add_environment_hooks() {
  hook<on_getenv>("getenv secure_getenv");
  hook<on_setenv>("setenv");
  hook<on_putenv_or_unsetenv<0>>("putenv");
  hook<on_putenv_or_unsetenv<1>>("unsetenv");
  hook<on_setlocale>("setlocale");
  hook<on_newlocale>("newlocale");
  hook<on_gettext<0>>("gettext");
  hook<on_gettext<1>>("dgettext");
  hook<on_gettext<2>>("dcgettext");
  hook<on_gettext<3>>("ngettext");
  hook<on_gettext<4>>("dngettext");
  hook<on_gettext<5>>("dcngettext");
}

}  // namespace samestep::detail

#endif
