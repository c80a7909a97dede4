// How a family of compilers is told what to do. Experiments spell their flags as GCC does.
#pragma once

#include "util/files.hpp"
#include "util/words.hpp"

namespace samestep::tool {

/// Where compilation stops.
enum class Phase : std::uint8_t { preprocessed, assembly, object };

class CompilerDriver {
 public:
  virtual ~CompilerDriver() = default;

  /// Empty if it has no such flag.
  [[nodiscard]] virtual Words flags_for(const std::string& gcc_flag) const = 0;
  [[nodiscard]] virtual Words forced_include(const fs::path& header) const = 0;
  /// What follows the flags in a command. Empty if it cannot stop at that phase.
  [[nodiscard]] virtual Words input_and_output(Phase phase, const fs::path& input,
                                               const fs::path& output) const = 0;

  [[nodiscard]] bool supports(const std::string& gcc_flag) const {
    return !flags_for(gcc_flag).empty();
  }
  [[nodiscard]] bool can_rewrite_code() const {
    return !input_and_output(Phase::preprocessed, {}, {}).empty();
  }
  void add_flags(const Words& gcc_flags, Words& command) const;
};

/// By the trait `compiler`.
const CompilerDriver& driver_for(std::string_view compiler);

}  // namespace samestep::tool
