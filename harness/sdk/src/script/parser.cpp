#include <algorithm>
#include <array>
#include <optional>
#include <samestep/script.hpp>
#include <samestep/text.hpp>
#include <utility>

#include "../util/utf8.hpp"
#include "lexer.hpp"
#include "numbers.hpp"

namespace samestep {
namespace {

using Problem = std::optional<Error>;

bool is_plain_text(std::string_view text) {
  while (!text.empty()) {
    const std::optional<detail::CodePoint> character = detail::decode_utf8(text);
    if (!character || (character->value < ' ' && character->value != '\t')) return false;
    text.remove_prefix(character->size);
  }
  return true;
}

class Parser {
 public:
  explicit Parser(Script& script) : script_(script) {}

  Problem parse() {
    // No word is longer than it is written, so the storage never moves under the views.
    script_.word_storage.reserve(script_.text.size());
    std::string_view rest = script_.text;
    while (!rest.empty()) {
      line_ = static_cast<LineOffset>(script_.text.size() - rest.size());
      if (Problem problem = parse_line(take_until(rest, '\n'))) return problem;
    }
    if (script_.frames == 0) {
      return Error{Status::damaged,
                   concat({printable(script_.path), ": the script does not say how long it is. ",
                           "Add a line such as `frames 300`."})};
    }
    if (Problem problem = check_settings_are_unique()) return problem;
    return check_command_ranges();
  }

 private:
  [[nodiscard]] Error error(std::size_t word, std::initializer_list<std::string_view> text) const {
    return script_.error_at(line_, word, concat(text));
  }

  Problem parse_line(std::string_view line) {
    detail::split_words(line, words_);
    if (words_.empty()) return std::nullopt;
    if (Problem problem = store_words()) return problem;
    const bool is_first = std::exchange(is_first_line_, false);

    if (words_[0].find_first_of("0123456789+-") == 0) return parse_command();
    const std::string keyword = ascii_lower(words_[0]);
    if (keyword == "samestep-script") return parse_signature(is_first);
    if (keyword == "seed" || keyword == "players" || keyword == "frames") {
      return parse_header(keyword);
    }
    if (keyword == "set") return parse_setting();
    if (keyword == "goal") return parse_goal();
    if (keyword == "asset") {
      return error(0, {"this release has no assets. Pass what the simulation needs with `set`."});
    }
    if (keyword.find_first_not_of("<=>|") == std::string::npos && keyword.size() >= 7) {
      return error(0, {"the script holds merge markers. Resolve the conflict."});
    }
    return error(0, {"unknown keyword ", ticked(words_[0]), "; a command begins with its frame.",
                     suggestion(words_[0], {"seed", "players", "frames", "set", "goal"})});
  }

  /// Turns each word as written into its value.
  Problem store_words() {
    std::vector<char>& storage = script_.word_storage;
    for (std::size_t i = 0; i < words_.size(); ++i) {
      if (!is_plain_text(words_[i])) {
        return error(i, {"this is not UTF-8 text. Save the script as UTF-8."});
      }
      const std::optional<std::string> value = unquote(words_[i]);
      if (!value) {
        return error(i, {R"(a quoted word ends at its closing quote, and escapes only \", \\ and )",
                         R"(\xHH.)"});
      }
      storage.insert(storage.end(), value->begin(), value->end());
      words_[i] = {storage.data() + storage.size() - value->size(), value->size()};
    }
    return std::nullopt;
  }

  [[nodiscard]] Problem expect_words(std::size_t count, std::string_view example) const {
    if (words_.size() == count) return std::nullopt;
    return error(std::min(words_.size(), count),
                 {words_.size() < count ? "the line is incomplete" : "the line has a word too many",
                  ". Write it like ", example, "."});
  }

  [[nodiscard]] Problem parse_signature(bool is_first) const {
    if (!is_first)
      return error(0, {"`samestep-script` can only come first. Move it or remove it."});
    if (Problem problem = expect_words(2, "`samestep-script 1`")) return problem;
    if (words_[1] == "1") return std::nullopt;
    return error(1, {"this release reads script format 1. A later one needs a newer samestep."});
  }

  Problem parse_header(const std::string& keyword) {
    if (Problem problem = expect_words(2, concat({"`", keyword, " 2`"}))) return problem;
    for (const ScriptSetting& earlier : script_.header) {
      if (ascii_lower(earlier.name) == keyword) {
        return error(0, {ticked(keyword), " is given twice. Remove one of them."});
      }
    }
    script_.header.push_back({words_[0], words_[1], line_});

    if (keyword == "seed") {
      const Expected<std::uint64_t> seed = detail::parse_unsigned(words_[1]);
      if (!seed) return error(1, {seed.error().message});
      script_.seed = *seed;
      return std::nullopt;
    }
    const bool is_players = keyword == "players";
    const Expected<std::int64_t> count = detail::parse_integer_within(
        words_[1], 1, is_players ? std::int64_t{most_players} : std::int64_t{most_frames});
    if (!count) return error(1, {count.error().message});
    if (is_players) {
      script_.players = static_cast<int>(*count);
    } else {
      script_.frames = static_cast<std::uint32_t>(*count);
    }
    return std::nullopt;
  }

