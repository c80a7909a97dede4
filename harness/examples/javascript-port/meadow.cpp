// Sheep wander on a line, and come to a whistle. meadow.mjs is the same game in JavaScript.
#include <algorithm>
#include <samestep/samestep.hpp>
#include <string>
#include <vector>

namespace {

constexpr float drag = 0.9F;
constexpr std::int32_t fence = 100;

struct Sheep {
  std::uint16_t id = 0;
  std::string name;
  float x = 0;
  float speed = 0;

  template <class V>
  void describe(V& v) {
    v("id", id);
    v("name", name);
    v("x", x);
    v("speed", speed);
  }
};

class Meadow {
 public:
  explicit Meadow(const samestep::Setup& setup)
      : random_(setup.seed), shyness_(static_cast<float>(setup.integer("shyness", 20, 1, 1000))) {}

  void step(const samestep::Frame& frame) {
    for (const samestep::Command& command : frame.commands) obey(command);
    for (Sheep& sheep : flock_) {
      sheep.speed = sheep.speed * drag + static_cast<float>(draw(21) - 10) / 16;
      sheep.x += sheep.speed;
    }
    const auto is_lost = [](const Sheep& sheep) { return sheep.x < -fence || sheep.x > fence; };
    flock_.erase(std::remove_if(flock_.begin(), flock_.end(), is_lost), flock_.end());
  }

  template <class V>
  void describe(V& v) {
    v("random", random_);
    v("born", born_);
    v("flock", samestep::keyed(flock_, "id", &Sheep::id));
  }

  static void declare_rules(samestep::Rules& rules) {
    rules("fence", fence);
    rules("drag", drag);
  }

 private:
  void obey(const samestep::Command& command) {
    if (command.verb == "lamb") {
      flock_.push_back(
          {++born_, std::string(command.word(0)), static_cast<float>(command.player), 0});
    } else if (command.verb == "whistle") {
      const auto place = static_cast<float>(command.integer(0));
      for (Sheep& sheep : flock_) sheep.speed += (place - sheep.x) / shyness_;
    } else {
      command.refuse("the verbs are `lamb NAME` and `whistle PLACE`.");
    }
  }

  std::int32_t draw(std::uint32_t bound) {
    random_ = random_ * 6364136223846793005U + 1442695040888963407U;
    return static_cast<std::int32_t>((random_ >> 33U) % bound);
  }

  std::uint64_t random_;
  float shyness_;
  std::uint16_t born_ = 0;
  std::vector<Sheep> flock_;
};

}  // namespace

SAMESTEP_SIMULATION(Meadow, "meadow", 1)
