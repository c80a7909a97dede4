// The functions that need only be seen: a change to the whole process gives their other answers.
#include "../imports.hpp"

#if defined(SAMESTEP_HOOKS_IMPORTS) && defined(__x86_64__)

#include <samestep/text.hpp>
#include "hooks.hpp"

#include "traps.hpp"

namespace samestep::detail {
namespace {

constexpr std::string_view maths_functions =
    "sin cos tan sincos asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp exp2 exp10 expm1 "
    "log log2 log10 log1p pow cbrt erf erfc lgamma tgamma j0 j1 jn y0 y1 yn arg";

constexpr std::string_view time_zone_functions =
    "gmtime gmtime_r localtime localtime_r mktime timelocal ctime ctime_r tzset";

constexpr std::string_view openmp_functions =
    "omp_get_max_threads omp_set_num_threads __kmpc_fork_call";

constexpr std::string_view locale_functions =
    "toupper tolower towupper towlower __ctype_toupper_loc __ctype_tolower_loc __ctype_b_loc "
    "isalpha isalnum isupper islower isprint isgraph ispunct iswalpha iswalnum iswupper iswlower "
    "strcasecmp strncasecmp strcasestr wcscasecmp wcsncasecmp strcoll strxfrm wcscoll wcsxfrm "
    "alphasort alphasort64 fnmatch regcomp strtod strtof strtold atof wcstod wcstof gcvt strfromd "
    "strfromf strftime wcsftime strptime mbstowcs wcstombs mbrtowc mbtowc wctomb mblen strerror";

constexpr std::string_view unvariable_functions =
    "alarm setitimer timer_create timerfd_create poll ppoll select pselect epoll_wait recv "
    "recvfrom "
    "recvmsg getaddrinfo getifaddrs getloadavg statfs statvfs statvfs64 getdents64";

/// Such as `sinf`, `cexp` and `__pow_finite`.
bool is_a_maths_function(std::string_view name) {
  if (starts_with(name, "__") && name.find("_finite") != std::string_view::npos)
    name = name.substr(2, name.find("_finite") - 2);
  const auto is_listed = [](std::string_view word) {
    return has_word(maths_functions, word) ||
           (starts_with(word, "c") && has_word(maths_functions, word.substr(1)));
  };
  return is_listed(name) || (name.back() == 'f' && is_listed(name.substr(0, name.size() - 1)));
}

/// What to call it, or null.
const char* use_of_the_locale(const char* function) {
  const std::string_view name = function;
  const auto has = [&](std::string_view part) { return name.find(part) != std::string_view::npos; };
  if (has_word("_ZNSt6localeC1Ev _ZNSt3__16localeC1Ev", name))
    return locale_copying_function.data();  // NOLINT(*-stringview-data-usage)
  if (has("_M_insertI") || starts_with(name, "_ZNSolsE") ||
      has("basic_ostreamIcNS_11char_traitsIcEEElsE"))
    return "operator<<";
  if (has("_M_extractI") || starts_with(name, "_ZNSirsE") ||
      has("basic_istreamIcNS_11char_traitsIcEEErsE"))
    return "operator>>";
  if (starts_with(name, "_Z")) return nullptr;
  return has("printf") || has("scanf") || has_word(locale_functions, name) ? function : nullptr;
}

void trap_if_wanted(const Module& module, const Import& import) {
  const std::string_view name = import.name;
  if (import.resolver != nullptr) {
    // A library has a copy of the processor's features that cannot be reached.
    if (*module.path == '\0')
      trap_calls(import, {ReadKind::cpu_features, "a function with several versions"});
    return;
  }
  // Too many programs call these to make them a reason for a run: the locale is always varied.
  const Variation::Rule* rule = variation_rule();
  if (rule != nullptr && rule->kind == ReadKind::locale && rule->is_locating) {
    if (const char* use = use_of_the_locale(import.name))
      trap_calls(import, {ReadKind::locale, use});
  }
  if (starts_with(name, "_Z")) return;
  if (is_a_maths_function(name)) trap_calls(import, {ReadKind::maths_library, import.name});
  if (has_word(time_zone_functions, name)) trap_calls(import, {ReadKind::time_zone, import.name});
  if (has_word(unvariable_functions, name)) trap_calls(import, {ReadKind::unvariable, import.name});
  if (has_word(openmp_functions, name) || starts_with(name, "GOMP_parallel"))
    trap_calls(import, {ReadKind::core_count, "OpenMP"});
}

}  // namespace

void trap_calls_in(const Module& module) {
  if (!module.is_among("libc libm ld linux libgcc_s libasan libtsan libubsan liblsan libclang_rt"))
    for_each_import(module, trap_if_wanted);
}

}  // namespace samestep::detail

#endif
