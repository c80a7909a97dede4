#include <algorithm>
#include <array>
#include <optional>
#include <samestep/script.hpp>
#include <samestep/text.hpp>
#include <utility>

#include "../util/utf8.hpp"
#include "lexer.hpp"
#include "numbers.hpp"
#include "script_line.hpp"

namespace samestep {
namespace {

using detail::Problem;

bool is_plain_text(std::string_view text) {
  while (!text.empty()) {
    const std::optional<detail::CodePoint> character = detail::decode_utf8(text);
    if (!character || (character->value < ' ' && character->value != '\t')) return false;
    text.remove_prefix(character->size);
  }
  return true;
}

class Parser : detail::ScriptLine {
 public:
  explicit Parser(Script& parsed) : ScriptLine{parsed} {}

  Problem parse() {
    // No word is longer than it is written, so the storage never moves under the views.
    script.word_storage.reserve(script.text.size());
    std::string_view rest = script.text;
    while (!rest.empty()) {
      offset = static_cast<LineOffset>(script.text.size() - rest.size());
      const bool has_its_end = rest.find('\n') != std::string_view::npos;
      Problem problem = parse_line(take_until(rest, '\n'));
      const bool was_torn_by_a_crash =
          !has_its_end && script.recorded && !script.recorded->was_closed;
      if (problem && !was_torn_by_a_crash) return problem;
    }
    if (Problem problem = script.recorded ? detail::finish_recording(script) : Problem())
      return problem;
    if (script.frames == 0) {
      return Error{Status::damaged,
                   concat({printable(script.path), ": the script does not say how long it is. ",
                           "Add a line such as `frames 300`."})};
    }
    if (Problem problem = check_settings_are_unique()) return problem;
    return check_command_ranges();
  }

 private:
  Problem parse_line(std::string_view line) {
    detail::split_words(line, words);
    if (words.empty()) return std::nullopt;
    if (Problem problem = store_words()) return problem;
    const bool is_first = std::exchange(is_first_line_, false);

    if (words[0].find_first_of("0123456789+-") == 0) return parse_command();
    const std::string keyword = ascii_lower(words[0]);
    if (keyword == "samestep-script" || keyword == "samestep-recording") {
      return parse_signature(keyword, is_first);
    }
    if (script.recorded && detail::is_recording_keyword(keyword)) {
      return detail::parse_recording_line(*this, keyword);
    }
    if (keyword == "seed" || keyword == "players" || keyword == "frames") {
      return parse_header(keyword);
    }
    if (keyword == "set") return parse_setting();
    if (keyword == "goal") return parse_goal();
    if (keyword == "asset") return detail::parse_asset(*this);
    if (keyword.find_first_not_of("<=>|") == std::string::npos && keyword.size() >= 7) {
      return error(0, {"the script holds merge markers. Resolve the conflict."});
    }
    return error(0, {"unknown keyword ", ticked(words[0]), "; a command begins with its frame.",
                     suggestion(words[0], {"seed", "players", "frames", "set", "asset", "goal"})});
  }

  /// Turns each word as written into its value.
  Problem store_words() {
    std::vector<char>& storage = script.word_storage;
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (!is_plain_text(words[i])) {
        return error(i, {"this is not UTF-8 text. Save the script as UTF-8."});
      }
      const std::optional<std::string> value = unquote(words[i]);
      if (!value) {
        return error(i, {R"(a quoted word ends at its closing quote, and escapes only \", \\ and )",
                         R"(\xHH.)"});
      }
      storage.insert(storage.end(), value->begin(), value->end());
      words[i] = {storage.data() + storage.size() - value->size(), value->size()};
    }
    return std::nullopt;
  }

  Problem parse_signature(const std::string& keyword, bool is_first) {
    if (!is_first)
      return error(0, {ticked(keyword), " can only come first. Move it or remove it."});
    if (Problem problem = expect_words(2, concat({"`", keyword, " 1`"}))) return problem;
    if (words[1] != "1") {
      return error(1, {"this release reads script format 1. A later one needs a newer samestep."});
    }
    if (keyword == "samestep-recording") script.recorded.emplace();
    return std::nullopt;
  }

