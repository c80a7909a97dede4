// The types of one program or object file.
#pragma once

#include <memory>
#include <samestep/error.hpp>

#include "types/type.hpp"
#include "util/files.hpp"

namespace samestep::tool {

/// Each type lasts as long as this does.
class DebugTypes {
 public:
  /// The error is a clause that says why not.
  static Expected<std::shared_ptr<DebugTypes>> open(const fs::path& file);

  DebugTypes() = default;
  DebugTypes(const DebugTypes&) = delete;
  DebugTypes& operator=(const DebugTypes&) = delete;
  virtual ~DebugTypes() = default;

  /// Of the structs, classes and typedefs, with their namespaces.
  [[nodiscard]] virtual std::vector<std::string_view> names() const = 0;
  /// Null if there is none.
  virtual const Type* named(const std::string& name) = 0;
  /// `distance` is that of a type's marker from `samestep_wants_checkpoints`. Null if there is
  /// none.
  virtual const Type* marked(std::int64_t distance) = 0;
  /// The struct of that size that a variable of the function there points to. Null if there is
  /// none.
  virtual const Type* described_by(std::int64_t distance, std::uint64_t size) = 0;
  /// Directly or not.
  virtual std::vector<const Type*> derived_from(const Type& base) = 0;
};

}  // namespace samestep::tool
