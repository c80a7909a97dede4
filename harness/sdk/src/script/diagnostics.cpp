#include <algorithm>
#include <samestep/script.hpp>
#include <samestep/text.hpp>

#include "../util/utf8.hpp"
#include "lexer.hpp"

namespace samestep {
namespace {

constexpr std::size_t most_context = 100;

/// The text with every kind of space as a plain one, so that a caret lines up under it.
std::string shown(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const std::size_t space = detail::space_size(text);
    const std::size_t size =
        space != 0 ? space : detail::decode_utf8(text).value_or(detail::CodePoint{0, 1}).size;
    plain += space != 0 ? std::string_view(" ") : text.substr(0, size);
    text.remove_prefix(size);
  }
  return printable(plain);
}

}  // namespace

Error Script::error_at(LineOffset line, std::size_t word, std::string_view message) const {
  const std::string_view before = std::string_view(text).substr(0, line);
  std::string_view rest = std::string_view(text).substr(line);
  const std::string_view source = take_until(rest, '\n');

  std::vector<std::string_view> written;
  detail::split_words(source, written);
  // A word that is absent is pointed at just past the last one.
  std::string_view marked = source.substr(0, 0);
  if (word < written.size()) {
    marked = written[word];
  } else if (!written.empty()) {
    marked = written.back().substr(written.back().size());
  }
  const auto start = static_cast<std::size_t>(marked.data() - source.data());
  const std::size_t hidden = start - std::min(start, most_context);
  const std::string lead = shown(source.substr(hidden, start - hidden));
  const std::size_t indent = display_width(lead) + (marked.empty() ? 1 : 0);
  const std::size_t width = display_width(shown(marked.substr(0, most_context)));

  const auto line_number = static_cast<std::size_t>(std::count(before.begin(), before.end(), '\n'));
  return {Status::damaged,
          concat({printable(path), ":", decimal(line_number + 1), ": ", printable(message), "\n  ",
                  lead, shown(source.substr(start, most_context)), "\n  ", std::string(indent, ' '),
                  "^", std::string(width > 1 ? width - 1 : 0, '~')})};
}

}  // namespace samestep
