#include "util/words.hpp"

#include <samestep/hasher.hpp>
#include <samestep/simulation.hpp>
#include <samestep/text.hpp>
#include <utility>

namespace samestep::tool {
namespace {

std::string shell_word(const std::string& word) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=./:,@";
  if (!word.empty() && word.find_first_not_of(plain) == std::string::npos) return word;
  std::string quoted = "'";
  for (const char character : word) {
    quoted += character == '\'' ? std::string(R"('\'')") : std::string(1, character);
  }
  return quoted + "'";
}

}  // namespace

std::string counted(std::uint64_t count, std::string_view noun) {
  return concat({decimal(count), " ", noun, count == 1 ? "" : "s"});
}

std::string indented(std::string_view text, std::string_view indent) {
  std::string lines;
  while (!text.empty()) lines += concat({indent, printable(take_until(text, '\n')), "\n"});
  return lines;
}

std::string portable_name(const std::string& name) {
  return detail::is_simulation_name(name) ? name : "named-" + hex64(hash_text(name));
}

std::vector<std::string> split_command(std::string_view line) {
  std::vector<std::string> words;
  bool in_word = false;
  char open_quote = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == ' ' && open_quote == 0) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    if (line[i] == '\\' && line.substr(i + 1).find_first_of("\"' ") == 0) {
      words.back() += line[++i];
    } else if (open_quote == 0 ? line[i] == '"' || line[i] == '\'' : line[i] == open_quote) {
      open_quote = open_quote == 0 ? line[i] : '\0';
    } else {
      words.back() += line[i];
    }
  }
  return words;
}

std::string shell_words(const std::vector<std::string>& command) {
  std::string line;
  for (const std::string& word : command)
    line += concat({line.empty() ? "" : " ", shell_word(word)});
  return line;
}

}  // namespace samestep::tool
