#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "hunt/bag.hpp"
#include "hunt/batch.hpp"
#include "hunt/generator.hpp"
#include "hunt/options.hpp"

namespace samestep::tool {

using Seconds = std::chrono::duration<double>;

/// The hunt of one simulation. Batches are sized by the clock, but matches are judged one by one in
/// order, so that the findings do not depend on it.
class Pursuit {
 public:
  Pursuit(const Matrix& matrix, const Suite& suite, const HuntOptions& options, std::uint64_t seed);

  [[nodiscard]] bool is_over() const;
  /// Plays for about that long. Once the time that is `left` has passed, it starts no examination.
  void play_a_round(Seconds time, Seconds left);

  [[nodiscard]] const Ground& ground() const { return ground_; }
  [[nodiscard]] const Generator& generator() const { return generator_; }
  [[nodiscard]] const Bag& bag() const { return bag_; }
  [[nodiscard]] const HuntTally& tally() const { return tally_; }
  /// What failed in a shared process, and never alone.
  [[nodiscard]] const std::optional<Problem>& elusive() const { return elusive_; }

 private:
  struct Lane {
    const Station* station;
    Manner manner;
    /// There is none for a match that timed out in another lane, or comes after one that did.
    std::vector<std::optional<Glance>> glances{};
  };

  struct Doubt {
    const Lane* lane;
    Status status;
  };

  /// Of the doubts of one lane and status.
  struct Record {
    std::uint64_t seen = 0;
    std::uint64_t confirmed = 0;
  };

  [[nodiscard]] std::uint64_t number_of(std::uint64_t nth) const;
  /// Returns how many can be judged: those up to the first that timed out.
  std::size_t glance_at(const std::vector<Plot>& plots);
  [[nodiscard]] std::optional<Doubt> doubt_about(std::size_t index) const;
  void drop_idle_trials();
  void judge(const Plot& plot, std::size_t index);
  void settle(const Doubt& doubt, const Plot& plot, std::uint64_t number, Examination& found);
  void note_unconfirmed(const Doubt& doubt, const Plot& plot, std::uint64_t number);

  const Matrix& matrix_;
  const HuntOptions& options_;
  Ground ground_;
  std::optional<Vocabulary> declared_;
  Generator generator_;
  Bag bag_;
  std::vector<Lane> lanes_;
  std::map<std::pair<const Lane*, Status>, Record> records_;
  HuntTally tally_;
  std::optional<Problem> elusive_;
  bool hung_in_company_ = false;
  std::size_t last_round_size_ = 1;
  double matches_per_second_ = 1;
};

}  // namespace samestep::tool
