#include <new>
#include <samestep/hasher.hpp>

#include "xxh3_paths.hpp"

// xxHash 0.8.1's VSX path includes <altivec.h>, which takes over the words `bool` and `vector`.
#if !defined(XXH_VECTOR) && (defined(__powerpc__) || defined(__s390x__))
#define XXH_VECTOR 0  // XXH_SCALAR
#endif
#include "xxhash_inline.hpp"

static_assert(XXH_VERSION_NUMBER >= 800, "samestep: XXH3's answers are stable from xxHash 0.8.0");

namespace samestep {
namespace {

#ifdef SAMESTEP_CHOOSES_VECTORS
const detail::Xxh3Path* widest_path() {
  __builtin_cpu_init();
  // The processors that slow their clock for AVX-512 are older than VBMI2.
  if (static_cast<bool>(__builtin_cpu_supports("avx512vbmi2"))) return &detail::xxh3_avx512;
  return static_cast<bool>(__builtin_cpu_supports("avx2")) ? &detail::xxh3_avx2 : nullptr;
}

/// XXH3 has no vector code for 240 bytes or fewer.
const detail::Xxh3Path* wider_path_for(std::size_t size) {
  // Once, in the self-test. Later, the `cpu` trial would take the question for the simulation's.
  static const detail::Xxh3Path* const widest = widest_path();
  return size <= 240 ? nullptr : widest;
}
#endif

}  // namespace

std::uint64_t hash_bytes(const void* data, std::size_t size) {
#ifdef SAMESTEP_CHOOSES_VECTORS
  if (const detail::Xxh3Path* path = wider_path_for(size)) return path->hash(data, size);
#endif
  return XXH3_64bits(data, size);
}

Hasher::Hasher() : state_{} {
  static_assert(sizeof(XXH3_state_t) <= sizeof(state_) && alignof(XXH3_state_t) <= alignof(Hasher));
  static_cast<void>(XXH3_64bits_reset(new (state_.data()) XXH3_state_t{}));
}

void Hasher::update(const void* data, std::size_t size) {
#ifdef SAMESTEP_CHOOSES_VECTORS
  if (const detail::Xxh3Path* path = wider_path_for(size))
    return path->update(state_.data(), data, size);
#endif
  static_cast<void>(XXH3_64bits_update(reinterpret_cast<XXH3_state_t*>(state_.data()), data, size));
}

std::uint64_t Hasher::digest() const {
  return XXH3_64bits_digest(reinterpret_cast<const XXH3_state_t*>(state_.data()));
}

}  // namespace samestep
