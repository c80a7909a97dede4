// Hashing, saving and restoring through `describe`, beside the same work on bytes already flat.
#include <benchmark/benchmark.h>

#include <cstring>
#include <samestep/samestep.hpp>
#include <vector>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace {

/// Ten mixed fields, 33 canonical bytes.
struct Entity {
  std::uint32_t id = 0;
  float x = 0;
  float y = 0;
  std::uint8_t team = 0;
  std::int16_t health = 0;
  std::int32_t target = 0;
  bool alive = false;
  std::int64_t score = 0;
  std::uint8_t state = 0;
  float angle = 0;

  template <class V>
  void describe(V& v) {
    v("id", id);
    v("x", x);
    v("y", y);
    v("team", team);
    v("health", health);
    v("target", target);
    v("alive", alive);
    v("score", score);
    v("state", state);
    v("angle", angle);
  }
};

std::vector<Entity> entities() {
  std::vector<Entity> all(32000);
  std::uint32_t id = 0;
  for (Entity& entity : all) {
    entity.id = ++id;
    entity.x = static_cast<float>(id) / 3;
    entity.score = std::int64_t{id} * id;
  }
  return all;
}

template <class Work>
void measure(benchmark::State& state, Work work) {
  std::vector<Entity> all = entities();
  const samestep::Bytes flat = samestep::canonical_bytes(all);
  samestep::Bytes copy = flat;
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(work(all, flat, copy));
    benchmark::ClobberMemory();
  }
  state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(flat.size()));
}

void hash_flat_bytes(benchmark::State& state) {
  measure(state, [](auto&, auto& flat, auto&) { return XXH3_64bits(flat.data(), flat.size()); });
}

void hash_entities(benchmark::State& state) {
  measure(state, [](auto& all, auto&, auto&) { return samestep::hash(all); });
}

void copy_flat_bytes(benchmark::State& state) {
  measure(state, [](auto&, auto& flat, auto& copy) {
    return std::memcpy(copy.data(), flat.data(), flat.size());
  });
}

void save_entities(benchmark::State& state) {
  measure(state, [](auto& all, auto&, auto& copy) {
    samestep::save(all, copy);
    return copy.data();
  });
}

void restore_entities(benchmark::State& state) {
  measure(state, [](auto& all, auto& flat, auto&) { return samestep::restore(all, flat); });
}

BENCHMARK(hash_flat_bytes);
BENCHMARK(hash_entities);
BENCHMARK(copy_flat_bytes);
BENCHMARK(save_entities);
BENCHMARK(restore_entities);

}  // namespace
