#include "hunt/declared_verbs.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <samestep/line_reader.hpp>
#include <samestep/text.hpp>

#include "util/failure.hpp"

namespace samestep::tool {
namespace {

bool read_parameter(std::string_view kind, std::string_view rest, Verb& verb) {
  if (kind == "choice" && !verb.parameters.empty()) {
    const std::optional<std::string> choice = unquote(rest);
    if (choice) verb.parameters.back().choices.push_back(*choice);
    return choice.has_value();
  }
  const std::string_view first = take_until(rest, ' ');
  Parameter& parameter = verb.parameters.emplace_back();
  if (kind == "f32" || kind == "f64") {
    parameter.type = kind == "f32" ? Parameter::Type::f32 : Parameter::Type::f64;
    parameter.least_float = std::bit_cast<double>(parse_hex64(first).value_or(UINT64_MAX));
    parameter.most_float = std::bit_cast<double>(parse_hex64(rest).value_or(UINT64_MAX));
    return parameter.least_float <= parameter.most_float;
  }
  parameter.type = Parameter::Type::word;
  if (kind != "integer" && kind != "bytes") return kind == "word";
  parameter.type = kind == "bytes" ? Parameter::Type::bytes : Parameter::Type::integer;
  parameter.least = integer_in(first).value_or(INT64_MAX);
  parameter.most = integer_in(rest).value_or(INT64_MIN);
  return parameter.least <= parameter.most && (kind == "integer" || parameter.least >= 0);
}

}  // namespace

const Parameter* DeclaredVerbs::parameter_of(const Move& move, std::size_t index) const {
  const auto verb = std::ranges::find(verbs, move.verb, &Verb::name);
  return verb == verbs.end() || index >= verb->parameters.size() ? nullptr
                                                                 : &verb->parameters[index];
}

std::optional<DeclaredVerbs> declared_verbs_of(const Runner& runner, const std::string& simulation,
                                               const fs::path& scratch_folder) {
  const fs::path output = scratch_folder / "verbs";
  if (!invoke(runner, {"verbs", "--simulation", simulation}, output).succeeded())
    return std::nullopt;
  LineReader lines = or_fail(LineReader::open(standard_files(), utf8(output)));
  if (const std::optional<Error> error = lines.read_signature("samestep-verbs"))
    throw Failure(*error);
  DeclaredVerbs declared_verbs;
  std::vector<Verb>& verbs = declared_verbs.verbs;
  std::optional<std::string_view> line = lines.next();
  for (; line && !line->starts_with("end "); line = lines.next()) {
    std::string_view rest = *line;
    const std::string_view kind = take_until(rest, ' ');
    if (kind == "verb") {
      verbs.push_back({unquote(rest).value_or(""), {}});
    } else if (verbs.empty() || !read_parameter(kind, rest, verbs.back())) {
      throw Failure(ExitCode::malformed,
                    concat({ticked(simulation), " declares ", ticked(*line),
                            verbs.empty() ? "" : " for " + ticked(verbs.back().name),
                            ", which no argument can be. Give each range its least value first."}));
    }
  }
  if (const auto error =
          line ? lines.verify_end(*line) : lines.unexpected(line, "`end` and a digest")) {
    throw Failure(*error);
  }
  return declared_verbs;
}

std::optional<std::int64_t> integer_in(std::string_view word) {
  std::int64_t value = 0;
  const char* const last = std::to_address(word.end());
  const auto [end, error] = std::from_chars(std::to_address(word.begin()), last, value);
  return error == std::errc() && end == last ? std::optional(value) : std::nullopt;
}

std::optional<double> float_in(const std::string& word) {
  // The tool never leaves the "C" locale. Bytes, which begin with 0x too, have no `p`.
  if (word.starts_with("0x") && word.find('p') == std::string::npos) return std::nullopt;
  char* end = nullptr;
  const double value = std::strtod(word.c_str(), &end);
  return !word.empty() && *end == '\0' && std::isfinite(value) ? std::optional(value)
                                                               : std::nullopt;
}

}  // namespace samestep::tool
