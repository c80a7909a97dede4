// Compiles a runner's files again with changes, and keeps the objects from one command to the next.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "explain/rebuild/toolchain.hpp"
#include "explain/rebuild/variant.hpp"

namespace samestep::tool {

/// A file is named by all that it depends on, so its name is known before it is made. Whatever
/// makes one throws ExperimentError. Two threads may work on two units.
class ObjectStore {
 public:
  /// `shared_folder` is for the instrumentation, which serves all of a preset's runners.
  ObjectStore(ExperimentContext& context, Toolchain& toolchain, const BuildDescription& description,
              const fs::path& folder, const fs::path& shared_folder);

  /// `command` is the unit's own, or that of another build description.
  [[nodiscard]] fs::path name_of(std::size_t unit, const Words& command,
                                 const UnitChange& change) const;
  fs::path object(std::size_t unit, const Words& command, const UnitChange& change);
  fs::path preprocessed(std::size_t unit, const Words& command, const UnitChange& change);
  fs::path assembly(std::size_t unit, const Words& command, const UnitChange& change);

  /// The object of a file that includes instrumentation.
  fs::path instrument(const std::string& text);

  /// Those of each unit, as the project built it.
  const std::vector<std::vector<Symbol>>& symbols();
  /// The inline functions of which several units have a copy, and which none takes from another.
  const Words& shared_inline_functions();

 private:
  [[nodiscard]] fs::path name_for(std::size_t unit, const Words& command, const UnitChange& change,
                                  const char* extension) const;
  Words command_for(std::size_t unit, const Words& command, const UnitChange& change,
                    bool forces_headers);
  void translate(const Unit& unit, Words command, Phase phase, const fs::path& input,
                 const fs::path& output);
  /// The unit's source, or its rewritten text.
  fs::path input_for(std::size_t unit, const Words& command, const UnitChange& change);
  void make_object(std::size_t unit, const Words& command, const UnitChange& change,
                   const fs::path& output);

  ExperimentContext& context_;
  Toolchain& toolchain_;
  const BuildDescription& description_;
  /// Each unit's, and last the instrumentation'.
  std::vector<fs::path> folders_;
  std::optional<std::vector<std::vector<Symbol>>> symbols_;
  std::optional<Words> shared_inline_functions_;
};

/// Removes all in the folder but these.
void keep_only(const fs::path& folder, const std::vector<fs::path>& kept);

}  // namespace samestep::tool
