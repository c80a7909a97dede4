// Each command fills in a report as it goes, so that a failure loses nothing found before it.
#pragma once

#include "goldens/policy.hpp"
#include "matrix/matrix.hpp"
#include "report/report.hpp"

namespace samestep::tool {

/// `base` is the commit whose goldens also bind the code, and `artifacts` the folder for what
/// another machine needs to go on from here. Either may be empty.
void check(const MatrixOptions& options, const std::string& base, const fs::path& artifacts,
           Report& report);

/// With `packages_only` it builds nothing, and answers with the Debian packages that are missing.
void doctor(MatrixOptions options, bool packages_only, Report& report);

/// Answers with the jobs of a CI matrix.
void jobs(const MatrixOptions& options, unsigned shards, Report& report);

struct MergeOptions {
  /// Result files, or folders to find them in.
  std::vector<std::string> inputs;
  std::vector<std::string> golden_folders;
  std::vector<std::string> runners;
  std::string launcher;
};

/// The `report` command.
void merge(const MatrixOptions& matrix_options, const MergeOptions& options, Report& report);

void bless(const MatrixOptions& matrix_options, const BlessOptions& options, Report& report);

}  // namespace samestep::tool
