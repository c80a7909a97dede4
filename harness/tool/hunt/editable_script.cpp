#include "hunt/editable_script.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <samestep/text.hpp>

namespace samestep::tool {

void EditableScript::tidy() {
  std::erase_if(moves, [&](const Move& move) { return move.first > frames; });
  for (Move& move : moves) {
    move.last = std::clamp(move.last, move.first, frames);
    move.player %= players;
  }
  std::ranges::stable_sort(moves, {}, &Move::first);
}

std::set<std::string> EditableScript::verbs() const {
  std::set<std::string> used;
  for (const Move& move : moves) used.insert(move.verb);
  return used;
}

std::string line_of(const Move& move) {
  std::string line =
      concat({decimal(move.first), move.last == move.first ? "" : ".." + decimal(move.last), " ",
              signed_decimal(move.player), " ", quote_if_needed(move.verb)});
  for (const std::string& argument : move.arguments)
    line.append(" ").append(quote_if_needed(argument));
  return line;
}

std::string EditableScript::text() const {
  std::string lines =
      fmt::format("samestep-script 1\nseed {}\nplayers {}\nframes {}\n", seed, players, frames);
  for (const auto& [name, value] : settings) {
    lines += concat({"set ", quote_if_needed(name), " ", quote_if_needed(value), "\n"});
  }
  for (const auto& [name, line] : assets) lines += *line;
  for (const Move& move : moves) lines.append(line_of(move)).append("\n");
  return lines;
}

EditableScript editable_copy_of(const Script& script) {
  EditableScript input{script.seed, script.players, script.frames, {}, {}, {}};
  for (const ScriptSetting& setting : script.settings)
    input.settings.emplace(setting.name, setting.value);
  for (const ScriptAsset& asset : script.assets) {
    input.assets.emplace(asset.name,
                         std::make_shared<const std::string>(asset_line(asset.name, asset.bytes)));
  }
  for (const ScriptCommand& command : script.commands) {
    const Span<std::string_view> words = script.words_of(command);
    input.moves.push_back({command.first_frame,
                           command.last_frame,
                           command.player,
                           std::string(words[0]),
                           {words.begin() + 1, words.end()}});
  }
  input.tidy();
  return input;
}

}  // namespace samestep::tool
