#include "host_plans.hpp"

#include <algorithm>
#include <array>
#include <samestep/text.hpp>

#include <list>
#include "read_descriptions.hpp"
#include "seen_reads.hpp"

namespace samestep::detail {
namespace {

/// Besides the first variant, which sets a variable that is unset and unsets one that is set.
constexpr std::array<const char*, 4> usual_values{"0", "1", "37", "true"};

constexpr std::uint32_t file_variant_count = 2;

struct Candidate {
  HostRead read;
  /// It was not seen, since this platform cannot see all such reads.
  bool is_assumed = false;
  /// Whether some run had an answer that matters for it, and played to the end.
  bool was_varied = false;
  bool was_unavailable = false;
};
using Candidates = std::vector<Candidate*>;

/// A game may refuse to start without its files, or give up on a frame that takes minutes. Its
/// players then never get another state.
bool may_stop_the_game(const Variation::Rule& rule) {
  if (rule.kind == ReadKind::clock)
    return rule.variant == static_cast<std::uint32_t>(ClockVariant::far_faster);
  return rule.kind == ReadKind::file || rule.kind == ReadKind::environment ||
         rule.kind == ReadKind::identity || rule.kind == ReadKind::cpu_features;
}

/// Whether a run that is the same with that answer shows that the read is harmless.
bool is_decisive(const Variation::Rule& rule, const HostRead& read) {
  if (rule.kind == ReadKind::clock) return may_stop_the_game(rule);
  if (rule.kind == ReadKind::file)
    return rule.variant == static_cast<std::uint32_t>(FileVariant::other_presence);
  return rule.kind != ReadKind::file_order || !read.is_absent;
}

std::optional<std::string> value_for(const HostRead& read, std::uint32_t variant) {
  const auto nearby = [&](std::size_t word) {
    return word < read.nearby_words.size() ? std::optional("=" + read.nearby_words[word])
                                           : std::nullopt;
  };
  if (read.kind == ReadKind::file && variant >= file_variant_count)
    return nearby(variant - file_variant_count);
  if (read.kind != ReadKind::environment) return "";
  if (variant == 0) return read.is_absent ? "=1" : "";
  if (variant > usual_values.size()) return nearby(variant - 1 - usual_values.size());
  return variant == 2 && read.is_absent ? std::nullopt
                                        : std::optional(concat({"=", usual_values[variant - 1]}));
}

/// What a varied run saw of the candidate.
void learn(const HostRead& seen, HostRead& known) {
  const bool is_within = known.kind == ReadKind::file && starts_with(seen.name, known.name + '/');
  known.is_opened = known.is_opened || is_within || (seen.name == known.name && seen.is_opened);
  known.is_too_frequent =
      known.is_too_frequent || (seen.name == known.name && seen.is_too_frequent);
}

bool is_unproved(const Candidate& candidate) {
  const HostRead& read = candidate.read;
  const bool has_unknown_contents = read.kind == ReadKind::file && read.is_absent && read.is_opened;
  return !candidate.is_assumed &&
         (!candidate.was_varied || has_unknown_contents || read.is_too_frequent);
}

std::string why_not_varied(const Candidate& candidate) {
  const HostRead& read = candidate.read;
  if (read.kind == ReadKind::unvariable) return "the trial has no other answer to give for it";
  if (read.is_too_frequent)
    return "it is read so often that only the start of the script was varied";
  if (candidate.was_unavailable) return "this machine could not be made to give another answer";
  if (read.kind == ReadKind::file_order)
    return "it has under two entries here, so they have no other order";
  if (read.kind == ReadKind::clock) return "the run stops when the clocks run far faster";
  if (read.kind != ReadKind::file) return "the run stops with every other answer that was tried";
  return read.is_absent
             ? "it is absent here, so what it holds on a player's machine could not be tried"
             : "the run stops without it, so its contents may matter. Declare it as an asset";
}

class ReadPlanner {
 public:
  ReadPlanner(const TrialSetting& setting, const OutcomeOf& outcome_of)
      : setting_(setting), outcome_of_(outcome_of), allowed_(setting.policy.allowances.size()) {}

