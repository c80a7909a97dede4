// XXH3 compiled for wider vectors than the build's own flags allow.
#pragma once

#include <cstddef>
#include <cstdint>

// Not on Windows, where GCC does not align the stack for AVX.
#if defined(__x86_64__) && defined(__GNUC__) && !defined(__AVX2__) && !defined(_WIN32) && \
    !defined(__CYGWIN__)
#define SAMESTEP_CHOOSES_VECTORS 1

namespace samestep::detail {

struct Xxh3Path {
  std::uint64_t (*hash)(const void* data, std::size_t size);
  void (*update)(void* state, const void* data, std::size_t size);
};

extern const Xxh3Path xxh3_avx2;
extern const Xxh3Path xxh3_avx512;

}  // namespace samestep::detail
#endif
