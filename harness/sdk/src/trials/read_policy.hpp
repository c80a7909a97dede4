// What a project has declared about its simulations' reads of the machine.
#pragma once

#include <samestep/io.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace samestep::detail {

struct ReadPolicy {
  struct Allowance {
    /// A glob.
    std::string name;
    std::string reason;
  };

  bool forbids_unvaried_reads = false;
  std::vector<Allowance> allowances;

  /// The part that is about that simulation. With no path, nothing is declared.
  static Expected<ReadPolicy> read(Files& files, const std::string& path,
                                   std::string_view simulation);
};

}  // namespace samestep::detail
