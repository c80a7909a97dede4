// Asking `addr2line`, or LLVM's program of that kind, for the source lines of addresses.
#pragma once

#include <cstdint>
#include <samestep/result.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace samestep::detail {

/// The best first.
inline constexpr const char* symbolizer_programs[] = {"llvm-addr2line-19", "llvm-addr2line",
                                                      "addr2line"};

std::vector<std::string> symbolizer_command(const std::string& program, const std::string& binary,
                                            const std::vector<std::uint64_t>& addresses);

/// For each address: its function, and then those that it was inlined into. A place with no debug
/// information has line 0.
std::vector<std::vector<Location>> parse_symbolizer_answer(std::string_view answer);

/// Whether one of the path's folders has a name under which projects keep others' code.
bool is_in_a_dependency(std::string_view path);

/// "Engine::drag", from all that a demangler says of it.
std::string short_function_name(std::string_view demangled);

}  // namespace samestep::detail
