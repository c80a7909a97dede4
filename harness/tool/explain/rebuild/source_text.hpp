// The user's own part of a preprocessed file, as tokens that know where they came from.
#pragma once

#include <compare>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace samestep::tool {

/// A line of a source file, under the name that the compiler has for it.
struct Place {
  std::string file;
  std::uint32_t line = 0;

  auto operator<=>(const Place&) const = default;
};

/// Puts other text in the place of the tokens from `first` up to `end`.
struct TokenEdit {
  std::size_t first = 0;
  std::size_t end = 0;
  std::string text;
};

class SourceText {
 public:
  /// Is told a file's name, and whether the compiler took it for a system header.
  using IsWanted = std::function<bool(const std::string& file, bool is_system_header)>;

  /// The text must outlive it.
  SourceText(std::string_view preprocessed, const IsWanted& is_wanted);

  [[nodiscard]] std::size_t size() const { return tokens_.size(); }
  /// Empty beyond either end, so that a pattern can look around freely.
  [[nodiscard]] std::string_view operator[](std::size_t token) const;
  [[nodiscard]] bool is_name(std::size_t token) const;
  [[nodiscard]] Place place_of(std::size_t token) const;

  /// Where a wanted file last defines the macro. It needs a text that was made with -dD.
  [[nodiscard]] std::optional<Place> definition_of(std::string_view macro) const;

  /// The token that closes the bracket at that one; `size()` if none does.
  [[nodiscard]] std::size_t closing(std::size_t opening) const;

  /// The whole text, in which every line keeps its number. The edits are in order, and apart.
  [[nodiscard]] std::string with(const std::vector<TokenEdit>& edits) const;

 private:
  struct Token {
    std::string_view text;
    const std::string* file;
    std::uint32_t line;
  };

  void note_definition(Token directive);

  std::string_view text_;
  std::deque<std::string> files_;
  std::vector<Token> tokens_;
  /// The name in each `#define`.
  std::vector<Token> macros_;
};

}  // namespace samestep::tool
