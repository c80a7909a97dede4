#pragma once

#include <string>

#include "support/scratch_project.hpp"

namespace samestep::testing {

/// The project of fixtures/puppet, blessed. Its presets are `gcc` and `odd`, which is the same
/// build but acts as a test tells it to. Its scripts are `long`, of 20 frames, and `short`, of 5.
class PuppetProject : public ScratchProject {
 public:
  PuppetProject();

  /// The act is named in fixtures/puppet/puppet.cpp.
  void make_odd_preset(const std::string& act, int frame);
  void make_every_preset(const std::string& act, int frame);

  /// Gives `odd` a toolchain that is not installed.
  void make_odd_preset_absent() const;

  /// Configures and builds a preset as a user without the tool does.
  void build_with_cmake(const std::string& preset) const;
};

}  // namespace samestep::testing
