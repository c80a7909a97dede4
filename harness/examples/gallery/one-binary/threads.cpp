// Each worker sums its share of the forces, so the rounding depends on how many there are.
#include <array>
#include <samestep/samestep.hpp>
#include <thread>
#include <vector>

namespace {

template <bool Mended>
struct Bridge {
  std::size_t workers;
  float load = 0;

  explicit Bridge(const samestep::Setup& setup)
      : workers(static_cast<std::size_t>(setup.workers)) {}

  void step(const samestep::Frame& frame) {
    if (frame.commands.empty()) return;
    const std::array<float, 4> forces{1e8F, 1, -1e8F, 1};
    std::vector<float> shares(Mended ? forces.size() : workers);
    std::vector<std::thread> threads;
    threads.reserve(workers);
    for (std::size_t worker = 0; worker < workers; ++worker) {
      threads.emplace_back([&, worker] {
        for (std::size_t i = worker; i < forces.size(); i += workers) {
          shares[Mended ? i : worker] += forces[i];
        }
      });
    }
    for (std::thread& thread : threads) thread.join();
    for (const float share : shares) load += share;
  }

  template <class V>
  void describe(V& v) {
    v("load", load);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Bridge<false>, "threads", 1)
SAMESTEP_SIMULATION(Bridge<true>, "threads-mended", 1)
