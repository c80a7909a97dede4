// Other answers for files. A hook opens a stand-in in a scratch folder in place of the real path.
#pragma once

#include <array>
#include <climits>
#include <cstdint>
#include <string_view>

#include "read_log.hpp"

namespace samestep::detail {

using PathBuffer = std::array<char, PATH_MAX>;

/// Stand-ins go in `scratch`. What is in it, or in `work`, is the runner's own.
void set_runner_folders(const char* scratch, const char* work);
const char* scratch_folder();

/// From now on the simulation writes only to stand-ins. Given a missing settings file, it might
/// otherwise write its defaults over the real one.
void protect_files();
bool are_files_protected();
/// For what stand-ins cannot imitate. Going on would differ for that reason alone, or do harm.
[[noreturn]] void stop_protected_run();
void pretend_to_make_folder(const char* path);
void own_temporary(const char* path);

/// Relative to the working folder, if it is below that. `folder` is a descriptor, or AT_FDCWD.
std::string_view name_of_path(int folder, std::string_view path, PathBuffer& buffer);

/// A listed file is known to be there, so pretending that it is not would show nothing new.
void remember_listed_folder(int folder, const char* path);
void remember_folder_of(const char* listed_file);

enum class FileUse : std::uint8_t { read, look_at, list, replace, append, update };

/// Notes one use of a path, and gives the path to use in its place.
class PathInUse {
 public:
  PathInUse(int folder, const char* path, FileUse use, const char* function);
  PathInUse(const PathInUse&) = delete;
  PathInUse& operator=(const PathInUse&) = delete;

  [[nodiscard]] const char* path() const { return path_; }
  /// Whether it is a stand-in or a temporary file, and so may really be removed.
  [[nodiscard]] bool is_expendable() const { return is_expendable_; }
  /// For the result of opening the path, which it returns.
  [[nodiscard]] int opened(int descriptor) const;

 private:
  bool take_special_file(std::string_view name, const char* function);
  void write(ReadRecord& record, FileUse use, bool is_present);
  void read(ReadRecord& record, FileUse use, bool is_present, const char* function);
  void use_stand_in(const ReadRecord& record, const char* extension);

  const char* path_;
  PathBuffer buffer_;
  bool is_entropy_ = false;
  bool is_varied_ = false;
  bool is_expendable_ = false;
};

}  // namespace samestep::detail
