#pragma once

#include <string>

#include "support/scratch_project.hpp"

namespace samestep::testing {

/// An sshd of the test's own, on 127.0.0.1, that takes one key of its own.
class LoopbackSshd {
 public:
  explicit LoopbackSshd(const ScratchProject& project);
  LoopbackSshd(const LoopbackSshd&) = delete;
  LoopbackSshd& operator=(const LoopbackSshd&) = delete;
  ~LoopbackSshd();

  /// For --ssh.
  [[nodiscard]] std::string destination() const;
  /// The far side's folder for temporary files.
  [[nodiscard]] fs::path far_folder() const { return folder_.path() / "far"; }

 private:
  tool::TemporaryFolder folder_;
  int process_ = 0;
};

}  // namespace samestep::testing
