// What a simulation is given: its setup, each frame's commands, and views to present.
#pragma once

#include <cstddef>
#include <cstdint>
#include <samestep/bytes.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace samestep {

/// Receives what a simulation makes of its input. The runner turns a refusal into an error that
/// points at the script's line. Input that has no listener panics when it is refused.
class InputListener {
 public:
  /// An asset counts as a setting.
  virtual void setting_read(std::string_view name) = 0;
  virtual void setting_refused(std::string_view name, std::string_view reason) = 0;
  /// `word` is 0 for the verb, and counts the arguments from 1.
  virtual void command_refused(std::size_t command, std::size_t word, std::string_view reason) = 0;

 protected:
  ~InputListener() = default;
};

struct Setting {
  std::string name;
  std::string value;
};

struct Asset {
  std::string name;
  std::string bytes;
};

/// An asset's bytes, which also read as text. A zero byte follows them.
struct AssetView : ByteView {
  using ByteView::ByteView;

  [[nodiscard]] std::string_view text() const {
    return {reinterpret_cast<const char*>(data()), size()};
  }
  operator std::string_view() const { return text(); }
};

/// A reader without a fallback refuses a script that lacks the setting or the asset.
struct Setup {
  std::uint64_t seed = 0;
  int players = 1;
  int workers = 1;
  std::vector<Setting> settings;
  InputListener* listener = nullptr;
  std::vector<Asset> assets{};

  /// Whether there is a setting or an asset of that name.
  [[nodiscard]] bool has(std::string_view name) const;
  [[nodiscard]] std::int64_t integer(std::string_view name) const;
  [[nodiscard]] std::int64_t integer(std::string_view name, std::int64_t fallback) const;
  /// Refuses a value outside `least..most`, and returns the fallback for it.
  [[nodiscard]] std::int64_t integer(std::string_view name, std::int64_t fallback,
                                     std::int64_t least, std::int64_t most) const;
  [[nodiscard]] float f32(std::string_view name, float fallback) const;
  [[nodiscard]] double f64(std::string_view name, double fallback) const;
  [[nodiscard]] std::string_view text(std::string_view name) const;
  [[nodiscard]] std::string_view text(std::string_view name, std::string_view fallback) const;
  [[nodiscard]] AssetView asset(std::string_view name) const;

  /// Refuses the script because of a setting or an asset, or of "seed" or "players".
  void refuse(std::string_view name, std::string_view reason) const;
};

/// A reader refuses an argument that is absent or of another type, and returns zero for it.
struct Command {
  int player = 0;
  std::string_view verb;
  Span<std::string_view> arguments;
  InputListener* listener = nullptr;
  std::size_t index_in_script = 0;

  [[nodiscard]] std::int64_t integer(std::size_t index) const;
  [[nodiscard]] std::string_view word(std::size_t index) const;
  /// Two hexadecimal digits for each byte.
  [[nodiscard]] Bytes bytes(std::size_t index) const;
  [[nodiscard]] float f32(std::size_t index) const;
  [[nodiscard]] double f64(std::size_t index) const;

  void refuse(std::string_view reason) const;
};

struct Frame {
  /// The frame that this step produces, from 1.
  std::uint32_t number = 0;
  Span<Command> commands;
};

struct View {
  /// How far the picture is from the previous frame (0) to the current one (1).
  float alpha = 0;
  int local_player = 0;
};

}  // namespace samestep
