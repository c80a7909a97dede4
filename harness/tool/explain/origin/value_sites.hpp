// Rewrites the user's statements to report the values that they compute. values.h has the other
// half.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "explain/rebuild/source_text.hpp"
#include "matrix/builds/units.hpp"
#include "util/words.hpp"

namespace samestep::tool {

/// Without its class or namespace.
inline std::string last_name_of(const std::string& function) {
  return function.substr(function.rfind(':') + 1);
}

/// A simple statement, or what is in the brackets of an `if`, a loop or a `switch`.
struct TracedStatement {
  Place place;
  std::uint32_t last_line = 0;
  std::string function;
  /// Those of the function's parameters that are values or `const` references.
  Words inputs;
  Words tokens;

  [[nodiscard]] bool covers(const Place& line) const {
    return line.file == place.file && line.line >= place.line && line.line <= last_line;
  }
};

struct ValueSite {
  /// A `statement` reports nothing. It is there so that its operands can be asked for.
  enum class Kind : std::uint8_t {
    statement,
    value,
    condition,
    order,
    global,
    blank_variable,
    operand,
    element,
  };

  Kind kind = Kind::value;
  Place place;
  /// As a person would write it.
  std::string expression;
  /// The variable or member that it stores or reads, or the function that returns it; or empty.
  std::string name;
  std::shared_ptr<const TracedStatement> statement;
  /// For an `order`: the end of the loop or the statement that goes through the container.
  std::uint32_t last_line = 0;
};

/// By a key that is the same on every preset.
using ValueSites = std::map<std::uint64_t, ValueSite>;

struct TracingRequest {
  /// A file's name that holds on every preset; or empty, to leave the file alone.
  std::function<std::string(const std::string& file)> name_of;
  /// The statements on these lines also report each operand.
  std::set<Place> refined{};
  /// Those on these lines are not rewritten.
  std::set<Place> left_out{};
  /// Whether each global and each static local reports where it is.
  bool names_globals = false;
};

struct TracedText {
  std::vector<TokenEdit> edits;
  ValueSites sites;
};

TracedText trace_values(const SourceText& text, Unit::Language language,
                        const TracingRequest& request);

}  // namespace samestep::tool
