// What a platform does where the language leaves it a choice.
#pragma once

#include <string>
#include <vector>

namespace samestep {

/// Both are single words. A float is written `f64:` and the 16 digits of its bits.
struct Trait {
  std::string name;
  std::string value;
};

/// Runs every probe. It takes a few milliseconds.
std::vector<Trait> measure_traits();

/// "aarch64-linux"
std::string build_target();
/// "gcc 12.2.0"
std::string build_compiler();

}  // namespace samestep