  TrialPlan plan(bool is_cpu) {
    const HostWatcher* watcher = HostWatcher::registered;
    const bool sees_instructions = watcher != nullptr && watcher->sees_instructions();
    plan_.underlying_trials = {"memory", "addresses"};
    if (is_cpu && !sees_instructions) {
      plan_.caveat = "it needs a runner for x86-64 Linux that is linked dynamically with glibc";
      return plan_;
    }
    plan_.has_looked = watcher != nullptr;
    for (const HostRead& read : outcome_of_({}).reads) {
      if (is_cpu == (read.kind >= ReadKind::approximation)) consider({read});
    }
    if (!is_cpu) assume_unseen_reads(sees_instructions);
    for (auto kind = ReadKind::file_order; kind <= ReadKind::cpu_features;
         kind = static_cast<ReadKind>(static_cast<int>(kind) + 1)) {
      vary_kind(kind);
    }
    list_what_is_left();
    return plan_;
  }

 private:
  [[nodiscard]] std::optional<std::size_t> allowance_for(const HostRead& read) const {
    const std::vector<ReadPolicy::Allowance>& allowances = setting_.policy.allowances;
    for (std::size_t i = 0; i < allowances.size(); ++i) {
      if (glob_matches(allowances[i].name, read.name)) return i;
    }
    return std::nullopt;
  }

  [[nodiscard]] bool was_read(ReadKind kind) const {
    const std::vector<HostRead> reads = outcome_of_({}).reads;
    return std::any_of(reads.begin(), reads.end(),
                       [&](const HostRead& read) { return read.kind == kind; });
  }

  void consider(const Candidate& candidate) {
    if (const auto allowance = allowance_for(candidate.read))
      return allowed_[*allowance].push_back(candidate.read);
    // A folder that is here has only the one other answer, and a game may refuse to run without it.
    candidates_.emplace_back(candidate).was_varied =
        candidate.read.is_folder && !candidate.read.is_absent;
  }

  void assume_unseen_reads(bool sees_instructions) {
    const auto assume = [&](ReadKind kind) {
      if (!was_read(kind)) consider({{kind, sole_name_of(kind)}, true});
    };
    // Half the C library uses it.
    assume(ReadKind::locale);
    if (sees_instructions) return;
    assume(ReadKind::time_zone);
    plan_.caveat =
        "on this platform it cannot see instructions that read a counter or a random number";
    if (plan_.has_looked) return;
    assume(ReadKind::clock);
    plan_.caveat =
        "on this platform it cannot see reads of files, folders, variables, the core count, "
        "entropy "
        "or identity";
  }

  [[nodiscard]] std::vector<std::uint32_t> variants_of(const Candidate& candidate) const {
    const auto first = [](std::size_t count) {
      std::vector<std::uint32_t> variants(count);
      for (std::uint32_t i = 0; i < count; ++i) variants[i] = i;
      return variants;
    };
    switch (candidate.read.kind) {
      case ReadKind::core_count:
        if (setting_.is_thorough) return {3, 1, 8, 32, 2, 4, 5, 64};
        return {3, 1, 8, 32};
      case ReadKind::clock: {
        std::vector<std::uint32_t> clocks =
            first(was_read(ReadKind::time_zone) || setting_.is_thorough ? clock_variant_count : 5);
        clocks.erase(clocks.begin());
        return clocks;
      }
      case ReadKind::file_order: return first(setting_.is_thorough ? 7 : 3);
      case ReadKind::entropy: return first(setting_.is_thorough ? 9 : 5);
      case ReadKind::locale:
        if (!plan_.has_looked) return first(1);
        return first(candidate.is_assumed ? 2 : std::size(foreign_locales));
      case ReadKind::environment: return first(1 + usual_values.size() + most_nearby_words);
      case ReadKind::identity:
      case ReadKind::cpu_features: return first(3);
      case ReadKind::file: return first(file_variant_count + most_nearby_words);
      case ReadKind::approximation: return first(2);
      case ReadKind::unvariable: return {};
      default: return first(1);
    }
  }

  void vary_kind(ReadKind kind) {
    Candidates all;
    for (Candidate& candidate : candidates_) {
      if (candidate.read.kind == kind) all.push_back(&candidate);
    }
    if (all.empty()) return;
    for (const std::uint32_t variant : variants_of(*all.front())) {
      Candidates named;
      for (Candidate* candidate : all) {
        if (value_for(candidate->read, variant)) named.push_back(candidate);
      }
      splits_left_ = setting_.is_thorough ? 64 : 8;
      vary({kind, variant}, named);
      // One read can hide another, as with `fast && !safe`.
      const bool is_switch_like = kind == ReadKind::file || kind == ReadKind::environment;
      if (!is_switch_like || variant != 0 || named.size() > (setting_.is_thorough ? 64U : 8U))
        continue;
      for (Candidate* candidate : named) vary({kind, variant}, {candidate});
    }
  }

