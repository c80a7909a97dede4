#pragma once

#include <set>
#include <string>
#include <vector>

#include "check/candidate.hpp"
#include "os/durable_file.hpp"

namespace samestep::tool {

/// The only code that writes to a golden folder. Everything is staged first, so that a full disk
/// changes nothing; and a lock goes last, so that a half-installed suite never passes.
class Installation {
 public:
  /// Stages one suite: its new goldens, the orphans to remove, and the lock that results.
  void stage(const Suite& suite, const std::vector<Candidate>& candidates,
             const std::vector<std::string>& orphans);

  void commit();

 private:
  std::vector<DurableFile> goldens_;
  std::vector<fs::path> removals_;
  std::vector<DurableFile> locks_;
  std::set<fs::path> folders_;
};

}  // namespace samestep::tool
