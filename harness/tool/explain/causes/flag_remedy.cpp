#include "explain/causes/flag_remedy.hpp"

#include <utility>

namespace samestep::tool {

Remedy file_remedy(const std::string& name, const FileChange& change, Refinement refine) {
  return {name, change.everywhere(),
          [change, refine = std::move(refine)](const Cure& cure, Blame& blame) {
            blame.is_proved = true;
            for (const GuiltyFiles& guilty : find_guilty_files(cure, change, blame)) {
              if (refine) refine(cure, guilty, blame);
            }
            return true;
          }};
}

decltype(Suspect::remedies) always(std::vector<Remedy> remedies) {
  return [remedies = std::move(remedies)](const Scene& /*scene*/,
                                          std::vector<Location>& /*clues*/) { return remedies; };
}

}  // namespace samestep::tool
