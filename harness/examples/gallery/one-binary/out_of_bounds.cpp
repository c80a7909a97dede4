// A unit on the edge of the map looks at the tile beyond it.
#include <samestep/samestep.hpp>
#include <vector>

namespace {

template <bool Mended>
struct Lookout {
  std::vector<std::uint8_t> heights;
  std::uint32_t x = 6;
  std::uint8_t cover = 0;

  explicit Lookout(const samestep::Setup& /*setup*/) : heights(8, 3) {}

  void step(const samestep::Frame& frame) {
    x += static_cast<std::uint32_t>(frame.commands.size());
    if (Mended && x + 1 >= heights.size()) return;
    cover = heights[x + 1];  // fault
  }

  template <class V>
  void describe(V& v) {
    v("heights", heights);
    v("x", x);
    v("cover", cover);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Lookout<false>, "out-of-bounds", 1)
SAMESTEP_SIMULATION(Lookout<true>, "out-of-bounds-mended", 1)
