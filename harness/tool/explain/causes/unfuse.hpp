// Turns chosen fused multiply-adds of an assembly file into a multiplication and an addition.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace samestep::tool {

/// For each fused instruction that `unfuse` can part, its line and column in the source, as text.
/// `cpu` is the trait.
std::vector<std::string> find_fused(std::string_view assembly, std::string_view cpu);

/// `chosen` are places in that list. Each gets a label: the prefix, and then its number. The
/// replacement leaves every other register and every flag as it was.
std::string unfuse(std::string_view assembly, std::string_view cpu,
                   const std::set<std::size_t>& chosen, std::string_view label_prefix);

}  // namespace samestep::tool
