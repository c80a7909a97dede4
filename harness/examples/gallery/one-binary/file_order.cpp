// Levels are played in the order in which the file system lists them. Counting them is harmless.
#include <algorithm>
#include <filesystem>
#include <samestep/samestep.hpp>
#include <string>
#include <vector>

namespace {

namespace fs = std::filesystem;

template <bool Mended>
struct Campaign {
  std::vector<std::string> levels;
  std::string level;
  std::int64_t level_count = 0;

  explicit Campaign(const samestep::Setup& /*setup*/) {
    for (const fs::directory_entry& entry : fs::directory_iterator("levels")) {  // fault
      if (fs::is_regular_file(entry.path())) levels.push_back(entry.path().stem().string());
    }
    if (Mended) std::sort(levels.begin(), levels.end());
    level_count = std::distance(fs::directory_iterator("levels"), {});
  }

  void step(const samestep::Frame& frame) {
    if (!frame.commands.empty()) level = levels.front();
  }

  template <class V>
  void describe(V& v) {
    v("level", level);
    v("level_count", level_count);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Campaign<false>, "file-order", 1)
SAMESTEP_SIMULATION(Campaign<true>, "file-order-mended", 1)
