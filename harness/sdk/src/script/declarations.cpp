#include "declarations.hpp"

#include <algorithm>
#include <cstring>
#include <samestep/text.hpp>

#include "numbers.hpp"

namespace samestep::detail {
namespace {

using Complaint = std::optional<std::string>;

/// Orders floats by their bits, so that fast math cannot change the answer.
std::int64_t rank_of(double value) {
  std::int64_t bits = 0;
  std::memcpy(&bits, &value, sizeof(bits));
  return bits < 0 ? INT64_MIN - bits : bits;
}

template <class Float>
Complaint check_float(const Expected<Float>& value, const Parameter& parameter,
                      std::string_view word) {
  if (!value) return value.error().message;
  const std::int64_t rank = rank_of(static_cast<double>(*value));
  if (rank >= rank_of(parameter.least_float) && rank <= rank_of(parameter.most_float)) return {};
  return concat({ticked(word), " is outside the range that the simulation declares for it."});
}

Complaint check_bytes(const Parameter& parameter, std::string_view word) {
  const Expected<Bytes> bytes = parse_bytes(word);
  if (!bytes) return bytes.error().message;
  const auto size = static_cast<std::int64_t>(bytes->size());
  if (size >= parameter.least && size <= parameter.most) return {};
  return concat({ticked(word), " has the wrong length: use ", signed_decimal(parameter.least),
                 " to ", signed_decimal(parameter.most), " bytes."});
}

Complaint check_choice(const std::vector<std::string>& choices, std::string_view word) {
  if (choices.empty() || std::find(choices.begin(), choices.end(), word) != choices.end())
    return {};
  return concat(
      {ticked(word), " is not allowed here.", suggestion(word, {choices.begin(), choices.end()})});
}

Complaint check_argument(const Parameter& parameter, std::string_view word) {
  switch (parameter.type) {
    case Parameter::Type::word: return check_choice(parameter.choices, word);
    case Parameter::Type::bytes: return check_bytes(parameter, word);
    case Parameter::Type::f32: return check_float(parse_f32(word), parameter, word);
    case Parameter::Type::f64: return check_float(parse_f64(word), parameter, word);
    case Parameter::Type::integer: break;
  }
  const Expected<std::int64_t> value = parse_integer_within(word, parameter.least, parameter.most);
  return value ? Complaint() : value.error().message;
}

template <class Named>
const Named* find_named(const std::vector<Named>& all, std::string_view name) {
  for (const Named& candidate : all) {
    if (candidate.name == name) return &candidate;
  }
  return nullptr;
}

template <class Named>
std::string suggest_named(const std::vector<Named>& all, std::string_view name) {
  std::vector<std::string_view> names;
  names.reserve(all.size());
  for (const Named& candidate : all) names.emplace_back(candidate.name);
  return suggestion(name, names);
}

std::optional<Error> check_command(const Script& script, const ScriptCommand& command,
                                   const Verbs& verbs) {
  constexpr std::size_t verb_position = 2;
  const Span<std::string_view> words = script.words_of(command);
  const Verb* verb = find_named(verbs.declared, words[0]);
  if (verb == nullptr) {
    return script.error_at(command.line, verb_position,
                           concat({"the simulation declares no verb ", ticked(words[0]), ".",
                                   suggest_named(verbs.declared, words[0])}));
  }
  const std::size_t wanted = verb->parameters.size();
  const std::size_t given = words.size() - 1;
  if (given != wanted) {
    return script.error_at(
        command.line, verb_position + 1 + std::min(given, wanted),
        concat({ticked(words[0]), " takes ", decimal(wanted),
                wanted == 1 ? " argument" : " arguments", ", not ", decimal(given), "."}));
  }
  for (std::size_t i = 0; i < given; ++i) {
    if (const Complaint complaint = check_argument(verb->parameters[i], words[i + 1])) {
      return script.error_at(command.line, verb_position + 1 + i, *complaint);
    }
  }
  return std::nullopt;
}

bool holds(std::int64_t figure, const ScriptGoal& goal) {
  if (goal.comparison == "!=") return figure != goal.value;
  if (figure == goal.value) return goal.comparison.back() == '=';
  return goal.comparison.front() == (figure < goal.value ? '<' : '>');
}

}  // namespace

std::optional<Error> check_verbs(const Script& script, const Verbs& verbs) {
  for (const ScriptCommand& command : script.commands) {
    if (std::optional<Error> error = check_command(script, command, verbs)) return error;
  }
  return std::nullopt;
}

std::optional<Error> check_goals(const Script& script, const Goals& goals) {
  std::string missed;
  for (const ScriptGoal& goal : script.goals) {
    const Goals::Figure* figure = find_named(goals.figures, goal.name);
    if (figure == nullptr) {
      return script.error_at(
          goal.line, 1,
          concat({"the simulation's report_goals gives no figure ", ticked(goal.name), ".",
                  suggest_named(goals.figures, goal.name)}));
    }
    if (holds(figure->value, goal)) continue;
    const std::string shortfall =
        concat({ticked(goal.name), " is ", signed_decimal(figure->value),
                " after the last frame. The script no longer plays what it was written for."});
    missed +=
        concat({missed.empty() ? "" : "\n", script.error_at(goal.line, 1, shortfall).message});
  }
  if (missed.empty()) return std::nullopt;
  return Error{Status::goal_not_reached, missed};
}

}  // namespace samestep::detail
