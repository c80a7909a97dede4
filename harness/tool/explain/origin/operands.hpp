#pragma once

#include <set>
#include <string_view>

#include "explain/origin/site_writer.hpp"

namespace samestep::tool {

/// Finds the variables, members and elements that an expression reads, such as `units[i].health`.
class OperandFinder {
 public:
  OperandFinder(const Syntax& syntax, SiteWriter& writer);

  /// Adds a site if one begins at this token, in an expression that ends at `end`.
  void look_at(std::size_t token, std::size_t end);

 private:
  /// What comes before its first member or subscript; or nothing.
  [[nodiscard]] TokenSpan start_of_one(std::size_t token) const;
  [[nodiscard]] bool begins_one(std::size_t token) const;
  [[nodiscard]] bool is_a_type_or_function(TokenSpan name) const;
  [[nodiscard]] bool has_no_effect(TokenSpan expression) const;

  const Syntax& syntax_;
  const SourceText& text_;
  SiteWriter& writer_;
  /// They have no address.
  std::set<std::string_view> enumerators_;
};

}  // namespace samestep::tool
