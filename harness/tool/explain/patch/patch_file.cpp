#include "explain/patch/patch_file.hpp"

#include <samestep/text.hpp>

#include "os/durable_file.hpp"
#include "os/git.hpp"
#include "util/failure.hpp"

namespace samestep::tool {
namespace {

constexpr std::string_view patch_heading = "Fixes from `samestep explain --patch`\n";

}  // namespace

void refuse_harmful_patch_file(const fs::path& file) {
  if (!fs::exists(file) || (fs::is_regular_file(file) &&
                            patch_heading.starts_with(start_of(file, patch_heading.size()))))
    return;
  throw Failure(
      ExitCode::malformed,
      shown(file) + " exists, and is not a patch that samestep wrote. Give --patch another name.");
}

void write_patch(const fs::path& file, const ProjectCopy& copy, const EditedTexts& texts,
                 PatchOutcome& outcome) {
  const fs::path sides = copy.folder() / "sides";
  fs::remove_all(sides);
  for (const auto& [original, text] : texts) {
    const fs::path name = fs::weakly_canonical(original).lexically_relative(copy.top());
    write_text(sides / "a" / name, read_text(original).value_or(""));
    write_text(sides / "b" / name, text);
    for (const char* side : {"a", "b"})
      fs::permissions(sides / side / name, fs::status(original).permissions());
  }
  DurableFile::from_text(file, concat({patch_heading, "\n", indented(outcome.text(), "  "), "\n",
                                       GitRepository::patch_from_a_to_b(sides)}))
      .commit();
  outcome.file = utf8(file);
  outcome.apply_command =
      shell_words(is_same_file(copy.top(), ".") ? Words{"git", "apply", utf8(file)}
                                                : Words{"git", "-C", utf8(from_here(copy.top())),
                                                        "apply", utf8(fs::absolute(file))});
}

}  // namespace samestep::tool
