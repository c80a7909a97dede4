#include "support/puppet_project.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <fstream>
#include <utility>

#include "util/glob.hpp"

namespace samestep::testing {

namespace {

constexpr const char* untouched_marker = "../builds-are-untouched";

}  // namespace

ReusedFolder::ReusedFolder() {
  fs::create_directories(build_folder() / "scratch");
  for (int number = 0; lock_ < 0; ++number) {
    reused_root = fs::canonical(build_folder()) / "scratch" / std::to_string(number);
    lock_ = ::open((reused_root.string() + ".lock").c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0600);
    if (lock_ < 0) throw std::runtime_error("cannot lock " + reused_root.string());
    if (::flock(lock_, LOCK_EX | LOCK_NB) != 0) ::close(std::exchange(lock_, -1));
  }
}

ReusedFolder::~ReusedFolder() { ::close(lock_); }

PuppetProject::PuppetProject() : ScratchProject(reused_root) {
  if (!fs::remove(path(untouched_marker))) fs::remove_all(path("build"));
  reset_all_but_the_builds();
  environment["samestep_DIR"] = checkout() / "harness/cmake";
  prepare({tool, "bless", "--no-trials"});
  runners_as_built_ = runner_stamps();
}

PuppetProject::~PuppetProject() {
  if (runner_stamps() == runners_as_built_) std::ofstream{path(untouched_marker)};
}

// A source that is as it should be is left in place, so that nothing is built again.
void PuppetProject::reset_all_but_the_builds() const {
  const fs::path fixture = checkout() / "harness/tests/fixtures/puppet";
  std::vector<fs::path> strays;
  for (fs::recursive_directory_iterator entry(reused_root), end; entry != end; ++entry) {
    const std::string name = entry->path().lexically_relative(path());
    const fs::path original = (name.starts_with("toolchains") ? checkout() : fixture) / name;
    const bool is_built = tool::is_selected(
        {"build/*-matrix/gcc/build", "build/*-matrix/odd/build", "build/*-matrix/*/inputs"}, name);
    const bool holds_builds = tool::is_selected(
        {"build", "build/samestep-matrix", "build/*-matrix/gcc", "build/*-matrix/odd"}, name);
    const bool is_original =
        !name.starts_with("..") && !entry->is_symlink() &&
        entry->status().type() == fs::status(original).type() &&
        (entry->is_directory() || tool::read_text(*entry) == tool::read_text(original));
    const bool is_marker = name == "build/samestep-matrix/.samestep-lock";
    if (!is_built && !holds_builds && !is_original && !is_marker) strays.push_back(*entry);
    if (!holds_builds && !is_original) entry.disable_recursion_pending();
  }
  for (const fs::path& stray : strays) fs::remove_all(stray);
  constexpr auto what_is_missing = fs::copy_options::recursive | fs::copy_options::skip_existing;
  fs::copy(fixture, path(), what_is_missing);
  fs::copy(checkout() / "toolchains", path("toolchains"), what_is_missing);
}

std::vector<std::optional<tool::FileStamp>> PuppetProject::runner_stamps() const {
  return {tool::stamp_file(path("build/samestep-matrix/gcc/build/puppet_runner")),
          tool::stamp_file(path("build/samestep-matrix/odd/build/puppet_runner"))};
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
