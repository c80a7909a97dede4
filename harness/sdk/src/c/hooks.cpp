#include <samestep/error.hpp>

#include "handles.hpp"

namespace samestep::c {
namespace {

Verb& last_verb(samestep_verbs* verbs) {
  std::vector<Verb>& declared = object_of(verbs).declared;
  if (declared.empty()) panic("call samestep_verb before saying what it takes");
  return declared.back();
}

}  // namespace
}  // namespace samestep::c

using samestep::c::last_verb;
using samestep::c::object_of;

void samestep_rule_integer(samestep_rules* rules, const char* name, int64_t value) {
  object_of(rules)(name, value);
}

void samestep_rule_unsigned(samestep_rules* rules, const char* name, uint64_t value) {
  object_of(rules)(name, value);
}

void samestep_rule_float(samestep_rules* rules, const char* name, double value) {
  object_of(rules)(name, value);
}

void samestep_rule_text(samestep_rules* rules, const char* name, const char* value) {
  object_of(rules)(name, std::string_view(value));
}

void samestep_verb(samestep_verbs* verbs, const char* name) { object_of(verbs)(name); }

void samestep_takes_integer(samestep_verbs* verbs, int64_t least, int64_t most) {
  last_verb(verbs).integer(least, most);
}

void samestep_takes_word(samestep_verbs* verbs, const char* const* choices) {
  samestep::Parameter& parameter = last_verb(verbs).word().parameters.back();
  while (choices != nullptr && *choices != nullptr) parameter.choices.emplace_back(*choices++);
}

void samestep_takes_bytes(samestep_verbs* verbs, uint32_t least, uint32_t most) {
  last_verb(verbs).bytes(least, most);
}

void samestep_takes_f32(samestep_verbs* verbs, float least, float most) {
  last_verb(verbs).f32(least, most);
}

void samestep_takes_f64(samestep_verbs* verbs, double least, double most) {
  last_verb(verbs).f64(least, most);
}

bool samestep_check(samestep_invariants* invariants, bool holds, const char* rule) {
  return object_of(invariants)(holds, rule);
}

void samestep_goal(samestep_goals* goals, const char* name, int64_t value) {
  object_of(goals)(name, value);
}

void samestep_append(samestep_buffer* buffer, const void* bytes, size_t size) {
  const auto* first = static_cast<const uint8_t*>(bytes);
  object_of(buffer).insert(object_of(buffer).end(), first, first + size);
}
