// A script in a form that is easy to change.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <samestep/script.hpp>
#include <set>
#include <string>
#include <vector>

namespace samestep::tool {

struct Move {
  std::uint32_t first = 1;
  std::uint32_t last = 1;
  int player = 0;
  std::string verb;
  std::vector<std::string> arguments;

  bool operator==(const Move&) const = default;
};

struct EditableScript {
  std::uint64_t seed = 0;
  int players = 1;
  std::uint32_t frames = 1;
  std::map<std::string, std::string> settings;
  /// Each as a line that holds its bytes, which many scripts share.
  std::map<std::string, std::shared_ptr<const std::string>> assets;
  /// By first frame, once it is tidy.
  std::vector<Move> moves;

  bool operator==(const EditableScript&) const = default;

  /// Sorts the moves, and fits them to the frames and the players.
  void tidy();
  [[nodiscard]] std::set<std::string> verbs() const;
  /// It begins with the signature, which is what parts it from the script before it in a batch.
  [[nodiscard]] std::string text() const;
};

/// Without its goals, which no other match would reach.
EditableScript editable_copy_of(const Script& script);

std::string line_of(const Move& move);

}  // namespace samestep::tool
