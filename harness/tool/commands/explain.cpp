#include "commands/commands.hpp"
#include "explain/matrix_explanation.hpp"
#include "explain/patch/patch_file.hpp"
#include "explain/patch/patch_search.hpp"

namespace samestep::tool {

void explain(const MatrixOptions& matrix_options, const ExplainOptions& options, Report& report) {
  if (!options.patch.empty()) refuse_harmful_patch_file(options.patch);
  Progress progress;
  Matrix matrix(matrix_options, progress);
  explain_matrix(matrix, options.budget, Goldens::used, report);
  if (options.patch.empty()) return;
  std::get<ExplainOutcome>(report.outcome).patch =
      make_patch(matrix, report, options.budget, options.patch);
}

}  // namespace samestep::tool
