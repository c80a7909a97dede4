// One script: which presets disagree on it, with which, and why.
#pragma once

#include <optional>
#include <vector>

#include "explain/panel.hpp"
#include "matrix/trial_placement.hpp"

namespace samestep::tool {

class ScriptCase {
 public:
  /// The players are in order of preference as the reference.
  ScriptCase(Matrix& matrix, Workshops& workshops, std::list<Player> players)
      : panel_(matrix, workshops, std::move(players)) {}

  /// Judges every player, chooses the reference, and finds each group's frame and fields.
  void open();
  /// Adds a job for each player whose trials are due.
  void add_trials(const TrialPlacement& placement, JobPool& pool);
  void investigate();

  [[nodiscard]] const std::list<Player>& players() const { return panel_.players; }

 private:
  /// Presets whose traces are the same from first to last. The first is the cheapest to work on.
  struct Group {
    std::vector<Player*> members;
    Diagnosis diagnosis;
  };

  void judge_without_golden();
  [[nodiscard]] bool is_wanted(const Player& player) const;
  void choose_reference();
  void form_groups();
  void hold_to_recording();
  /// When not even the reference matches the golden.
  void explain_the_reference();
  bool find_a_better_reference();

  Panel panel_;
  Player* reference_ = nullptr;
  std::vector<Group> groups_;
  std::optional<Diagnosis> of_reference_;
};

}  // namespace samestep::tool
