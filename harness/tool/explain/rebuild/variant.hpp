// A runner with something changed: the description of one side of an experiment.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "matrix/builds/build_description.hpp"

namespace samestep::tool {

/// A change to a copy of a file, between two stages of its compilation.
struct Rewrite {
  /// Two that have the same key do the same.
  std::string key;
  std::function<std::string(const std::string& text)> apply;
};

struct UnitChange {
  /// As GCC spells them. They follow the project's own, and so win.
  Words flags;
  /// Instrumentation headers to force into it.
  std::set<std::string> headers;
  /// Of its preprocessed text.
  std::vector<Rewrite> rewrites;
  std::optional<Rewrite> assembly_rewrite;
  /// Even if nothing else about it is changed.
  bool is_recompiled = false;
  bool is_compiled_by_clang = false;
  bool has_debug_information = false;
  /// The part of it that a call stack needs.
  bool has_line_tables = false;
  /// Whether it calls its own copies of inline functions, whatever the order of the link.
  bool has_private_copies = false;
};

struct Variant {
  /// In place of the build's own, with the same units in the same order.
  std::shared_ptr<const BuildDescription> description;
  /// By their place in the build description.
  std::map<std::size_t, UnitChange> units;
  /// The line of libm.h for each symbol that is wrapped.
  std::map<std::string, std::string> wrappers;
  bool has_instruments = false;
  bool has_sanitizer_handlers = false;
  bool is_linked_anew = false;
  /// It is linked with ThreadSanitizer, whose reports become the record.
  bool reports_races = false;
  /// What the instrumentation is to do.
  std::vector<Words> plan;
  /// Whether the plan is still to be given the answers that the reference records.
  bool awaits_answers = false;

  [[nodiscard]] UnitChange change_of(std::size_t unit) const {
    const auto change = units.find(unit);
    return change == units.end() ? UnitChange() : change->second;
  }
};

}  // namespace samestep::tool
