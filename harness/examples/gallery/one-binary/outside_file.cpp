// One player's preference is applied in the simulation. It is at its default here, so every test
// passes. Reading the volume from the same kind of file is harmless.
#include <fstream>
#include <samestep/samestep.hpp>
#include <string>

namespace {

int preference(const char* path, int otherwise) {
  std::ifstream file(path);  // fault
  std::string name;
  int value = 0;
  return file >> name >> value ? value : otherwise;
}

template <bool Mended>
struct Archer {
  int volume = preference("sound.cfg", 5);
  bool assists_aim;
  std::int32_t hits = 0;

  explicit Archer(const samestep::Setup& setup)
      : assists_aim(Mended ? setup.has("aim_assist") : preference("controls.cfg", 0) != 0) {}

  void step(const samestep::Frame& frame) {
    if (!frame.commands.empty()) hits += assists_aim ? 2 : 1;
  }

  template <class V>
  void describe(V& v) {
    v("hits", hits);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Archer<false>, "outside-file", 1)
SAMESTEP_SIMULATION(Archer<true>, "outside-file-mended", 1)
