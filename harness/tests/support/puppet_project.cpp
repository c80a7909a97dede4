#include "support/puppet_project.hpp"

namespace samestep::testing {

PuppetProject::PuppetProject() {
  copy_from_checkout("harness/tests/fixtures/puppet", ".");
  copy_from_checkout("toolchains", "toolchains");
  environment["samestep_DIR"] = checkout() / "harness/cmake";
  prepare({tool, "bless"});
}

void PuppetProject::make_odd_preset(const std::string& act, int frame) {
  environment["PUPPET_ACT"] = act;
  environment["PUPPET_FRAME"] = std::to_string(frame);
}

void PuppetProject::make_every_preset(const std::string& act, int frame) {
  make_odd_preset(act, frame);
  environment["PUPPET_IS_ODD"] = "1";
}

void PuppetProject::make_odd_preset_absent() const {
  write("toolchains/absent.cmake", R"(
    include("${CMAKE_CURRENT_LIST_DIR}/samestep-toolchain.cmake")
    samestep_need(CMAKE_CXX_COMPILER PROGRAMS vax-g++ PACKAGES g++-vax)
    samestep_finish_toolchain())");
  edit("CMakePresets.json", R"("environment")",
       R"("toolchainFile": "${sourceDir}/toolchains/absent.cmake", "environment")");
}

void PuppetProject::build_with_cmake(const std::string& preset) const {
  prepare({"cmake", "--preset", preset});
  prepare({"cmake", "--build", "build/" + preset});
}

}  // namespace samestep::testing
