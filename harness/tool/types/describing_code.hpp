// Code that describes a type and the types that it holds.
#pragma once

#include "types/debug_types.hpp"

namespace samestep::tool {

/// A comment that starts like this stands where a person has to choose.
inline constexpr std::string_view decision_mark = "// DECIDE: ";

std::string describing_code_in_c(const Type& type);
std::string describing_code_in_cpp(const Type& type, DebugTypes& types);

/// Whether it is an integer such as `long` or `size_t`, whose width differs between platforms.
bool has_no_fixed_width(const TypeUse& use);
bool is_unsigned(const Type& number);
/// What to do instead, for a number that has no bytes that all platforms share; else empty.
std::string advice_on_number(const Type& number);

std::string code_to_ignore(const std::string& member, bool is_of_c, bool is_bit_field);

/// With the members of each struct that has no name in its place, such as `position.x`.
std::vector<Member> named_members(const Type& type);

}  // namespace samestep::tool
