#include "read_descriptions.hpp"

#include <array>
#include <samestep/text.hpp>

namespace samestep::detail {
namespace {

std::string in_ticks(std::string_view name) { return concat({"`", printable(name), "`"}); }

std::string other_value_of(const Variation& variation, const HostRead& read) {
  for (const Variation::Target& target : variation.targets) {
    if (target.name == read.name && !target.value.empty()) return quote(target.value.substr(1));
  }
  return "not set";
}

/// What follows "it differs".
std::string condition_of(const Variation& variation, const HostRead& read) {
  constexpr std::array<const char*, 5> clocks{"", "give other times", "run faster",
                                              "run far faster", "run far slower"};
  constexpr std::array<const char*, 3> processors{"another maker's processor, without AVX-512",
                                                  "a processor without AVX or FMA",
                                                  "a processor with only SSE2"};
  const std::uint32_t variant = variation.rule.variant;
  const std::string when = concat({"when ", subject_of(read), " is "});
  switch (read.kind) {
    case ReadKind::file_order:
      return concat({"when the entries of ", in_ticks(read.name), " come in another order"});
    case ReadKind::core_count: return when + decimal(variant);
    case ReadKind::clock:
      return concat({"when the clocks ", clocks.at(variant < clocks.size() ? variant : 1)});
    case ReadKind::time_zone: return "in another time zone";
    case ReadKind::entropy: return "when the machine gives other random numbers";
    case ReadKind::locale:
      if (variant == 1) return "in a locale in which bytes above 127 are letters";
      return variant == 0
                 ? "in a Turkish locale, with its decimal comma and its own upper case of `i`"
                 : concat({"when the user's locale is ", foreign_locales[variant]});
    case ReadKind::file:
      if (read.is_absent) return when + "there";
      if (variant == static_cast<std::uint32_t>(FileVariant::other_presence))
        return when + "missing";
      return concat({"when ", subject_of(read),
                     read.is_opened ? " has other contents" : " has another date and size"});
    case ReadKind::environment: return when + other_value_of(variation, read);
    case ReadKind::approximation:
      return concat({"when the last bits of ", in_ticks(read.name),
                     " differ, as they do between processors"});
    case ReadKind::maths_library:
      return concat({"when ", in_ticks(read.function),
                     " is the C library's version for a processor without FMA"});
    case ReadKind::cpu_features: return concat({"on ", processors.at(variant)});
    default: return concat({"with another ", read.name});
  }
}

}  // namespace

CauseKind cause_kind_of(ReadKind kind) {
  switch (kind) {
    case ReadKind::file_order: return CauseKind::file_order;
    case ReadKind::core_count: return CauseKind::core_count;
    case ReadKind::clock:
    case ReadKind::time_zone: return CauseKind::clock;
    case ReadKind::entropy: return CauseKind::entropy;
    case ReadKind::locale: return CauseKind::locale;
    case ReadKind::file: return CauseKind::outside_file;
    case ReadKind::approximation: return CauseKind::approximate_instruction;
    case ReadKind::maths_library:
    case ReadKind::cpu_features: return CauseKind::cpu_dispatch;
    default: return CauseKind::environment;
  }
}

std::string subject_of(const HostRead& read) {
  switch (read.kind) {
    case ReadKind::file_order: return "the order of the entries of " + in_ticks(read.name);
    case ReadKind::file:
      return (read.is_folder ? "the folder " : "the file ") + in_ticks(read.name);
    case ReadKind::environment: return "the environment variable " + in_ticks(read.name);
    case ReadKind::unvariable: return "the machine through " + in_ticks(read.name);
    case ReadKind::approximation: return "the approximate result of " + in_ticks(read.name);
    case ReadKind::maths_library:
      return "the maths library's version of " + in_ticks(read.function);
    default: return "the " + read.name;
  }
}

Cause cause_of_variation(const Variation& variation, const HostRead& read, Confidence confidence) {
  Cause cause = make_cause(cause_kind_of(read.kind), "it differs " + condition_of(variation, read),
                           confidence);
  if (read.kind == ReadKind::time_zone) cause.fix = "work in UTC, with gmtime and timegm";
  if (read.kind == ReadKind::maths_library) cause.fix = info(CauseKind::libm).advice;
  return cause;
}

}  // namespace samestep::detail
