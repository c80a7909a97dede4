// Windows starts a new word when the type of a bit-field changes.
#include <cstring>
#include <samestep/samestep.hpp>

namespace {

struct Packet {
  std::uint8_t kind : 4;  // the fault
  std::uint32_t channel : 4;
};

template <bool Mended>
struct Radio {
  std::uint32_t code = 0;

  explicit Radio(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    if (frame.commands.empty()) return;
    Packet packet;
    std::memset(&packet, 0, sizeof(packet));
    packet.kind = 3;
    packet.channel = frame.number % 16;
    if constexpr (Mended) {
      code = packet.kind + packet.channel * 16U;
    } else {
      std::memcpy(&code, &packet, sizeof(code));
    }
  }

  template <class V>
  void describe(V& v) {
    v("code", code);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Radio<false>, "bit-field", 1)
SAMESTEP_SIMULATION(Radio<true>, "bit-field-mended", 1)
