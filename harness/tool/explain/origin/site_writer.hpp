// The code that each kind of site gets, in C and in C++.
#pragma once

#include "explain/origin/syntax.hpp"
#include "explain/origin/value_sites.hpp"

namespace samestep::tool {

/// Of two sites that begin or end on one token, the outer has to be added first.
class SiteWriter {
 public:
  SiteWriter(const Syntax& syntax, const TracingRequest& request)
      : syntax_(syntax), request_(request) {}

  /// Later sites belong to it. In a statement that is left alone, they are not added.
  struct Context {
    std::shared_ptr<const TracedStatement> statement;
    bool is_traced = false;
    bool is_refined = false;
    std::vector<std::uint64_t> orders{};
  };
  Context context;
  /// `surroundings` has its function and its inputs.
  void begin_statement(TokenSpan span, TracedStatement surroundings);

  /// `name` is that of the variable that gets it, if one does; or of the function that returns it.
  /// It `is_copied` if no reference is bound to it.
  void value(TokenSpan expression, std::string_view name = {}, bool is_copied = false);
  void condition(TokenSpan expression);
  /// C++ alone has these three. `end` is the statement's `;`.
  void stored(TokenSpan statement, TokenSpan target);
  void declared(std::size_t name, std::size_t end);
  void returned_variable(std::size_t name, std::string_view function);
  void blank(std::size_t name, std::size_t end);
  void global(std::size_t name, std::size_t end);
  /// C++ alone has it.
  void order(TokenSpan container);
  /// The orders in the statement now reach to that token, which ends its loop.
  void end_loop(const Context& head, std::size_t last_token);
  /// `subscripts` are its `[`. Unless it `is_read`, only they are checked.
  void operand(TokenSpan path, const std::vector<std::size_t>& subscripts, bool is_read);

  TracedText finish();

 private:
  /// Returns the key as a literal.
  std::string add(ValueSite::Kind kind, TokenSpan expression, std::string_view name);
  void surround(TokenSpan span, const std::string& before, const std::string& after);
  void pass_on(TokenSpan expression, const std::string& key, const char* passer, const char* before,
               const char* after);
  [[nodiscard]] std::string_view last_name_in(TokenSpan path) const;

  const Syntax& syntax_;
  const TracingRequest& request_;
  /// How many sites each line has. Operands count apart, so that they change no other key.
  std::map<std::pair<Place, bool>, std::uint32_t> counts_;
  std::map<std::size_t, std::pair<std::string, std::string>> around_;
  ValueSites sites_;
};

}  // namespace samestep::tool
