#include "util/words.hpp"

#include <fmt/format.h>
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

std::string take_posix_escape(std::string_view& line, bool is_in_quotes) {
  line.remove_prefix(1);
  if (line.empty() || (is_in_quotes && line.find_first_of("\"\\$`") != 0)) return "\\";
  const std::string plain(line.substr(0, 1));
  // CMake leaves the doubled dollar of Make and Ninja in compile_commands.json.
  line.remove_prefix(line.starts_with("$$") ? 2 : 1);
  return plain;
}

/// Backslashes are plain unless a quote follows them.
std::string take_windows_escape(std::string_view& line) {
  const std::size_t count = std::min(line.find_first_not_of('\\'), line.size());
  line.remove_prefix(count);
  std::string plain(line.starts_with('"') ? count / 2 : count, '\\');
  if (!line.starts_with('"') || count % 2 == 0) return plain;
  line.remove_prefix(1);
  return plain + '"';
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

std::string escaped(std::string_view text, std::string_view special, const char* form) {
  std::string safe;
  for (const char character : printable_lines(text)) {
    if (special.find(character) == std::string_view::npos) {
      safe += character;
    } else {
      safe += fmt::format(fmt::runtime(form), static_cast<int>(character));
    }
  }
  return safe;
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

std::vector<std::string> split_build_command(std::string_view line, Shell shell) {
  std::vector<std::string> words;
  bool in_word = false;
  char open_quote = 0;
  while (!line.empty()) {
    const char next = line.front();
    const bool is_space = open_quote == 0 && std::string_view(" \t\r\n").find(next) != line.npos;
    if (!std::exchange(in_word, !is_space) && !is_space) words.emplace_back();
    if (next == '\\' && open_quote != '\'') {
      words.back() += shell == Shell::posix ? take_posix_escape(line, open_quote != 0)
                                            : take_windows_escape(line);
      continue;
    }
    line.remove_prefix(1);
    if (open_quote == 0 ? next == '"' || (next == '\'' && shell == Shell::posix)
                        : next == open_quote) {
      open_quote = open_quote == 0 ? next : '\0';
    } else if (!is_space) {
      words.back() += next;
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
