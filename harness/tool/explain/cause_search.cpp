#include "explain/cause_search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <samestep/text.hpp>

#include "explain/binary_faults.hpp"
#include "explain/causes/sanitizer.hpp"
#include "explain/frame_search.hpp"
#include "explain/inference.hpp"

namespace samestep::tool {
namespace {

constexpr std::size_t most_causes = 12;

class CauseSearch {
 public:
  CauseSearch(ScriptRuns& runs, const PresetRun& reference, const PresetRun& subject,
              Diagnosis& diagnosis)
      : runs_(runs),
        preset_runs_{&subject, &reference},
        pair_{runs.side_of(reference), runs.side_of(subject)},
        frames_(subject.result.frames + 1),
        diagnosis_(diagnosis),
        tried_(diagnosis.experiments) {}

  void run() {
    try {
      explain_all();
      try_fixes(pair_, last_, frames_, removed_);
    } catch (const Unrepeatable& unrepeatable) {
      conclude({cause_of(unrepeatable)});
    } catch (const OutOfTime&) {
      diagnosis_.notes.emplace_back(
          "the time budget ran out. Run it again to go on: the experiments so far are kept");
      if (removed_.empty() && last_causes_.empty()) {
        conclude({unknown_cause()});
        last_causes_.front().fix = "give it more time";
      }
    }
    for (const RemovedCause& removed : removed_) diagnosis_.causes.push_back(removed.cause);
    for (Cause& cause : last_causes_) {
      cause.evidence.insert(0, what_remains_);
      diagnosis_.causes.push_back(cause);
    }
  }

 private:
  void explain_all() {
    for (;;) {
      VariantEdits kept;
      for (const RemovedCause& removed : removed_) kept.push_back(removed.edit);
      last_ = pair_.compare(kept);
      if (!last_.common.differs_next) return;
      const Divergence divergence{pair_, kept, last_, pair_.fields_of(last_)};
      what_remains_ = divergence.what_remains();
      if (const auto fault = fault_of_one_binary(runs_, preset_runs_, divergence.frame())) {
        return conclude({*fault});
      }
      check_the_tools();
      tried_before_ = tried_.size();
      if (removed_.size() == most_causes) return conclude({unknown_cause()});
      if (!advance(divergence)) return;
    }
  }

  /// Finds at little cost most sides on which no experiment could be trusted.
  void check_the_tools() {
    try {
      pair_.require_repeats(last_, last_.common.frames);
      const auto can_rebuild = [&](Role role) {
        return pair_.side(role).builder().obstacle().empty();
      };
      if (removed_.empty() && std::ranges::all_of(both_roles, can_rebuild))
        pair_.require_unchanged_rebuild(last_, last_);
    } catch (const ExperimentError& error) {
      if (pair_.reference.builder().obstacle().empty())
        pair_.subject.builder().give_up(error.what());
    }
  }

  bool advance(const Divergence& divergence) {
    FrameSearch search(divergence, frames_, removed_, tried_);
    if (search.try_each_alone() || search.try_together() || search.accept_fewer_fields() ||
        search.accept_another_match(true)) {
      return true;
    }
    const std::optional<Cause> untested = search.untested_hypothesis();
    const bool has_places = untested && !untested->locations.empty();
    std::vector<Cause> causes =
        has_places ? std::vector<Cause>() : infer_causes(divergence, runs_, tried_);
    for (const auto& cause :
         {lesser_fault_of_one_binary(preset_runs_, divergence.frame()), untested}) {
      if (causes.empty() && cause) causes.push_back(*cause);
    }
    if (causes.empty() && search.accept_another_match(false)) return true;
    if (!causes.empty()) {
      conclude(causes);
      return false;
    }
    conclude({unknown_cause()});
    add_undefined_behaviour(divergence, last_causes_.front());
    return false;
  }

  void conclude(std::vector<Cause> causes) {
    for (Cause& cause : causes) cause.frame = last_.common.frames;
    last_causes_ = std::move(causes);
  }

  [[nodiscard]] Cause unknown_cause() const {
    Words tried(tried_.begin() + static_cast<std::ptrdiff_t>(tried_before_), tried_.end());
    for (const Role role : both_roles) {
      const std::string& obstacle = pair_.side(role).builder().obstacle();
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

  void add_undefined_behaviour(const Divergence& divergence, Cause& cause) {
    try {
      const char* checks =
          "shift,bounds,bool,enum,integer-divide-by-zero,signed-integer-overflow,float-cast-"
          "overflow";
      for (const Site& site : nearest_to(divergence.frame(), sanitize_all(divergence, checks))) {
        if (site.last_frame == divergence.frame())
          cause.locations.push_back(location_of(pair_.subject, site));
      }
      cause.evidence += cause.locations.empty()
                            ? "\nthe sanitizer: nothing on this frame"
                            : "\nthe sanitizer: undefined behaviour on this frame";
    } catch (const ExperimentError& error) {
      tried_.push_back(concat({"the sanitizer: ", error.what()}));
    }
  }

  ScriptRuns& runs_;
  std::vector<const PresetRun*> preset_runs_;
  PresetPair pair_;
  std::uint32_t frames_;
  Diagnosis& diagnosis_;
  Words& tried_;
  /// How many were tried on earlier frames.
  std::size_t tried_before_ = 0;
  std::vector<RemovedCause> removed_;
  /// What is said of the divergence that no experiment removed.
  std::vector<Cause> last_causes_;
  Comparison last_;
  std::string what_remains_;
};

}  // namespace

void find_causes(ScriptRuns& runs, const PresetRun& reference, const PresetRun& subject,
                 Diagnosis& diagnosis) {
  CauseSearch(runs, reference, subject, diagnosis).run();
}

}  // namespace samestep::tool