  void vary(Variation::Rule rule, const Candidates& candidates) {
    if (has_failed_ || candidates.empty()) return;
    rule.is_thorough = setting_.is_thorough;
    Variation variation{rule};
    for (const Candidate* candidate : candidates) {
      variation.targets.push_back(
          {candidate->read.name, *value_for(candidate->read, rule.variant)});
      variation.is_needed_before_main =
          variation.is_needed_before_main || candidate->read.is_before_main;
    }
    const Run run = Run::varying(std::move(variation));
    const auto is_the_same_run = [&](const Run& other) { return other.value == run.value; };
    if (std::any_of(plan_.runs.begin(), plan_.runs.end(), is_the_same_run)) return;
    const Outcome outcome = outcome_of_(run);
    if (outcome.has_stopped() && may_stop_the_game(rule)) return vary_each_half(rule, candidates);
    plan_.runs.push_back(run);
    has_failed_ = outcome.failed();
    for (Candidate* candidate : candidates) {
      const bool is_unavailable = outcome.kind == Outcome::Kind::unavailable;
      candidate->was_unavailable = candidate->was_unavailable || is_unavailable;
      candidate->was_varied =
          candidate->was_varied || (!is_unavailable && is_decisive(rule, candidate->read));
      for (const HostRead& read : outcome.reads) learn(read, candidate->read);
    }
    if (rule.kind == ReadKind::environment && rule.variant == 0)
      vary_newly_read(rule, candidates, outcome.reads);
  }

  /// With `dev && god_mode`, the second variable is read only once the first is set.
  void vary_newly_read(const Variation::Rule& rule, Candidates candidates,
                       const std::vector<HostRead>& seen) {
    const std::size_t known = candidates.size();
    for (const HostRead& read : seen) {
      const auto has_its_name = [&](const Candidate& one) { return one.read.name == read.name; };
      if (allowance_for(read) || later_candidates_.size() == 16 ||
          std::any_of(candidates_.begin(), candidates_.end(), has_its_name) ||
          std::any_of(later_candidates_.begin(), later_candidates_.end(), has_its_name)) {
        continue;
      }
      candidates.push_back(&later_candidates_.emplace_back(Candidate{read}));
    }
    if (candidates.size() != known) vary(rule, candidates);
  }

  /// So that a read which stops the run does not hide the others.
  void vary_each_half(const Variation::Rule& rule, const Candidates& candidates) {
    if (candidates.size() < 2 || splits_left_ == 0) return;
    --splits_left_;
    const auto middle = candidates.begin() + static_cast<std::ptrdiff_t>(candidates.size() / 2);
    vary(rule, {candidates.begin(), middle});
    vary(rule, {middle, candidates.end()});
  }

  void list_what_is_left() {
    const auto add = [&](const HostRead& read, std::string name, std::string reason,
                         bool is_allowed) {
      plan_.unvaried.push_back({{info(cause_kind_of(read.kind)).name, std::move(name),
                                 subject_of(read), std::move(reason), is_allowed},
                                read.stack});
    };
    std::string unchanged;
    for (const Candidate& candidate : candidates_) {
      if (candidate.is_assumed && candidate.was_unavailable)
        unchanged += concat({unchanged.empty() ? "" : " or ", subject_of(candidate.read)});
      if (is_unproved(candidate))
        add(candidate.read, candidate.read.name, why_not_varied(candidate), false);
    }
    if (!unchanged.empty())
      plan_.caveat +=
          concat({plan_.caveat.empty() ? "on this platform it cannot change " : ", or change ",
                  unchanged});
    for (std::size_t i = 0; i < allowed_.size(); ++i) {
      if (allowed_[i].empty()) continue;
      const ReadPolicy::Allowance& allowance = setting_.policy.allowances[i];
      add(allowed_[i].front(), allowance.name, allowance.reason, true);
      if (allowed_[i].size() > 1)
        plan_.unvaried.back().read.subject +=
            concat({" and ", decimal(allowed_[i].size() - 1), " more"});
    }
  }

  const TrialSetting& setting_;
  const OutcomeOf& outcome_of_;
  std::vector<Candidate> candidates_;
  /// Those that only a varied run reads.
  std::list<Candidate> later_candidates_;
  /// For each allowance.
  std::vector<std::vector<HostRead>> allowed_;
  TrialPlan plan_;
  unsigned splits_left_ = 0;
  bool has_failed_ = false;
};

}  // namespace

TrialPlan plan_for_reads(std::string_view trial, const TrialSetting& setting,
                         const OutcomeOf& outcome_of) {
  return ReadPlanner(setting, outcome_of).plan(trial == "cpu");
}

}  // namespace samestep::detail
