#include "hunt/saving.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <samestep/hasher.hpp>
#include <samestep/text.hpp>

#include "os/durable_file.hpp"
#include "render/command_text.hpp"
#include "util/failure.hpp"
#include "util/words.hpp"

namespace samestep::tool {

fs::path findings_folder(const Matrix& matrix, const fs::path& given) {
  const fs::path folder = fs::weakly_canonical(
      given.empty() ? matrix.project().source_folder() / "findings" : fs::absolute(given));
  for (const fs::path& goldens : matrix.golden_folders()) {
    if (!is_below(fs::weakly_canonical(goldens), folder)) continue;
    throw Failure(
        ExitCode::malformed,
        fmt::format("{} is among the goldens. Give --output another place.", shown(folder)));
  }
  // Now, while failing loses nothing.
  std::error_code error;
  if (fs::create_directories(folder, error)) fs::remove(folder);
  if (error) {
    throw Failure(ExitCode::malformed,
                  fmt::format("cannot make the folder {}: {}. Give --output another place.",
                              shown(folder), error.message()));
  }
  return from_here(folder);
}

std::pair<CellResult, HuntFinding> save_finding(const ShrunkFailure& failure,
                                                const HuntTarget& target, const fs::path& folder,
                                                RerunCommand rerun) {
  const EditableScript& input = failure.shrunk.input;
  const Suite& suite = *target.suite;
  const std::string text = input.text();
  CellResult result = failure.observed.result;
  // By its contents, so that a later hunt writes over nothing but the same.
  result.script =
      concat({result.is_trial() ? std::string_view(result.check) : status_name(result.status), "-",
              hex64(hash_text(result.preset + text)).substr(0, 8)});
  result.dump.clear();
  const fs::path file = folder / suite.simulation / (result.script + ".script");
  if (!result.log.empty()) {
    result.log = fs::path(file).replace_extension(".log");
    write_text(result.log, failure.log_text);
  }

  if (result.check == "rejoin" && !target.trial_options.is_thorough)
    rerun.trial_arguments.emplace_back("--thorough");
  std::vector<std::string> bless = rerun.words;
  bless[1] = "bless";
  bless.insert(bless.end(), {"--simulation", suite.simulation, "--script", result.script});
  for (auto at = std::ranges::find(rerun.words, "--golden-dir"); at != rerun.words.end();
       at = std::ranges::find(rerun.words, "--golden-dir")) {
    rerun.words.erase(at, at + 2);
  }
  rerun.words.insert(rerun.words.end(), {"--golden-dir", utf8(folder)});
  const bool is_between_presets = result.status == Status::diverged && !result.is_trial();
  const std::string goldens = utf8(from_here(suite.folder));

  HuntFinding finding{
      suite.simulation,
      result.script,
      file,
      {},
      input.frames,
      failure.match,
      failure.duplicates,
      failure.shrunk.is_minimal,
      command_for(rerun, result, is_between_presets ? "explain" : "check"),
      printable(
          concat({fs::exists(suite.folder) ? "" : shell_words({"mkdir", "-p", goldens}) + " && ",
                  shell_words({"cp", utf8(file), goldens}), " && ", shell_words(bless)}))};
  for (const Move& move : input.moves) finding.commands.push_back(line_of(move));
  DurableFile::from_text(
      file, fmt::format("# Found by samestep hunt: {} on {}.\n# To explain it:\n#   {}\n"
                        "# Once it is fixed, to add it as a golden:\n#   {}\n{}",
                        result.is_trial() ? "the " + result.check + " trial fails"
                                          : std::string(status_name(result.status)),
                        printable(result.preset), finding.explain, finding.adopt, text))
      .commit();
  return {std::move(result), std::move(finding)};
}

}  // namespace samestep::tool
