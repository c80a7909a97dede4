#include "explain/inquiry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <samestep/text.hpp>

#include "explain/binary_faults.hpp"
#include "explain/causes/sanitizer.hpp"
#include "explain/inference.hpp"
#include "explain/round.hpp"

namespace samestep::tool {
namespace {

constexpr std::size_t most_cures = 12;

class Inquiry {
 public:
  Inquiry(Panel& panel, const Player& reference, const Player& subject, Diagnosis& diagnosis)
      : panel_(panel),
        players_{&subject, &reference},
        pair_{panel.side_of(reference), panel.side_of(subject)},
        frames_(subject.result.frames + 1),
        diagnosis_(diagnosis),
        tried_(diagnosis.experiments) {}

  void run() {
    try {
      investigate();
      try_fixes(pair_, last_, frames_, cured_);
    } catch (const Unrepeatable& unrepeatable) {
      conclude({cause_of(unrepeatable)});
    } catch (const OutOfTime&) {
      diagnosis_.notes.emplace_back(
          "the time budget ran out. Run it again to go on: the experiments so far are kept");
      if (cured_.empty() && last_causes_.empty()) {
        conclude({unknown_cause()});
        last_causes_.front().fix = "give it more time";
      }
    }
    for (const CuredCause& cured : cured_) diagnosis_.causes.push_back(cured.cause);
    for (Cause& cause : last_causes_) {
      cause.evidence.insert(0, what_remains_);
      diagnosis_.causes.push_back(cause);
    }
  }

 private:
  void investigate() {
    for (;;) {
      Treatments kept;
      for (const CuredCause& cured : cured_) kept.push_back(cured.treatment);
      last_ = pair_.compare(kept);
      if (!last_.likeness.differs_next) return;
      const Scene scene{pair_, kept, last_, pair_.fields_of(last_)};
      what_remains_ = scene.what_remains();
      if (const auto fault = fault_of_one_binary(panel_, players_, scene.frame())) {
        return conclude({*fault});
      }
      check_the_tools();
      tried_before_ = tried_.size();
      if (cured_.size() == most_cures) return conclude({unknown_cause()});
      if (!advance(scene)) return;
    }
  }

  /// Finds at little cost most sides on which no experiment could be believed.
  void check_the_tools() {
    try {
      pair_.require_repeats(last_, last_.likeness.frames);
      const auto can_rebuild = [&](Role role) {
        return pair_.side(role).workshop().obstacle().empty();
      };
      if (cured_.empty() && std::ranges::all_of(both_roles, can_rebuild))
        pair_.require_unchanged_rebuild(last_, last_);
    } catch (const Mishap& mishap) {
      if (pair_.reference.workshop().obstacle().empty())
        pair_.subject.workshop().give_up(mishap.what());
    }
  }

  bool advance(const Scene& scene) {
    Round round(scene, frames_, cured_, tried_);
    if (round.try_each_alone() || round.try_together() || round.settle_for_fewer_fields() ||
        round.settle_for_another_match(true)) {
      return true;
    }
    const std::optional<Cause> untested = round.untested_suspect();
    const bool has_clues = untested && !untested->locations.empty();
    std::vector<Cause> causes =
        has_clues ? std::vector<Cause>() : infer_causes(scene, panel_, tried_);
    for (const auto& cause : {lesser_fault_of_one_binary(players_, scene.frame()), untested}) {
      if (causes.empty() && cause) causes.push_back(*cause);
    }
    if (causes.empty() && round.settle_for_another_match(false)) return true;
    if (!causes.empty()) {
      conclude(causes);
      return false;
    }
    conclude({unknown_cause()});
    add_undefined_behaviour(scene, last_causes_.front());
    return false;
  }

  void conclude(std::vector<Cause> causes) {
    for (Cause& cause : causes) cause.frame = last_.likeness.frames;
    last_causes_ = std::move(causes);
  }

  [[nodiscard]] Cause unknown_cause() const {
    Words tried(tried_.begin() + static_cast<std::ptrdiff_t>(tried_before_), tried_.end());
    for (const Role role : both_roles) {
      const std::string& obstacle = pair_.side(role).workshop().obstacle();
      const std::string line = "no experiment: " + obstacle;
      if (!obstacle.empty() && std::ranges::count(tried, line) == 0)
        tried.insert(tried.begin(), line);
    }
    return {
        "unknown", "likely",
        tried.empty() ? "nothing was tried" : fmt::format("it tried\n{}", fmt::join(tried, "\n")),
        "follow the first field back through `step`; code for one platform alone, or undefined "
        "behaviour, is the usual reason"};
  }

  void add_undefined_behaviour(const Scene& scene, Cause& cause) {
    try {
      const char* checks =
          "shift,bounds,bool,enum,integer-divide-by-zero,signed-integer-overflow,float-cast-"
          "overflow";
      for (const Site& site : nearest_to(scene.frame(), sanitize_all(scene, checks))) {
        if (site.last_frame == scene.frame())
          cause.locations.push_back(location_of(pair_.subject, site));
      }
      cause.evidence += cause.locations.empty()
                            ? "\nthe sanitizer: nothing on this frame"
                            : "\nthe sanitizer: undefined behaviour on this frame";
    } catch (const Mishap& mishap) {
      tried_.push_back(concat({"the sanitizer: ", mishap.what()}));
    }
  }

  Panel& panel_;
  std::vector<const Player*> players_;
  Pair pair_;
  std::uint32_t frames_;
  Diagnosis& diagnosis_;
  Words& tried_;
  /// How many were tried on earlier frames.
  std::size_t tried_before_ = 0;
  std::vector<CuredCause> cured_;
  /// What is said of the divergence that no cure reached.
  std::vector<Cause> last_causes_;
  Comparison last_;
  std::string what_remains_;
};

}  // namespace

void inquire(Panel& panel, const Player& reference, const Player& subject, Diagnosis& diagnosis) {
  Inquiry(panel, reference, subject, diagnosis).run();
}

}  // namespace samestep::tool
