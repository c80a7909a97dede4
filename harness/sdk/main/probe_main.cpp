// Prints the traits of a preset. No simulation is in this program, so stdout is its own.
#include <cstdio>
#include <samestep/traits.hpp>

int main() {
  for (const samestep::Trait& trait : samestep::measure_traits()) {
    std::printf("trait %s %s\n", trait.name.c_str(), trait.value.c_str());
  }
  return 0;
}
