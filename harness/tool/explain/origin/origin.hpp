// The origin of a divergence: the first statement whose other value or branch leads to it.
#pragma once

#include "explain/origin/declarations.hpp"
#include "explain/origin/traced_pair.hpp"

namespace samestep::tool {

/// A variable, a member or an element that already differs when the origin reads it.
struct DifferingOperand {
  std::string expression;
  /// Its last name.
  std::string name;
  std::optional<Declaration::Scope> scope{};
  std::optional<Location> declaration{};
  /// The call stack of the last change to it, in the run that differs.
  std::vector<Location> last_store{};
  /// The global that holds it or leads to it, and its declaration.
  std::string owner{};
  Location owners_declaration{};
  bool has_two_types = false;
};

struct IndexOutside {
  Location line;
  std::string element;
};

struct Origin {
  /// The first is the origin, and any others are needed with it. Each note has both values. There
  /// are none if no traced value differs.
  std::vector<Location> lines;
  /// Of the origin's statement.
  Words tokens{};
  /// Whether the frame matches once these lines are given the reference's values.
  bool is_proved = false;
  /// Whether tracing left the hashes of both runs as they were.
  bool is_undisturbed = false;
  /// Then the first line declares a variable with no value.
  bool has_a_blank_variable = false;
  bool is_a_float = false;
  bool is_an_integer = false;
  bool has_two_types = false;
  /// Whether its value or its operand is the other run's, with the bytes reversed.
  bool has_reversed_bytes = false;
  /// Then it goes through a container that has the same elements in another order.
  bool is_reordered = false;
  /// Whether its operands were all seen to be the same, so that the statement itself differs.
  bool has_equal_operands = false;
  bool has_only_integers = false;
  std::optional<DifferingOperand> operand{};
  /// Where it, or the writer, uses an index that is outside its array.
  std::optional<IndexOutside> index_outside{};
  /// Those that the constructor or a step runs, by their last names.
  std::set<std::string> functions_of_step{};
};

struct OriginRequest {
  /// The line that stores the first field and its callers, if they are known.
  std::vector<Location> writer{};
  /// Back to the call that passed one, or the line that last stored it.
  bool follows_operands = false;
  /// Where the conditions themselves make values differ on every frame.
  bool ignores_earlier_frames = false;
  TracedNames names{};
};

/// Throws ExperimentError with the reason why there is none.
Origin find_origin(const RunPair& pair, const OriginRequest& request);

}  // namespace samestep::tool
