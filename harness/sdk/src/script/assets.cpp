#include <utility>

#include "script_line.hpp"

namespace samestep::detail {
namespace {

bool is_absolute(std::string_view path) {
  return starts_with(path, "/") || (path.size() > 2 && path.substr(1, 2) == ":/");
}

Problem read_asset(const Script& script, Files* files, ScriptAsset& asset) {
  if (files == nullptr) {
    return script.error_at(asset.line, 2, "no file can be read here. Write `asset NAME = BYTES`.");
  }
  const std::string folder = script.path.substr(0, script.path.find_last_of("/\\") + 1);
  Expected<std::string> bytes = read_whole_file(*files, folder + asset.file, most_asset_bytes);
  if (bytes) {
    asset.bytes = std::move(*bytes);
    return std::nullopt;
  }
  // Never `missing`, which would make the script's golden an orphan.
  const char* advice = bytes.error().status == Status::damaged
                           ? ""
                           : ". Name a file, by its path from the script's folder.";
  return script.error_at(asset.line, 2, bytes.error().message + advice);
}

}  // namespace

Problem parse_asset(const ScriptLine& line) {
  const std::vector<std::string_view>& words = line.words;
  if (words.size() > 2 && words[2] == "=") {
    if (Problem problem = line.expect_words(4, "`asset level = 00ff`")) return problem;
    const std::optional<Bytes> bytes = parse_hex_bytes(words[3]);
    if (!bytes) return line.error(3, {"write two hexadecimal digits for each byte, such as 00ff."});
    line.script.assets.push_back({words[1], {}, {bytes->begin(), bytes->end()}, line.offset});
    return std::nullopt;
  }
  if (Problem problem = line.expect_words(3, R"(`asset level "../levels/old mine.map"`)")) {
    return problem;
  }
  std::string file(words[2]);
  std::replace(file.begin(), file.end(), '\\', '/');
  if (file.empty() || is_absolute(file) || file.find('\0') != std::string::npos) {
    return line.error(2, {"give the file's path from the script's folder, so that it is found on ",
                          "every machine."});
  }
  line.script.assets.push_back({words[1], std::move(file), {}, line.offset});
  return std::nullopt;
}

Problem load_assets(Script& script, Files* files) {
  std::vector<ScriptAsset>& assets = script.assets;
  std::sort(assets.begin(), assets.end(), [](const ScriptAsset& a, const ScriptAsset& b) {
    return std::make_pair(a.name, a.line) < std::make_pair(b.name, b.line);
  });
  std::size_t size = 0;
  for (std::size_t i = 0; i < assets.size(); ++i) {
    ScriptAsset& asset = assets[i];
    const auto has_its_name = [&](const ScriptSetting& other) { return other.name == asset.name; };
    if ((i != 0 && asset.name == assets[i - 1].name) ||
        std::any_of(script.settings.begin(), script.settings.end(), has_its_name)) {
      return script.error_at(asset.line, 1,
                             "another asset or a setting has this name. Rename or remove one.");
    }
    if (Problem problem = asset.file.empty() ? Problem() : read_asset(script, files, asset)) {
      return problem;
    }
    size += asset.bytes.size();
    if (size > most_asset_bytes) {
      return script.error_at(asset.line, 2,
                             "the script's assets are over 256 MiB together. Use smaller ones.");
    }
  }
  return std::nullopt;
}

}  // namespace samestep::detail
