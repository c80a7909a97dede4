#include "matrix/builds/type_clash.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <samestep/text.hpp>
#include <span>
#include "util/cpp_tokens.hpp"

namespace samestep::tool {
namespace {

using Tokens = std::vector<std::string_view>;

std::size_t token_length(std::string_view text) {
  if (text.starts_with("//")) return text.find('\n');
  if (text.starts_with("/*")) return std::min(text.find("*/"), text.size()) + 2;
  if (text.front() != '#') return length_of_token(text);
  std::size_t length = 1;
  while (length < text.size() && text[length] != '\n') length += text[length] == '\\' ? 2U : 1U;
  return length;
}

Tokens unconditional_tokens(std::string_view text) {
  Tokens tokens;
  for (int conditions = 0; !text.empty();) {
    const std::string_view token = text.substr(0, token_length(text));
    text.remove_prefix(token.size());
    if (token.front() == '#') {
      const std::string_view directive =
          token.substr(std::min(token.find_first_not_of("# \t"), token.size()));
      conditions += directive.starts_with("if") ? 1 : directive.starts_with("endif") ? -1 : 0;
    } else if (conditions == 0 && token.front() > ' ' && !token.starts_with("//") &&
               !token.starts_with("/*")) {
      tokens.push_back(token);
    }
  }
  return tokens;
}

/// Reads up to the brace that closes the scope. Nothing is kept of a scope without a name.
void read_scope(const Tokens& tokens, std::size_t& at, const std::optional<std::string>& prefix,
                std::map<std::string, std::string>& types) {
  for (Tokens head; at < tokens.size() && tokens[at] != "}"; ++at) {
    if (tokens[at] == ";") head.clear();
    if (tokens[at] != "{" && tokens[at] != ";") head.push_back(tokens[at]);
    if (tokens[at] != "{") continue;

    const auto keyword = std::ranges::find(head, "namespace");
    std::optional<std::string> inner;
    if (prefix && head.end() - keyword > 1)
      inner = fmt::format("{}{}::", *prefix, fmt::join(keyword + 1, head.end(), ""));
    const std::size_t start = ++at;
    read_scope(tokens, at, inner, types);
    const bool is_a_type = head.size() > 1 &&
                           (head[0] == "struct" || head[0] == "class" || head[0] == "union") &&
                           (head.size() == 2 || head[2] == ":" || head[2] == "final");
    if (prefix && is_a_type) {
      types[concat({*prefix, head[1]})] =
          fmt::format("{} {}", fmt::join(head, " "),
                      fmt::join(std::span(tokens).subspan(start, at - start), " "));
    }
    head.clear();
    if (at == tokens.size()) return;
  }
}

}  // namespace

std::map<std::string, std::string> types_defined_in(std::string_view source) {
  std::map<std::string, std::string> types;
  std::size_t at = 0;
  read_scope(unconditional_tokens(source), at, "", types);
  return types;
}

std::optional<LoggedError> find_type_clash(const std::vector<Unit>& units,
                                           const std::string& target) {
  std::map<std::string, std::pair<fs::path, std::string>> known;
  for (const Unit& unit : units) {
    if (unit.target != target) continue;
    const std::string source = read_text(unit.source).value_or("");
    if (source.find("SAMESTEP_SIMULATION") == std::string::npos) continue;
    for (const auto& [name, definition] : types_defined_in(source)) {
      const auto& [file, first] = known.try_emplace(name, unit.source, definition).first->second;
      if (first == definition) continue;
      return LoggedError{
          {Status::build_failed,
           fmt::format("{} and {} both define {}, so the linker uses one in place of the other. "
                       "Put each file's types in `namespace {{ ... }}`, or rename one.",
                       shown(file), shown(unit.source), ticked(name))},
          {}};
    }
  }
  return std::nullopt;
}

}  // namespace samestep::tool
