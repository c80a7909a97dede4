#include "explain/patch/project_copy.hpp"

#include <algorithm>

#include "os/git.hpp"
#include "util/glob.hpp"

namespace samestep::tool {
namespace {

/// A larger one is an asset, and gets a link.
constexpr std::uintmax_t largest_copied_file = 16U << 20U;

bool is_c_or_cpp(const fs::path& file) {
  return is_selected(
      {".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx", ".inl", ".ipp", ".inc"},
      utf8(file.extension()));
}

}  // namespace

ProjectCopy::ProjectCopy(const Matrix& matrix) : folder_(matrix.project().work_folder() / "patch") {
  std::set<fs::path> inputs = matrix.golden_folders();
  for (const PresetBuild& build : matrix.builds()) {
    for (const auto& [path, state] : build.inputs) {
      if (state.digest) inputs.insert(path_of(path).lexically_normal());
    }
  }
  find_editable_files(matrix, inputs);
  fs::path copied = matrix.project().source_folder();
  for (const fs::path& file : editable_files_) {
    while (!is_below(copied, file)) copied = copied.parent_path();
  }
  fs::remove_all(folder_ / "tree");
  copy_folder(copied, matrix.project().work_folder());
  for (const fs::path& input : inputs) link_to(input, copied);
  // The runner may read any file of the repository.
  for (fs::path folder = copied; folder != top_; folder = folder.parent_path()) {
    for (const fs::path& neighbour : fs::directory_iterator(folder.parent_path())) {
      if (neighbour.filename() != ".git") link_to(neighbour, copied);
    }
  }
}

ProjectCopy::~ProjectCopy() {
  std::error_code ignored;
  fs::remove_all(folder_ / "tree", ignored);
}

void ProjectCopy::find_editable_files(const Matrix& matrix, const std::set<fs::path>& inputs) {
  const Project& project = matrix.project();
  std::optional<GitRepository> repository = GitRepository::around(project.source_folder(), folder_);
  top_ = repository ? repository->top() : project.source_folder();
  if (repository &&
      !repository->ignored_files_in(project.source_folder() / "CMakeLists.txt").empty())
    repository.reset();
  for (const fs::path& input : inputs) {
    const fs::path file = fs::weakly_canonical(input);
    if (is_c_or_cpp(file) && is_below(repository ? top_ : project.source_folder(), file) &&
        !is_below(project.work_folder(), file) && !is_below(shipped_folder() / "sdk", file) &&
        (repository ? repository->ignored_files_in(file).empty()
                    : !is_below(project.source_folder() / "build", file)))
      editable_files_.insert(file);
  }
}

void ProjectCopy::copy_folder(const fs::path& original, const fs::path& left_out) const {
  fs::create_directories(copy_of(original));
  for (const fs::directory_entry& entry :
       fs::directory_iterator(original, fs::directory_options::skip_permission_denied)) {
    const fs::path& path = entry.path();
    if (entry.is_symlink()) {
      fs::copy_symlink(path, copy_of(path));
    } else if (entry.is_directory()) {
      if (path != left_out && path.filename() != ".git" && !fs::exists(path / "CMakeCache.txt"))
        copy_folder(path, left_out);
    } else if (entry.is_regular_file() && entry.file_size() > largest_copied_file &&
               !editable_files_.contains(path)) {
      fs::create_symlink(path, copy_of(path));
    } else if (std::error_code unreadable;
               entry.is_regular_file() && fs::copy_file(path, copy_of(path), unreadable)) {
      fs::permissions(copy_of(path), fs::perms::owner_write, fs::perm_options::add);
    }
  }
}

// The project may reach it by a relative path, such as ../engine.
void ProjectCopy::link_to(const fs::path& outside, const fs::path& copied) const {
  fs::path neighbour = outside;
  while (neighbour.has_relative_path() && !is_below(neighbour.parent_path(), copied))
    neighbour = neighbour.parent_path();
  if (!is_below(neighbour, copied) && !is_below(copied, outside) &&
      neighbour.parent_path().has_relative_path() && fs::exists(neighbour) &&
      !fs::exists(fs::symlink_status(copy_of(neighbour))))
    fs::create_symlink(neighbour, copy_of(neighbour));
}

fs::path ProjectCopy::copy_of(const fs::path& original) const {
  return folder_ / "tree" / original.relative_path();
}

fs::path ProjectCopy::original_of(const fs::path& file) const {
  const fs::path tree = folder_ / "tree";
  return is_below(tree, file) ? tree.root_path() / file.lexically_relative(tree) : file;
}

void ProjectCopy::hold(const EditedTexts& texts) {
  const auto put = [&](const fs::path& file, const std::string& text) {
    if (read_text(copy_of(file)) == text) return;
    // It may be a link to the user's own.
    fs::remove(copy_of(file));
    write_text(copy_of(file), text);
  };
  for (const auto& [file, text] : held_) {
    if (!texts.contains(file)) put(file, read_text(file).value_or(""));
  }
  for (const auto& [file, text] : texts) put(file, text);
  held_ = texts;
}

}  // namespace samestep::tool