  Problem parse_setting() {
    if (Problem problem = expect_words(3, R"(`set speed 100` or `set title "two words"`)")) {
      return problem;
    }
    script_.settings.push_back({words_[1], words_[2], line_});
    return std::nullopt;
  }

  Problem parse_goal() {
    if (Problem problem = expect_words(4, "`goal deaths >= 2`")) return problem;
    constexpr std::array<std::string_view, 6> comparisons{"==", "!=", "<", "<=", ">", ">="};
    if (std::find(comparisons.begin(), comparisons.end(), words_[2]) == comparisons.end()) {
      return error(2, {ticked(words_[2]), " is not a comparison. Choose from: == != < <= > >="});
    }
    const Expected<std::int64_t> value = detail::parse_integer(words_[3]);
    if (!value) return error(3, {value.error().message});
    script_.goals.push_back({words_[1], words_[2], *value, line_});
    return std::nullopt;
  }

  Problem parse_command() {
    const std::size_t dots = words_[0].find("..");
    const Expected<std::int64_t> first = detail::parse_integer(words_[0].substr(0, dots));
    const Expected<std::int64_t> last =
        dots == std::string_view::npos ? first : detail::parse_integer(words_[0].substr(dots + 2));
    if (!first || !last || *last > most_frames) {
      return error(0, {ticked(words_[0]), " is not a frame or a range of frames up to ",
                       decimal(most_frames), ". Write it like 137 or 20..60."});
    }
    if (*first < 1) return error(0, {"frame 0 is the state before any step. Commands start at 1."});
    if (*last < *first) return error(0, {"the range runs backwards. Put the first frame first."});
    if (words_.size() < 3) return expect_words(3, "`137 0 bomb`: frame, player, verb");
    const Expected<std::int64_t> player =
        detail::parse_integer_within(words_[1], 0, most_players - 1);
    if (!player) return error(1, {"the player comes after the frame: ", player.error().message});

    script_.commands.push_back({static_cast<std::uint32_t>(*first),
                                static_cast<std::uint32_t>(*last), static_cast<int>(*player),
                                static_cast<std::uint32_t>(script_.words.size()),
                                static_cast<std::uint32_t>(words_.size() - 2), line_});
    script_.words.insert(script_.words.end(), words_.begin() + 2, words_.end());
    return std::nullopt;
  }

  Problem check_settings_are_unique() {
    std::vector<ScriptSetting>& settings = script_.settings;
    std::sort(settings.begin(), settings.end(), [](const ScriptSetting& a, const ScriptSetting& b) {
      return std::make_pair(a.name, a.line) < std::make_pair(b.name, b.line);
    });
    for (std::size_t i = 1; i < settings.size(); ++i) {
      if (settings[i].name != settings[i - 1].name) continue;
      line_ = settings[i].line;
      return error(1, {ticked(settings[i].name), " is set twice. Remove one of them."});
    }
    return std::nullopt;
  }

  Problem check_command_ranges() {
    for (const ScriptCommand& command : script_.commands) {
      line_ = command.line;
      if (command.last_frame > script_.frames) {
        return error(0, {"frame ", decimal(command.last_frame), " is past the script's last, ",
                         decimal(script_.frames), ". Raise `frames` or move the command."});
      }
      if (command.player >= script_.players) {
        return error(1, {"there is no player ", signed_decimal(command.player), " in a match of ",
                         signed_decimal(script_.players),
                         ": players count from 0. Raise `players` or change the command."});
      }
    }
    return std::nullopt;
  }

  Script& script_;
  LineOffset line_ = 0;
  bool is_first_line_ = true;
  std::vector<std::string_view> words_;
};

}  // namespace

Expected<Script> parse_script(std::string bytes, const std::string& path) {
  Script script;
  script.path = path;
  script.text = detail::decode_script(std::move(bytes));
  if (Problem problem = Parser(script).parse()) return std::move(*problem);
  return script;
}

Expected<Script> read_script(Files& files, const std::string& path) {
  Expected<std::string> bytes = read_whole_file(files, path, most_script_bytes);
  if (!bytes) return bytes.error();
  return parse_script(std::move(*bytes), path);
}

}  // namespace samestep
