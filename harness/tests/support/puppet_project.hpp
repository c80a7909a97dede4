#pragma once

#include <string>

#include "os/file_stamp.hpp"
#include "support/scratch_project.hpp"

namespace samestep::testing {

/// One of a few folders in the build folder, which no other test uses for as long as this lives.
class ReusedFolder {
 protected:
  ReusedFolder();
  ~ReusedFolder();

  fs::path reused_root;

 private:
  int lock_ = -1;
};

/// The project of fixtures/puppet, blessed. Its presets are `gcc` and `odd`, which is the same
/// build but acts as a test tells it to. Its scripts are `long`, of 20 frames, and `short`, of 5.
/// Each test gets fresh sources and goldens, and the builds of an earlier test that left them
/// alone.
class PuppetProject : ReusedFolder, public ScratchProject {
 public:
  PuppetProject();
  ~PuppetProject();

  /// The act is named in fixtures/puppet/puppet.cpp.
  void make_odd_preset(const std::string& act, int frame);
  void make_every_preset(const std::string& act, int frame);

  /// Gives `odd` a toolchain that is not installed.
  void make_odd_preset_absent() const;

  /// Configures and builds a preset as a user without the tool does.
  void build_with_cmake(const std::string& preset) const;

 private:
  void reset_all_but_the_builds() const;
  [[nodiscard]] std::vector<std::optional<tool::FileStamp>> runner_stamps() const;

  std::vector<std::optional<tool::FileStamp>> runners_as_built_;
};

}  // namespace samestep::testing
