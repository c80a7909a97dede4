// Makes a simulation in C one of the runner's.
#include <samestep/c_simulation.hpp>
#include <samestep/text.hpp>

#include "described.hpp"
#include "handles.hpp"
#include "session.hpp"

namespace samestep {
namespace c {
namespace {

class SteppedMatch final : public Match {
 public:
  SteppedMatch(const samestep_simulation& simulation, const Setup& setup)
      : simulation_(simulation),
        self_(simulation.create(handle_of(setup))),
        state_(simulation, self_) {}
  ~SteppedMatch() override {
    if (simulation_.destroy != nullptr) simulation_.destroy(self_);
  }

  void step(const Frame& frame) override { simulation_.step(self_, frame_.convert(frame)); }

  bool present(const View& view) override {
    if (simulation_.present != nullptr) simulation_.present(self_, view.alpha, view.local_player);
    return simulation_.present != nullptr;
  }

  State& state() override { return state_; }

  Goals goals() override {
    Goals reported;
    if (simulation_.report_goals != nullptr) simulation_.report_goals(self_, handle_of(reported));
    return reported;
  }

 private:
  const samestep_simulation& simulation_;
  void* self_;
  DescribedState state_;
  FrameForC frame_;
};

const samestep_simulation& simulation_at(const void* context) {
  return *static_cast<const samestep_simulation*>(context);
}

std::unique_ptr<Match> start_stepped(const void* context, const Setup& setup) {
  return std::make_unique<SteppedMatch>(simulation_at(context), setup);
}

Rules rules_at(const void* context) { return declared_rules(simulation_at(context)); }

std::optional<Verbs> verbs_at(const void* context) {
  const auto declare = simulation_at(context).declare_verbs;
  std::optional<Verbs> declared;
  if (declare != nullptr) declare(handle_of(declared.emplace()));
  return declared;
}

void play_own_loop(const void* context, LoopHost& host) {
  Session session(host);
  simulation_at(context).play(session.handle());
  if (const std::optional<std::string> rule = session.broken_invariant())
    host.broke_at_the_end(*rule);
}

/// A hook that would never run must not look as if it checked something.
std::string_view flaw_of(const samestep_simulation& given) {
  if (given.name == nullptr || !detail::is_simulation_name(given.name)) {
    return "its name is made of ASCII letters, digits, _, - and .";
  }
  if (given.play != nullptr) {
    const bool has_other_hooks = given.create || given.step || given.describe || given.destroy ||
                                 given.check_invariants || given.report_goals || given.present ||
                                 given.after_restore || given.save_state || given.load_state;
    return has_other_hooks
               ? "with `play`, it can have no hooks but `declare_rules` and `declare_verbs`"
               : "";
  }
  if (!given.create || !given.step || !given.describe) {
    return "it needs `create`, `step` and `describe`, or else `play`";
  }
  return !given.save_state == !given.load_state ? "" : "`save_state` and `load_state` go together";
}

}  // namespace
}  // namespace c

Simulation simulation_of(const samestep_simulation& given) {
  if (const std::string_view flaw = c::flaw_of(given); !flaw.empty()) {
    panic(concat({"the simulation ", ticked(given.name == nullptr ? "" : given.name), ": ", flaw}));
  }
  Simulation simulation{given.name, given.version};
  simulation.rules = {&c::rules_at, &given};
  simulation.verbs = {&c::verbs_at, &given};
  if (given.play != nullptr) {
    simulation.own_loop = {&c::play_own_loop, &given};
  } else {
    simulation.start = {&c::start_stepped, &given};
    simulation.can_restore = !given.observe_only;
    simulation.can_present = given.present != nullptr;
  }
  return simulation;
}

}  // namespace samestep

void samestep_register(const samestep_simulation* simulation) {
  // The list that it joins lasts as long as the program.
  new samestep::detail::Registration(samestep::simulation_of(*simulation));
}  // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks)
