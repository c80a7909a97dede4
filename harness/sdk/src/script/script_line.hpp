// One line of a script, as the parts of the parser see it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <samestep/script.hpp>
#include <samestep/text.hpp>
#include <string_view>
#include <vector>

namespace samestep::detail {

using Problem = std::optional<Error>;

struct ScriptLine {
  Script& script;
  LineOffset offset = 0;
  std::vector<std::string_view> words{};

  [[nodiscard]] Error error(std::size_t word, std::initializer_list<std::string_view> text) const {
    return script.error_at(offset, word, concat(text));
  }

  [[nodiscard]] Problem expect_words(std::size_t count, std::string_view example) const {
    if (words.size() == count) return std::nullopt;
    return error(std::min(words.size(), count),
                 {words.size() < count ? "the line is incomplete" : "the line has a word too many",
                  ". Write it like ", example, "."});
  }
};

Problem parse_asset(const ScriptLine& line);
/// Sorts them, and reads those that name a file.
Problem load_assets(Script& script, Files* files);

bool is_recording_keyword(std::string_view keyword);
Problem parse_recording_line(const ScriptLine& line, std::string_view keyword);
/// Gives it its length, and drops the commands of a frame that was never finished.
Problem finish_recording(Script& script);

}  // namespace samestep::detail
