// Text conversions that depend on neither the locale nor the C library.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <samestep/bytes.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace samestep {

std::string concat(std::initializer_list<std::string_view> parts);

std::string decimal(std::uint64_t value);
std::string signed_decimal(std::int64_t value);

/// Sixteen lower-case digits, and no other spelling.
std::string hex64(std::uint64_t value);
std::optional<std::uint64_t> parse_hex64(std::string_view text);

void append_hex(std::string& text, ByteView bytes);
std::optional<Bytes> parse_hex_bytes(std::string_view text);

/// Plain decimal digits with no leading zero, as generated files hold them.
std::optional<std::uint32_t> parse_count(std::string_view text);

std::string_view without_byte_order_mark(std::string_view text);

bool starts_with(std::string_view text, std::string_view prefix);
/// `*` stands for any text, and `?` for any one byte.
bool glob_matches(std::string_view pattern, std::string_view name);
std::string ascii_lower(std::string_view text);

/// Removes and returns the text up to the first separator, or all of it.
std::string_view take_until(std::string_view& text, char separator);

/// One line of printable ASCII between double quotes: any other byte is written `\xHH`.
std::string quote(std::string_view text);
/// The text itself if it is a word that needs no quotes, else `quote(text)`.
std::string quote_if_needed(std::string_view text);
/// The inverse of `quote_if_needed`.
std::optional<std::string> unquote(std::string_view word);

/// Valid UTF-8 that a terminal only shows: control characters and stray bytes become `\xHH`.
std::string printable(std::string_view text);
/// The same, keeping line breaks.
std::string printable_lines(std::string_view text);

/// The columns that printable text takes on a terminal.
std::size_t display_width(std::string_view text);

/// A user's word as a message shows it: printable, short, and between back-ticks.
std::string ticked(std::string_view text);

/// " Did you mean `x`?" for a near miss, else a list of the candidates, else nothing.
std::string suggestion(std::string_view word, const std::vector<std::string_view>& candidates);

}  // namespace samestep
