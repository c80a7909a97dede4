// A new unit has no armour value, and fresh memory is usually zeros.
#include <memory>
#include <samestep/samestep.hpp>

namespace {

struct Unit {
  std::int32_t health;
  std::int32_t armour;

  template <class V>
  void describe(V& v) {
    v("health", health);
    v("armour", armour);
  }
};

template <bool Mended>
struct Barracks {
  std::unique_ptr<Unit> unit;

  explicit Barracks(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    if (frame.commands.empty()) return;
    unit.reset(Mended ? new Unit() : new Unit);  // fault
    unit->health = 100;
  }

  template <class V>
  void describe(V& v) {
    v("unit", unit);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Barracks<false>, "uninitialised-memory", 1)
SAMESTEP_SIMULATION(Barracks<true>, "uninitialised-memory-mended", 1)
