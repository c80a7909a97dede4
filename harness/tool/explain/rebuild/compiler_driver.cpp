#include "explain/rebuild/compiler_driver.hpp"

#include <algorithm>
#include <array>

#include "util/glob.hpp"

namespace samestep::tool {
namespace {

class GnuDriver final : public CompilerDriver {
  [[nodiscard]] Words flags_for(const std::string& gcc_flag) const override { return {gcc_flag}; }

  [[nodiscard]] Words forced_include(const fs::path& header) const override {
    return {"-include", utf8(header)};
  }

  [[nodiscard]] Words input_and_output(Phase phase, const fs::path& input,
                                       const fs::path& output) const override {
    constexpr std::array flags{"-E", "-S", "-c"};
    return {flags.at(static_cast<std::size_t>(phase)), "-o", utf8(output), utf8(input)};
  }
};

class ClangClDriver final : public CompilerDriver {
  [[nodiscard]] Words flags_for(const std::string& gcc_flag) const override {
    // Nothing here reads its debug information, its linker takes other flags, and /fp:fast is
    // turned off only as a whole.
    if (is_selected({"-g", "-g0", "-g1", "-Wl,*", "-fno-*-math", "-fsigned-zeros",
                     "-fno-cx-limited-range", "-fno-approx-func", "-fno-unsafe-math-optimizations"},
                    gcc_flag)) {
      return gcc_flag == "-fno-fast-math" ? Words{"/fp:precise"} : Words();
    }
    return {"/clang:" + gcc_flag};
  }

  [[nodiscard]] Words forced_include(const fs::path& header) const override {
    return {"/FI", utf8(header)};
  }

  [[nodiscard]] Words input_and_output(Phase phase, const fs::path& input,
                                       const fs::path& output) const override {
    if (phase != Phase::object) return {};
    return {"/Fo" + utf8(output), "-c", "--", utf8(input)};
  }
};

}  // namespace

void CompilerDriver::add_flags(const Words& gcc_flags, Words& command) const {
  for (const std::string& flag : gcc_flags)
    std::ranges::copy(flags_for(flag), std::back_inserter(command));
}

const CompilerDriver& driver_for(std::string_view compiler) {
  static const GnuDriver gnu;
  static const ClangClDriver clang_cl;
  if (compiler == "clang-cl") return clang_cl;
  return gnu;
}

}  // namespace samestep::tool
