// suite.lock: the list of scripts that one simulation must pass.
#pragma once

#include <cstdint>
#include <samestep/error.hpp>
#include <samestep/io.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace samestep {

/// A script is named by its path below the simulation's folder, without `.script`: printable
/// UTF-8 with `/` between the parts, none of which is hidden or leads out of the folder.
bool is_script_name(std::string_view name);

struct LockEntry {
  std::string script;
  std::uint32_t version = 0;
  std::uint32_t frames = 0;
  /// The digest on the golden's `end` line.
  std::uint64_t digest = 0;
};

class SuiteLock {
 public:
  static constexpr std::string_view file_name = "suite.lock";

  /// A folder without the file has an empty list.
  static Expected<SuiteLock> read(Files& files, const std::string& folder);

  /// By name, in byte order.
  [[nodiscard]] const std::vector<LockEntry>& entries() const { return entries_; }
  [[nodiscard]] const LockEntry* find(std::string_view script) const;
  void set(LockEntry entry);
  void erase(std::string_view script);

  [[nodiscard]] std::string text() const;

 private:
  [[nodiscard]] std::vector<LockEntry>::const_iterator position_of(std::string_view script) const;

  std::vector<LockEntry> entries_;
};

}  // namespace samestep
