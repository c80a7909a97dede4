#include "explain/cause_search.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <samestep/text.hpp>

#include "explain/causes/shape.hpp"
#include "explain/frame_search.hpp"
#include "explain/origin_report.hpp"

namespace samestep::tool {
namespace {

constexpr std::size_t most_causes = 12;

class CauseSearch {
 public:
  CauseSearch(const ExperimentRunner& runner, const EvidenceSource& evidence, std::uint32_t frames,
              Diagnosis& diagnosis)
      : runner_(runner),
        evidence_(evidence),
        frames_(frames),
        diagnosis_(diagnosis),
        tried_(diagnosis.experiments) {}

  void run() {
    try {
      explain_all();
      add_origins();
      try_fixes(runner_, last_, frames_, removed_);
    } catch (const Unrepeatable& unrepeatable) {
      conclude({cause_of(unrepeatable)});
    } catch (const OutOfTime&) {
      diagnosis_.notes.emplace_back(
          "the time budget ran out. Run it again to continue: the experiments so far are kept");
      if (removed_.empty() && last_causes_.empty()) {
        conclude({unknown_cause()});
        last_causes_.front().fix = "give it more time";
        if (first_origin_) add_origin(last_causes_.front(), *first_origin_);
      }
    }
    for (const RemovedCause& removed : removed_) diagnosis_.causes.push_back(removed.cause);
    for (Cause& cause : last_causes_) {
      cause.evidence.insert(0, what_remains_);
      diagnosis_.causes.push_back(cause);
    }
    for (Cause& cause : diagnosis_.causes) aim_the_fix(cause);
    if (!why_no_origin_.empty() && std::ranges::none_of(diagnosis_.causes, has_a_line))
      diagnosis_.notes.push_back("the origin was not found: " + why_no_origin_);
  }

 private:
  void explain_all() {
    for (;;) {
      VariantEdits kept;
      for (const RemovedCause& removed : removed_) kept.push_back(removed.edit);
      last_ = runner_.compare(kept, std::nullopt);
      if (!last_.common.differs_next) return;
      Divergence divergence{runner_, kept, last_, runner_.fields_of(last_)};
      what_remains_ = divergence.what_remains();
      if (const auto fault = evidence_.fault_of_one_binary(divergence.frame())) {
        return conclude({*fault});
      }
      check_the_controls();
      tried_before_ = tried_.size();
      if (removed_.size() == most_causes) return conclude({unknown_cause()});
      // Tracing seldom leaves a rounding error as it was, and its look orders the experiments too.
      if (!shape_of(divergence.fields).has_rounding) divergence.origin = origin_of(divergence);
      if (const auto local = evidence_.unset_local(divergence)) return conclude({*local});
      if (advance(divergence)) continue;
      if (const std::optional<Origin> origin = origin_of(divergence))
        add_origin(last_causes_.front(), *origin);
      return;
    }
  }

  std::optional<Origin> origin_of(const Divergence& divergence) {
    const bool is_first = divergence.kept.empty();
    if (divergence.origin) return divergence.origin;
    if (!runner_.obstacles().empty() || (is_first && (first_origin_ || !why_no_origin_.empty())))
      return is_first ? first_origin_ : std::nullopt;
    try {
      Origin origin = evidence_.origin_of(divergence);
      if (is_first) first_origin_ = origin;
      return origin;
    } catch (const ExperimentError& error) {
      if (is_first) why_no_origin_ = error.what();
      return std::nullopt;
    }
  }

  /// Each cause's own origin shows once the others up to its frame are removed.
  void add_origins() {
    for (RemovedCause& removed : removed_) {
      VariantEdits others;
      for (const RemovedCause& other : removed_) {
        if (&other != &removed && other.cause.frame <= removed.cause.frame)
          others.push_back(other.edit);
      }
      const bool is_known = others.empty() && first_origin_;
      if (removed.cause.confidence != "verified" || (!is_known && has_a_line(removed.cause)))
        continue;
      const Comparison parting = runner_.compare(others, std::nullopt);
      if (parting.common.frames != removed.cause.frame) continue;
      const std::optional<Origin> origin =
          origin_of({runner_, others, parting, runner_.fields_of(parting)});
      // Beside a line that an experiment has proved, a guess would only mislead.
      if (origin && (origin->is_proved || !has_a_line(removed.cause)))
        add_origin(removed.cause, *origin);
    }
  }

  /// Finds at little cost most sides on which no experiment could be trusted.
  void check_the_controls() {
    try {
      runner_.require_repeats(last_, last_.common.frames);
      if (removed_.empty() && runner_.obstacles().empty())
        runner_.require_unchanged_rebuild(last_, last_);
    } catch (const ExperimentError& error) {
      runner_.give_up(error.what());
    }
  }

  bool advance(const Divergence& divergence) {
    const std::optional<Cause> outside =
        divergence.origin ? out_of_bounds_at(*divergence.origin) : std::nullopt;
    // Any experiment may move what lies beside an array, and so seem to help.
    if (outside) {
      conclude({*outside});
      return false;
    }
    FrameSearch search(divergence, frames_, removed_, tried_);
    if (search.try_each_alone(evidence_.hypotheses(divergence)) || search.try_together() ||
        search.accept_fewer_fields() || search.accept_another_match(true)) {
      return true;
    }
    const std::optional<Cause> untested = search.untested_hypothesis();
    const bool has_places = untested && !untested->locations.empty();
    std::vector<Cause> causes =
        has_places ? std::vector<Cause>() : evidence_.infer_causes(divergence, tried_);
    for (const auto& cause : {evidence_.lesser_fault_of_one_binary(divergence.frame()), untested}) {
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
    Words tried = runner_.obstacles();
    for (std::string& obstacle : tried) obstacle.insert(0, "no experiment: ");
    tried.insert(tried.end(), tried_.begin() + static_cast<std::ptrdiff_t>(tried_before_),
                 tried_.end());
    return make_cause(
        CauseKind::unknown,
        tried.empty() ? "nothing was tried" : fmt::format("it tried\n{}", fmt::join(tried, "\n")));
  }

  void add_undefined_behaviour(const Divergence& divergence, Cause& cause) {
    try {
      cause.locations = evidence_.undefined_behaviour(divergence);
      cause.evidence += cause.locations.empty()
                            ? "\nthe sanitizer: nothing on this frame"
                            : "\nthe sanitizer: undefined behaviour on this frame";
      const auto is_an_index = [](const Location& line) {
        return line.note.starts_with("an index");
      };
      if (cause.locations.empty() || !std::ranges::all_of(cause.locations, is_an_index)) return;
      Cause outside =
          make_cause(CauseKind::out_of_bounds,
                     "no experiment helped, and the sanitizer reports only this on the frame");
      outside.locations = cause.locations;
      conclude({outside});
    } catch (const ExperimentError& error) {
      tried_.push_back(concat({"the sanitizer: ", error.what()}));
    }
  }

  const ExperimentRunner& runner_;
  const EvidenceSource& evidence_;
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
  std::optional<Origin> first_origin_;
  std::string why_no_origin_;
};

}  // namespace

void find_causes(const ExperimentRunner& runner, const EvidenceSource& evidence,
                 std::uint32_t frames, Diagnosis& diagnosis) {
  CauseSearch(runner, evidence, frames, diagnosis).run();
}

}  // namespace samestep::tool
