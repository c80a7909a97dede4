// Four bytes of a level are copied into a number.
#include <array>
#include <cstring>
#include <samestep/samestep.hpp>

namespace {

template <bool Mended>
struct Level {
  std::uint32_t exit = 0;

  explicit Level(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    if (frame.commands.empty()) return;
    const std::array<std::uint8_t, 4> bytes{1, 2, 3, 4};
    if constexpr (Mended) {
      for (const std::uint8_t byte : bytes) exit = exit << 8U | byte;
    } else {
      std::memcpy(&exit, bytes.data(), sizeof(exit));  // the fault
    }
  }

  template <class V>
  void describe(V& v) {
    v("exit", exit);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Level<false>, "byte-order", 1)
SAMESTEP_SIMULATION(Level<true>, "byte-order-mended", 1)
