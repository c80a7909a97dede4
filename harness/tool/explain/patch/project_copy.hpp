// The project in a scratch folder, where edits can be built without touching the user's files.
#pragma once

#include "matrix/matrix.hpp"

namespace samestep::tool {

/// By the file's path in the user's project.
using EditedTexts = std::map<fs::path, std::string>;

class ProjectCopy {
 public:
  /// The matrix has been built.
  explicit ProjectCopy(const Matrix& matrix);
  ProjectCopy(const ProjectCopy&) = delete;
  ProjectCopy& operator=(const ProjectCopy&) = delete;
  ~ProjectCopy();

  /// The C and C++ that was built, less what is generated, downloaded or outside the repository.
  [[nodiscard]] const std::set<fs::path>& editable_files() const { return editable_files_; }
  /// The repository's top folder, or else the project's.
  [[nodiscard]] const fs::path& top() const { return top_; }
  /// For builds and logs.
  [[nodiscard]] const fs::path& folder() const { return folder_; }

  [[nodiscard]] fs::path copy_of(const fs::path& original) const;
  /// Any path outside the copy stays as it is.
  [[nodiscard]] fs::path original_of(const fs::path& file) const;

  /// Every other file is as the user has it.
  void hold(const EditedTexts& texts);

 private:
  void find_editable_files(const Matrix& matrix, const std::set<fs::path>& inputs);
  void copy_folder(const fs::path& original, const fs::path& left_out) const;
  void link_to(const fs::path& outside, const fs::path& copied) const;

  fs::path folder_;
  fs::path top_;
  std::set<fs::path> editable_files_;
  EditedTexts held_;
};

}  // namespace samestep::tool
