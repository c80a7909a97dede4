// XXH3 compiled for AVX2, for builds whose own flags do not allow it.
#pragma once

#include <cstddef>
#include <cstdint>

// Not on Windows, where GCC does not align the stack for AVX.
#if defined(__x86_64__) && defined(__GNUC__) && !defined(__AVX2__) && !defined(_WIN32) && \
    !defined(__CYGWIN__)
#define SAMESTEP_CHOOSES_AVX2 1

namespace samestep::detail {

std::uint64_t xxh3_avx2(const void* data, std::size_t size);
void xxh3_update_avx2(void* state, const void* data, std::size_t size);

}  // namespace samestep::detail
#endif
