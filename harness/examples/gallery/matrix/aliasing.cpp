// A float is changed through a pointer to an integer, which an optimiser assumes cannot happen.
#include <cstring>
#include <samestep/samestep.hpp>

namespace {

template <bool Mended>
float halved(float* value, float* same_value) {
  *value = 8;
  if constexpr (Mended) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, same_value, sizeof bits);
    bits -= 1U << 23U;
    std::memcpy(same_value, &bits, sizeof bits);
  } else {
    *reinterpret_cast<std::uint32_t*>(same_value) -= 1U << 23U;  // the fault
  }
  return *value;
}

template <bool Mended>
struct Anvil {
  float heat = 0;
  std::int32_t blows = 0;

  explicit Anvil(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    // As if it were in another file.
    float (*const volatile cool)(float*, float*) = halved<Mended>;
    if (!frame.commands.empty()) blows = static_cast<std::int32_t>(cool(&heat, &heat));
  }

  template <class V>
  void describe(V& v) {
    v("blows", blows);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Anvil<false>, "aliasing", 1)
SAMESTEP_SIMULATION(Anvil<true>, "aliasing-mended", 1)
