// Towns are paid in the order of a hash table, until the treasury is empty.
#include <map>
#include <samestep/samestep.hpp>
#include <type_traits>
#include <unordered_map>
#include <vector>

namespace {

template <bool Mended>
struct Realm {
  std::vector<std::uint32_t> paid;

  explicit Realm(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    if (frame.commands.empty()) return;
    std::conditional_t<Mended, std::map<std::uint32_t, bool>,
                       std::unordered_map<std::uint32_t, bool>>
        towns;
    for (std::uint32_t town = 0; town < 50; ++town) towns[town * 7919] = true;
    for (const auto& [town, is_loyal] : towns) {  // the fault
      if (is_loyal && paid.size() < 25) paid.push_back(town);
    }
  }

  template <class V>
  void describe(V& v) {
    v("paid", paid);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Realm<false>, "hash-order", 1)
SAMESTEP_SIMULATION(Realm<true>, "hash-order-mended", 1)