  Problem parse_header(const std::string& keyword) {
    if (Problem problem = expect_words(2, concat({"`", keyword, " 2`"}))) return problem;
    for (const ScriptSetting& earlier : script.header) {
      if (ascii_lower(earlier.name) == keyword) {
        return error(0, {ticked(keyword), " is given twice. Remove one of them."});
      }
    }
    script.header.push_back({words[0], words[1], offset});

    if (keyword == "seed") {
      const Expected<std::uint64_t> seed = detail::parse_unsigned(words[1]);
      if (!seed) return error(1, {seed.error().message});
      script.seed = *seed;
      return std::nullopt;
    }
    const bool is_players = keyword == "players";
    const Expected<std::int64_t> count = detail::parse_integer_within(
        words[1], 1, is_players ? std::int64_t{most_players} : std::int64_t{most_frames});
    if (!count) return error(1, {count.error().message});
    if (is_players) {
      script.players = static_cast<int>(*count);
    } else {
      script.frames = static_cast<std::uint32_t>(*count);
    }
    return std::nullopt;
  }

  Problem parse_setting() {
    if (Problem problem = expect_words(3, R"(`set speed 100` or `set title "two words"`)")) {
      return problem;
    }
    script.settings.push_back({words[1], words[2], offset});
    return std::nullopt;
  }

  Problem parse_goal() {
    if (Problem problem = expect_words(4, "`goal deaths >= 2`")) return problem;
    constexpr std::array<std::string_view, 6> comparisons{"==", "!=", "<", "<=", ">", ">="};
    if (std::find(comparisons.begin(), comparisons.end(), words[2]) == comparisons.end()) {
      return error(2, {ticked(words[2]), " is not a comparison. Choose from: == != < <= > >="});
    }
    const Expected<std::int64_t> value = detail::parse_integer(words[3]);
    if (!value) return error(3, {value.error().message});
    script.goals.push_back({words[1], words[2], *value, offset});
    return std::nullopt;
  }

  Problem parse_command() {
    const std::size_t dots = words[0].find("..");
    const Expected<std::int64_t> first = detail::parse_integer(words[0].substr(0, dots));
    const Expected<std::int64_t> last =
        dots == std::string_view::npos ? first : detail::parse_integer(words[0].substr(dots + 2));
    if (!first || !last || *last > most_frames) {
      return error(0, {ticked(words[0]), " is not a frame or a range of frames up to ",
                       decimal(most_frames), ". Write it like 137 or 20..60."});
    }
    if (*first < 1) return error(0, {"frame 0 is the state before any step. Commands start at 1."});
    if (*last < *first) return error(0, {"the range runs backwards. Put the first frame first."});
    if (words.size() < 3) return expect_words(3, "`137 0 bomb`: frame, player, verb");
    const Expected<std::int64_t> player =
        detail::parse_integer_within(words[1], 0, most_players - 1);
    if (!player) return error(1, {"the player comes after the frame: ", player.error().message});

    script.commands.push_back({static_cast<std::uint32_t>(*first),
                               static_cast<std::uint32_t>(*last), static_cast<int>(*player),
                               static_cast<std::uint32_t>(script.words.size()),
                               static_cast<std::uint32_t>(words.size() - 2), offset});
    script.words.insert(script.words.end(), words.begin() + 2, words.end());
    return std::nullopt;
  }

  Problem check_settings_are_unique() {
    std::vector<ScriptSetting>& settings = script.settings;
    std::sort(settings.begin(), settings.end(), [](const ScriptSetting& a, const ScriptSetting& b) {
      return std::make_pair(a.name, a.line) < std::make_pair(b.name, b.line);
    });
    for (std::size_t i = 1; i < settings.size(); ++i) {
      if (settings[i].name != settings[i - 1].name) continue;
      offset = settings[i].line;
      return error(1, {ticked(settings[i].name), " is set twice. Remove one of them."});
    }
    return std::nullopt;
  }

  Problem check_command_ranges() {
    for (const ScriptCommand& command : script.commands) {
      offset = command.line;
      if (command.last_frame > script.frames) {
        return error(0, {"frame ", decimal(command.last_frame), " is past the script's last, ",
                         decimal(script.frames), ". Raise `frames` or move the command."});
      }
      if (command.player >= script.players) {
        return error(1, {"there is no player ", signed_decimal(command.player), " in a match of ",
                         signed_decimal(script.players),
                         ": players count from 0. Raise `players` or change the command."});
      }
    }
    return std::nullopt;
  }

  bool is_first_line_ = true;
};

}  // namespace

Expected<Script> parse_script(std::string bytes, const std::string& path, Files* files) {
  Script script;
  script.path = path;
  script.text = detail::decode_script(std::move(bytes));
  if (Problem problem = Parser(script).parse()) return std::move(*problem);
  if (Problem problem = detail::load_assets(script, files)) return std::move(*problem);
  return script;
}

Expected<Script> read_script(Files& files, const std::string& path) {
  Expected<std::string> bytes = read_whole_file(files, path, most_script_bytes);
  if (!bytes) return bytes.error();
  return parse_script(std::move(*bytes), path, &files);
}

}  // namespace samestep
