#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <unordered_map>

#include "probes.hpp"

// The C library's `sin` for 32-bit PowerPC has an instruction that QEMU 7.2 refuses. A simulation
// that never calls it must not be held up by the probe.
#if defined(__linux__) && defined(__powerpc__) && !defined(__powerpc64__)
#define SAMESTEP_SIN_MAY_TRAP
#include <csetjmp>
#include <csignal>
#endif

namespace samestep::detail {
namespace {

#ifdef SAMESTEP_SIN_MAY_TRAP
sigjmp_buf after_trap;

bool sin_traps() {
  const auto usual = std::signal(SIGILL, [](int) { siglongjmp(after_trap, 1); });
  volatile bool traps = true;
  if (sigsetjmp(after_trap, 1) == 0) traps = at_run_time(std::sin(at_run_time(1.0))) > 1;
  std::signal(SIGILL, usual);
  return traps;
}
#else
bool sin_traps() { return false; }
#endif

void probe_sines(TraitList& list) {
  if (sin_traps()) return list.word("sin", "traps");
  Fingerprint doubles;
  Fingerprint floats;
  for (int i = 0; i < 20000; ++i) {
    // Exact in either type, so that only the library can differ.
    const auto angle = at_run_time(static_cast<float>(i * 419) / 65536);
    doubles.add(bits_of(at_run_time(std::sin(static_cast<double>(angle)))));
    floats.add(bits_of(static_cast<double>(at_run_time(std::sin(angle)))));
  }
  list.bits("sin", doubles.value());
  list.bits("sinf", floats.value());
}

std::uint32_t order_of_ties() {
  std::array<unsigned, 200> items{};
  for (unsigned i = 0; i < items.size(); ++i) items[i] = i;
  std::sort(items.begin(), items.end(), [](unsigned a, unsigned b) { return a % 5 < b % 5; });
  Fingerprint order;
  for (const unsigned item : items) order.add(item);
  return order.value();
}

std::uint32_t order_of_hash_table() {
  std::unordered_map<unsigned, unsigned> table;
  for (unsigned i = 0; i < 100; ++i) table[i * 7919] = i;
  Fingerprint order;
  for (const auto& entry : table) order.add(entry.second);
  return order.value();
}

std::uint32_t uniform_draws() {
  std::mt19937 generator(1);
  std::uniform_int_distribution<unsigned> die(1, 6);
  Fingerprint draws;
  for (int i = 0; i < 100; ++i) draws.add(die(generator));
  return draws.value();
}

}  // namespace

void probe_library(TraitList& list) {
  probe_sines(list);
  list.bits("sort-ties", order_of_ties());
  list.bits("hash-order", order_of_hash_table());
  list.bits("uniform-int", uniform_draws());
}

}  // namespace samestep::detail
