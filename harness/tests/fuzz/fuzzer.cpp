// libFuzzer's entry points, for the target that FUZZ_TARGET names.
#include <cstdint>
#include <samestep/text.hpp>

#include "fuzz/target.hpp"
#include "util/files.hpp"

namespace samestep::testing {
extern const FuzzTarget FUZZ_TARGET;
}

// NOLINTBEGIN(readability-identifier-naming)

/// Puts the seeds in the corpus, if the last argument is one.
extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  const samestep::tool::fs::path corpus = (*argv)[*argc - 1];
  if (!is_directory(corpus)) return 0;
  unsigned written = 0;
  for (const std::string& seed : samestep::testing::FUZZ_TARGET.seeds()) {
    samestep::tool::write_text(corpus / ("seed-" + samestep::decimal(++written)), seed);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  samestep::testing::FUZZ_TARGET.examine({data, data + size});
  return 0;
}

// NOLINTEND(readability-identifier-naming)
