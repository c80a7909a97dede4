#include "explain/origin/origin.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <samestep/text.hpp>

#include "explain/origin/differences.hpp"
#include "explain/origin/traced_build.hpp"
#include "explain/rebuild/bisection.hpp"
#include "util/job_pool.hpp"

namespace samestep::tool {
namespace {

/// How far before the divergence a hidden difference is looked for. Frame 0 always is.
constexpr std::uint32_t frames_traced = 600;
constexpr std::size_t most_origins = 4;
constexpr std::size_t most_tried_alone = 16;
constexpr int most_calls_followed = 3;

using Differences = std::vector<ValueDifference>;
/// Positions in those.
using Chosen = std::vector<std::size_t>;

class OriginSearch {
 public:
  OriginSearch(const RunPair& pair, const OriginRequest& request)
      : pair_(pair), request_(request) {}

  Origin run() {
    build();
    const RunPair::Outcome first = play_both();
    if (first.parting_frame != pair_.frame())
      throw ExperimentError("tracing the values moves the fault");
    origin_.is_undisturbed = pair_.are_undisturbed(reference_, first.run);
    differences_ = known_differences_in(first.run);
    if (request_.ignores_earlier_frames) {
      std::erase_if(differences_,
                    [&](const ValueDifference& one) { return one.frame != pair_.frame(); });
    }
    const Chosen chosen = choose();
    for (const std::size_t one : chosen) origin_.lines.push_back(line_of(differences_[one]));
    find_loop();
    // A variable with no value is followed by the line that reads it.
    const auto read =
        std::ranges::find_if_not(chosen, [&](std::size_t one) { return is_blank(one); });
    const std::optional<ValueDifference> main =
        read == chosen.end() ? std::nullopt : std::optional(differences_[*read]);
    if (main) describe(*main);
    try {
      look_at_operands(main);
    } catch (const ExperimentError& error) {
      if (error.is_timeout) throw;
    }
    return origin_;
  }

 private:
  TracedBuild& build_of(Role role) {
    return role == Role::reference && reference_build_ ? *reference_build_ : *subject_build_;
  }

  void build() {
    JobPool pool(2);
    pool.add(
        [&] { subject_build_.emplace(pair_.side(Role::subject), pair_.variant(Role::subject)); });
    if (&pair_.side(Role::reference) != &pair_.side(Role::subject)) {
      pool.add([&] {
        reference_build_.emplace(pair_.side(Role::reference), pair_.variant(Role::reference));
      });
    }
    pool.run();
  }

  Variant tracing(Role role) {
    Variant variant = build_of(role).variant();
    const std::uint32_t frame = pair_.frame();
    variant.plan.push_back(
        {"trace-values", decimal(frame - std::min(frame, frames_traced)), decimal(frame)});
    return variant;
  }

  RunPair::Outcome play_subject(const std::vector<Words>& orders) {
    Variant variant = tracing(Role::subject);
    variant.plan.push_back({"compare-values", utf8(reference_.record) + ".values"});
    variant.plan.insert(variant.plan.end(), orders.begin(), orders.end());
    return pair_.play_subject(variant, reference_);
  }

  RunPair::Outcome play_both() {
    reference_ = pair_.play_reference(tracing(Role::reference));
    return play_subject({});
  }

  Differences known_differences_in(const Run& run) {
    Differences found = differences_in(run);
    std::erase_if(found, [&](const ValueDifference& one) {
      return subject_build_->site(one.site) == nullptr;
    });
    return found;
  }

  const ValueSite& site_of(const ValueDifference& difference) {
    return *subject_build_->site(difference.site);
  }

  bool is_blank(std::size_t one) {
    return site_of(differences_[one]).kind == ValueSite::Kind::blank_variable;
  }

  /// Whether the frame matches if these sites get the reference's values.
  bool cure(Chosen chosen) {
    std::ranges::sort(chosen);
    std::vector<Words> orders;
    for (const std::size_t one : chosen) orders.push_back({"force", hex64(differences_[one].site)});
    try {
      return !play_subject(orders).parting_frame;
    } catch (const ExperimentError&) {
      // A value that does not fit the rest of the state can crash the run.
      return false;
    }
  }

  /// The earliest that cure it, in order; or none.
  Chosen earliest_cure(Chosen candidates) {
    Chosen needed;
    if (candidates.empty()) return needed;
    if (cure(candidates) && find_needed(candidates, needed, most_origins,
                                        [&](const Chosen& some) { return cure(some); })) {
      std::ranges::sort(needed);
      return needed;
    }
    std::ranges::stable_partition(
        candidates, [&](std::size_t one) { return differences_[one].frame == pair_.frame(); });
    candidates.resize(std::min(candidates.size(), most_tried_alone));
    const auto alone =
        std::ranges::find_if(candidates, [&](std::size_t one) { return cure({one}); });
    return alone == candidates.end() ? Chosen() : Chosen{*alone};
  }

