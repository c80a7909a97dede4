#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace samestep::tool {

using Words = std::vector<std::string>;

/// "1 frame", "2 frames"
std::string counted(std::uint64_t count, std::string_view noun);

/// Each line printable, after the indent, and with its end.
std::string indented(std::string_view text, std::string_view indent);

/// Printable, with each of the `special` characters written by its number, in the given form.
std::string escaped(std::string_view text, std::string_view special, const char* form = "&#{};");

/// The name itself if every file system takes it, else one made from its digest.
std::string portable_name(const std::string& name);

/// For what a person typed. Splits at spaces outside quotes. A backslash escapes only a quote or a
/// space, so that a Windows path stays as it is.
std::vector<std::string> split_command(std::string_view line);

enum class Shell : std::uint8_t { posix, windows };
#ifdef _WIN32
inline constexpr Shell host_shell = Shell::windows;
#else
inline constexpr Shell host_shell = Shell::posix;
#endif

/// The arguments that a program gets when the shell runs this line of a generated build.
std::vector<std::string> split_build_command(std::string_view line, Shell shell = host_shell);

/// A command that a person can paste into a POSIX shell. The tool itself never runs one.
std::string shell_words(const std::vector<std::string>& command);

}  // namespace samestep::tool
