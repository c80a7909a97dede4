// Registers a simulation with the runner.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <samestep/detail/entry.hpp>
#include <samestep/detail/hook_traits.hpp>
#include <samestep/hooks.hpp>
#include <samestep/input.hpp>
#include <samestep/snapshot.hpp>
#include <string_view>
#include <type_traits>
#include <vector>

namespace samestep {

/// One match in progress.
class Match {
 public:
  Match() = default;
  Match(const Match&) = delete;
  Match& operator=(const Match&) = delete;
  virtual ~Match() = default;

  virtual void step(const Frame& frame) = 0;
  /// Returns false if the simulation has no `present`.
  virtual bool present(const View& view) = 0;
  virtual State& state() = 0;
  virtual Goals goals() = 0;
};

/// What the loop of a match plays against.
class LoopHost {
 public:
  [[nodiscard]] virtual const Setup& setup() const = 0;
  /// The match is at its next frame, from 0. Returns the input of the step after, if there is one.
  virtual std::optional<Frame> reached(Match& match) = 0;
  /// The loop checked this after it was told that there are no more frames, and it does not hold.
  virtual void broke_at_the_end(std::string_view rule) = 0;
  /// The loop broke its own rules, and gets no more frames.
  virtual void abandon(std::string_view reason) = 0;

 protected:
  ~LoopHost() = default;
};

/// A simulation, without its type.
struct Simulation {
  std::string_view name;
  std::uint32_t version = 0;
  detail::Entry<std::unique_ptr<Match>, const Setup&> start{};
  detail::Entry<Rules> rules{};
  /// Empty if the simulation declares none, and so takes any.
  detail::Entry<std::optional<Verbs>> verbs{};
  bool can_restore = false;
  bool can_present = false;
  /// In place of `start`, for a simulation that cannot be stepped from outside.
  detail::Entry<void, LoopHost&> own_loop{};
  /// Addresses that stand for its C++ type, and for the source file that registers it; or null.
  const void* type = nullptr;
  const void* source_file = nullptr;
};

template <class T>
Rules rules_of() {
  Rules rules;
  if constexpr (detail::has<detail::DeclareRules, T>) T::declare_rules(rules);
  return rules;
}

/// Every SAMESTEP_SIMULATION in the program, by name.
std::vector<Simulation> registered_simulations();

namespace detail {

template <class T>
class MatchOf final : public Match {
 public:
  explicit MatchOf(const Setup& setup) : simulation_(setup), state_(simulation_) {}

  static std::unique_ptr<Match> start(const Setup& setup) {
    return std::make_unique<MatchOf>(setup);
  }

  static std::optional<Verbs> verbs() {
    std::optional<Verbs> declared;
    if constexpr (has<DeclareVerbs, T>) T::declare_verbs(declared.emplace());
    return declared;
  }

  void step(const Frame& frame) override { simulation_.step(frame); }

  bool present([[maybe_unused]] const View& view) override {
    if constexpr (has<Present, T>) simulation_.present(view);
    return has<Present, T>;
  }

  State& state() override { return state_; }

  Goals goals() override {
    Goals reported;
    if constexpr (has<ReportGoals, T>) simulation_.report_goals(reported);
    return reported;
  }

 private:
  T simulation_;
  StateOf<T> state_;
};

/// The name is also a folder's, on every file system.
constexpr bool is_simulation_name(std::string_view name) {
  constexpr std::string_view allowed =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.";
  return !name.empty() && name.front() != '.' && name.front() != '-' &&
         name.find_first_not_of(allowed) == std::string_view::npos;
}

template <class T>
inline char type_tag = 0;
[[maybe_unused]] static char source_file_tag = 0;  // NOLINT(misc-definitions-in-headers)

constexpr Simulation tagged(Simulation simulation, const void* type,
                            const void* source_file) noexcept {
  simulation.type = type;
  simulation.source_file = source_file;
  return simulation;
}

/// A list that needs no allocation, so that it is safe to build before `main`.
struct Registration {
  explicit Registration(const Simulation& registered) noexcept;

  Simulation simulation;
  const Registration* next;
};

}  // namespace detail

template <class T>
constexpr Simulation simulation_of(std::string_view name, std::uint32_t version) noexcept {
  static_assert(std::is_constructible_v<T, const Setup&>,
                "samestep: a simulation needs a public constructor from `const samestep::Setup&`");
  return {name,
          version,
          &detail::MatchOf<T>::start,
          &rules_of<T>,
          &detail::MatchOf<T>::verbs,
          !detail::has<detail::ObserveOnly, T>,
          detail::has<detail::Present, T>};
}

}  // namespace samestep

#define SAMESTEP_JOIN_TOKENS(a, b) a##b
#define SAMESTEP_JOIN(a, b) SAMESTEP_JOIN_TOKENS(a, b)

/// Use it at namespace scope, in one of the runner's SOURCES.
#define SAMESTEP_SIMULATION(Type, name, version)                                               \
  static_assert(::samestep::detail::is_simulation_name(name),                                  \
                "samestep: a simulation's name is made of ASCII letters, digits, _, - and ."); \
  static const ::samestep::detail::Registration SAMESTEP_JOIN(                                 \
      samestep_registration_, __COUNTER__){::samestep::detail::tagged(                         \
      ::samestep::simulation_of<Type>(name, version), &::samestep::detail::type_tag<Type>,     \
      &::samestep::detail::source_file_tag)};
