// A long has 32 bits on Windows, and the product needs more.
#include <samestep/samestep.hpp>

namespace {

template <bool Mended>
struct Market {
  std::uint32_t price = 3'000'000;
  std::uint32_t tax = 0;

  explicit Market(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    if (frame.commands.empty()) return;
    if constexpr (Mended) {
      tax = static_cast<std::uint32_t>(std::uint64_t{price} * 1900 / 10000);
    } else {
      const unsigned long wide = price;  // the fault
      tax = static_cast<std::uint32_t>(wide * 1900 / 10000);
    }
  }

  template <class V>
  void describe(V& v) {
    v("price", price);
    v("tax", tax);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Market<false>, "type-width", 1)
SAMESTEP_SIMULATION(Market<true>, "type-width-mended", 1)