  /// A variable whose type cannot hold the reference's value cures nothing, though it came first.
  std::size_t through_unforcible_variables(std::size_t chosen) {
    for (std::size_t earlier = chosen; earlier-- > 0;) {
      const ValueSite& site = site_of(differences_[earlier]);
      if (!differences_[earlier].is_forcible && !site.name.empty() &&
          std::ranges::count(site_of(differences_[chosen]).statement->tokens, site.name) != 0)
        chosen = earlier;
    }
    return chosen;
  }

  Chosen choose() {
    Chosen forcible;
    for (std::size_t one = 0; one < differences_.size(); ++one) {
      if (differences_[one].is_forcible) forcible.push_back(one);
    }
    Chosen chosen = earliest_cure(forcible);
    origin_.is_proved = !chosen.empty();
    if (origin_.is_proved && is_blank(chosen.front())) {
      std::erase_if(forcible, [&](std::size_t one) { return is_blank(one); });
      std::ranges::copy(earliest_cure(forcible), std::back_inserter(chosen));
    } else if (origin_.is_proved) {
      chosen.front() = through_unforcible_variables(chosen.front());
    } else if (const std::optional<std::size_t> first = first_on_the_frame()) {
      chosen = {*first};
    }
    return chosen;
  }

  std::optional<std::size_t> first_on_the_frame() {
    for (std::size_t one = 0; one < differences_.size(); ++one) {
      if (differences_[one].frame == pair_.frame() && !is_blank(one)) return one;
    }
    return std::nullopt;
  }

  std::string values_of(const ValueDifference& difference) {
    const ValueSite& site = site_of(difference);
    const auto [expected, actual] = difference.texts(site.kind == ValueSite::Kind::condition);
    const std::string when = difference.frame == pair_.frame() ? ""
                             : difference.frame ? fmt::format("on frame {}, ", *difference.frame)
                                                : "before `main`, ";
    return fmt::format("{}`{}` is {} {} and {} {}", when, site.expression, expected,
                       pair_.where(Role::reference), actual, pair_.where(Role::subject));
  }

  Location line_of(const ValueDifference& difference) {
    const ValueSite& site = site_of(difference);
    Location line = subject_build_->location_of(site.place, *site.statement);
    line.note = site.kind == ValueSite::Kind::blank_variable
                    ? fmt::format("`{}` is declared with no value", site.name)
                    : values_of(difference);
    line.role = "origin";
    return line;
  }

  void describe(const ValueDifference& difference) {
    origin_.tokens = site_of(difference).statement->tokens;
    origin_.is_a_float = difference.is_of_floats();
    origin_.is_an_integer = difference.is_of_integers();
    origin_.has_two_types = difference.expected.type != difference.actual.type;
  }

  void find_loop() {
    for (const ValueDifference& difference : differences_) {
      const TracedStatement& statement = *site_of(difference).statement;
      if (difference.frame != pair_.frame()) continue;
      for (const TracedLoop& loop : statement.loops) {
        if (std::ranges::find_first_of(statement.tokens, loop.variables) == statement.tokens.end())
          continue;
        origin_.loop = {subject_build_->location_of(loop.place, statement), loop.range};
        if (const auto declared = subject_build_->declaration_of(loop.container, loop.place))
          origin_.loop->declaration = pair_.side(Role::subject).location_of(declared->place);
        return;
      }
    }
  }

  /// Of the statement on that line. Empty if tracing them moves the fault.
  std::optional<Differences> differing_operands(const Location& line) {
    std::vector<Location> lines{line};
    if (request_.writer) lines.push_back(*request_.writer);
    JobPool pool(2);
    pool.add([&] { subject_build_->refine(lines); });
    if (reference_build_) pool.add([&] { reference_build_->refine(lines); });
    pool.run();
    const RunPair::Outcome outcome = play_both();
    if (outcome.parting_frame != pair_.frame()) return std::nullopt;
    refined_ = outcome.run;
    Differences operands = known_differences_in(outcome.run);
    std::erase_if(operands,
                  [&](const ValueDifference& one) { return !is_operand_on(line, one.site); });
    return operands;
  }

  bool is_operand_on(const Location& line, std::uint64_t key) {
    const ValueSite* site = subject_build_->site(key);
    return site != nullptr && site->kind == ValueSite::Kind::operand &&
           subject_build_->is_on(line, *site);
  }

  void look_at_operands(const std::optional<ValueDifference>& main) {
    if (main ? !main->frame : !request_.writer) return;
    const Location line = main ? line_of(*main) : *request_.writer;
    std::optional<Differences> operands = differing_operands(line);
    if (!operands) return;
    for (const Run* run : {&refined_, &reference_})
      note_index_outside(*run, main ? main->frame : pair_.frame());
    if (operands->empty()) return note_equal_operands(line);
    for (int calls = 0; operands && !operands->empty(); ++calls) {
      const ValueDifference operand = first_of(*operands);
      const std::optional<Location> caller =
          calls < most_calls_followed ? caller_that_passed(operand) : std::nullopt;
      if (!caller) return note_operand(operand);
      origin_.lines.insert(origin_.lines.begin(), *caller);
      operands = differing_operands(*caller);
      origin_.tokens = subject_build_->tokens_on(*caller);
    }
  }

