// Finds a simulation's optional hooks.
#pragma once

#include <samestep/bytes.hpp>
#include <samestep/detail/shape.hpp>
#include <samestep/hooks.hpp>
#include <samestep/input.hpp>
#include <type_traits>
#include <utility>

namespace samestep::detail {

template <class T>
using DeclareRules = decltype(T::declare_rules(std::declval<Rules&>()));
template <class T>
using DeclareVerbs = decltype(T::declare_verbs(std::declval<Verbs&>()));
template <class T>
using CheckInvariants = std::enable_if_t<
    std::is_void_v<decltype(std::declval<T&>().check_invariants(std::declval<Invariants&>()))>>;
template <class T>
using ReportGoals = decltype(std::declval<T&>().report_goals(std::declval<Goals&>()));
template <class T>
using AfterRestore = decltype(std::declval<T&>().after_restore());
template <class T>
using Present = decltype(std::declval<T&>().present(std::declval<const View&>()));
template <class T>
using SaveState = decltype(std::declval<T&>().save_state(std::declval<Bytes&>()));
template <class T>
using LoadState = decltype(std::declval<T&>().load_state(std::declval<ByteView>()));
template <class T>
using ObserveOnly = std::enable_if_t<T::observe_only>;

template <class T>
using DeclareRulesName = decltype(&T::declare_rules);
template <class T>
using DeclareVerbsName = decltype(&T::declare_verbs);
template <class T>
using CheckInvariantsName = decltype(&T::check_invariants);
template <class T>
using ReportGoalsName = decltype(&T::report_goals);
template <class T>
using AfterRestoreName = decltype(&T::after_restore);

/// A hook that is private or has the wrong signature would otherwise never run, and pass.
template <class T>
constexpr void require_callable_hooks() {
  static_assert(has<DeclareRules, T> || !declares<DeclareRulesName, T>,
                "samestep: write it as a public `static void declare_rules(samestep::Rules&)`");
  static_assert(has<DeclareVerbs, T> || !declares<DeclareVerbsName, T>,
                "samestep: write it as a public `static void declare_verbs(samestep::Verbs&)`");
  static_assert(has<CheckInvariants, T> || !declares<CheckInvariantsName, T>,
                "samestep: write it as a public `void check_invariants(samestep::Invariants&)`");
  static_assert(has<ReportGoals, T> || !declares<ReportGoalsName, T>,
                "samestep: write it as a public `void report_goals(samestep::Goals&)`");
  static_assert(has<AfterRestore, T> || !declares<AfterRestoreName, T>,
                "samestep: write it as a public `void after_restore()`");
  static_assert(has<SaveState, T> == has<LoadState, T>,
                "samestep: a simulation that saves itself needs both `void "
                "save_state(samestep::Bytes&)` and `bool load_state(samestep::ByteView)`");
}

}  // namespace samestep::detail
