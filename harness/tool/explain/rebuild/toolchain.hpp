// One preset's compiler and binary utilities, as experiments use them.
#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <samestep/result.hpp>
#include <string>
#include <vector>

#include <samestep/detail/symbolizer.hpp>
#include "explain/rebuild/compiler_driver.hpp"
#include "explain/rebuild/experiment_context.hpp"
#include "matrix/builds/build_description.hpp"

namespace samestep::tool {

/// An experiment that could not be built or run. It proves nothing.
class ExperimentError : public std::runtime_error {
 public:
  explicit ExperimentError(const std::string& summary, std::string output = {})
      : std::runtime_error(summary), log(std::move(output)) {}

  std::string log;
  /// It may then only have been slow, so it is not even a sign that the change does harm.
  bool is_timeout = false;
  /// No experiment on that runner can be built, so the failure says nothing of this one.
  bool stops_every_experiment = false;
};

struct Symbol {
  std::string name;
  /// The letter that `nm` gives it.
  char type = 'U';
  std::uint64_t address = 0;

  /// As its callers spell it; empty unless it is taken from elsewhere.
  [[nodiscard]] std::string imported_name() const {
    constexpr std::string_view from_a_dll = "__imp_";
    return type == 'U' ? name.substr(name.starts_with(from_a_dll) ? from_a_dll.size() : 0) : "";
  }
};

class Toolchain {
 public:
  Toolchain(ExperimentContext& context, const PresetBuild& build);

  const CompilerDriver& driver;

  /// The command with Clang in place of GCC, for the same target. Throws ExperimentError.
  Words by_clang(Words command, const fs::path& log);

  /// Runs a command whose only result is a file, and throws ExperimentError if it fails.
  void make(const std::string& activity, const Words& command, const fs::path& directory,
            const fs::path& log) const;

  /// Empty if there is no `nm` that reads it.
  [[nodiscard]] std::vector<Symbol> symbols_of(const fs::path& binary, const fs::path& log) const;

  /// Copies the object, with a suffix on each of these symbols. Throws ExperimentError.
  void rename_symbols(const fs::path& object, const Words& symbols, const std::string& suffix,
                      const fs::path& copy) const;

  /// Copies the program without the symbols that the glob matches. Throws ExperimentError.
  void strip_symbols(const fs::path& program, const std::string& glob, const fs::path& copy) const;

  /// The innermost function first, and then those that it was inlined into.
  [[nodiscard]] std::vector<Location> inline_stack(const fs::path& binary, std::uint64_t address,
                                                   const fs::path& log) const;

 private:
  [[nodiscard]] std::optional<std::string> ask(const Words& command, const fs::path& log) const;

  ExperimentContext& context_;
  EnvironmentChanges environment_;
  bool is_gcc_;
  std::string nm_;
  std::string objcopy_;
  std::string addr2line_;
  std::once_flag looked_for_clang_;
  Words clang_;
};

using detail::short_function_name;

}  // namespace samestep::tool
