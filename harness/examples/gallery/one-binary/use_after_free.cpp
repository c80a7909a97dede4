// A reference into a vector is used after the vector has grown.
#include <samestep/samestep.hpp>
#include <vector>

namespace {

template <bool Mended>
struct Nest {
  std::vector<std::int32_t> ages{5};
  std::int32_t food = 100;

  explicit Nest(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    if (frame.commands.empty()) return;
    const std::int32_t* parent = ages.data();
    ages.resize(ages.size() + 4);
    food -= Mended ? ages.front() : *parent;  // fault
  }

  template <class V>
  void describe(V& v) {
    v("ages", ages);
    v("food", food);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Nest<false>, "use-after-free", 1)
SAMESTEP_SIMULATION(Nest<true>, "use-after-free-mended", 1)