  void note_equal_operands(const Location& line) {
    origin_.has_only_integers = origin_.is_an_integer;
    for (const Words& seen : refined_.recorded("kind")) {
      if (!is_operand_on(line, parse_hex64(seen.at(0)).value_or(0))) continue;
      origin_.has_equal_operands = true;
      origin_.has_only_integers &= seen.at(1) == "i" || seen.at(1) == "u";
    }
  }

  std::vector<Location> stack_in(const Run& run, std::string_view word) {
    std::vector<Location> stack;
    for (const Words& line : run.recorded(word)) {
      stack.push_back({pair_.side(Role::subject).context().name_of(path_of(line.at(0))),
                       parse_count(line.at(1)).value_or(0), line.at(2), line.at(3), "origin"});
    }
    return stack;
  }

  /// A parameter that differs was made to by the call.
  std::optional<Location> caller_that_passed(const ValueDifference& operand) {
    const ValueSite& site = site_of(operand);
    const std::string variable = site.expression.substr(0, site.expression.find_first_of(".[-"));
    if (!request_.follows_operands || std::ranges::count(site.statement->inputs, variable) == 0 ||
        site.expression.find("->") != std::string::npos)
      return std::nullopt;
    std::vector<Location> stack = stack_in(play_subject({{"inquire", operand.read}}).run, "reader");
    if (stack.size() < 2) return std::nullopt;
    stack[1].note =
        fmt::format("in its call of {}(), {}", site.statement->function, values_of(operand));
    return stack[1];
  }

  /// An element differs if its index does, and then the index is the one.
  const ValueDifference& first_of(const Differences& operands) {
    const ValueDifference* first = &operands.front();
    for (const ValueDifference& other : operands) {
      const std::string& outer = site_of(*first).expression;
      if (other.frame == first->frame &&
          outer.find(site_of(other).expression, outer.find('[')) != std::string::npos)
        first = &other;
    }
    return *first;
  }

  void note_index_outside(const Run& run, std::optional<std::uint32_t> frame) {
    for (const Words& seen : run.recorded("outside")) {
      const ValueSite* site = subject_build_->site(parse_hex64(seen.at(0)).value_or(0));
      if (site == nullptr || parse_count(seen.at(1)) < frame || origin_.index_outside) continue;
      origin_.index_outside = subject_build_->location_of(site->place, *site->statement);
      origin_.index_outside->note = fmt::format("`{}` has the index {}, in an array of {}",
                                                site->expression, seen.at(2), seen.at(3));
    }
  }

  void note_operand(const ValueDifference& difference) {
    const ValueSite& site = site_of(difference);
    DifferingOperand& operand =
        origin_.operand.emplace(DifferingOperand{site.expression, site.name});
    // It says more than the value that the statement makes of it.
    const auto line = std::ranges::find_if(
        origin_.lines, [&](const Location& one) { return subject_build_->is_on(one, site); });
    if (line == origin_.lines.end())
      origin_.lines.push_back(line_of(difference));
    else
      line->note = values_of(difference);
    if (const auto declared = subject_build_->declaration_of(site.name, site.place)) {
      operand.scope = declared->scope;
      operand.declaration = pair_.side(Role::subject).location_of(declared->place);
    }
    if (!request_.follows_operands || difference.place.empty() || !difference.frame) return;
    // A long watch on a busy page gives up, so a short one comes first.
    for (const std::uint32_t from : {*difference.frame - std::min(*difference.frame, 1U), 0U}) {
      operand.last_store = stack_in(
          play_subject({{"inquire", difference.read, difference.place, decimal(from)}}).run,
          "store");
      if (!operand.last_store.empty()) return;
    }
  }

  const RunPair& pair_;
  const OriginRequest& request_;
  std::optional<TracedBuild> subject_build_;
  /// Empty if both runs are of one program.
  std::optional<TracedBuild> reference_build_;
  Run reference_;
  /// The latest in which operands were traced.
  Run refined_;
  Differences differences_;
  Origin origin_;
};

}  // namespace

Origin find_origin(const RunPair& pair, const OriginRequest& request) {
  Progress& progress = pair.side(Role::subject).context().progress;
  Progress::Step step(progress, "trace the values");
  try {
    Origin origin = OriginSearch(pair, request).run();
    step.finish(counted(origin.lines.size(), "line"));
    for (const Location& line : origin.lines) progress.note("it begins at " + location_text(line));
    return origin;
  } catch (const ExperimentError& error) {
    step.finish(error.what());
    throw;
  }
}

}  // namespace samestep::tool
