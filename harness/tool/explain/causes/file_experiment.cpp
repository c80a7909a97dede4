#include "explain/causes/file_experiment.hpp"

#include <utility>

namespace samestep::tool {

Experiment file_experiment(const std::string& name, const FileChange& change, Refinement refine) {
  return {name, change.everywhere(),
          [change, refine = std::move(refine)](const Improvement& improvement,
                                               Attribution& attribution) {
            attribution.is_proved = true;
            for (const FaultyFiles& faulty : find_faulty_files(improvement, change, attribution)) {
              if (refine) refine(improvement, faulty, attribution);
            }
            return true;
          }};
}

Hypothesis::Experiments always(std::vector<Experiment> experiments) {
  return [experiments = std::move(experiments)](const Divergence& /*divergence*/,
                                                std::vector<Location>& /*likely_places*/) {
    return experiments;
  };
}

}  // namespace samestep::tool
