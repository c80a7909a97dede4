#include <algorithm>
#include <samestep/simulation.hpp>

namespace samestep {
namespace {

const detail::Registration* latest_registration = nullptr;

}  // namespace

detail::Registration::Registration(const Simulation& registered) noexcept
    : simulation(registered), next(latest_registration) {
  latest_registration = this;
}

std::vector<Simulation> registered_simulations() {
  std::vector<Simulation> simulations;
  for (const detail::Registration* entry = latest_registration; entry != nullptr;
       entry = entry->next) {
    simulations.push_back(entry->simulation);
  }
  std::sort(simulations.begin(), simulations.end(),
            [](const Simulation& a, const Simulation& b) { return a.name < b.name; });
  return simulations;
}

}  // namespace samestep
