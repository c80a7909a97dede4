// In a Turkish locale, the upper case of `i` is not `I`, so an item is not found. Writing a number
// for the screen is harmless.
#include <cctype>
#include <samestep/samestep.hpp>
#include <string>

namespace {

template <bool Mended>
struct Armoury {
  std::int32_t armour = 0;
  std::string label;

  explicit Armoury(const samestep::Setup& /*setup*/) {}

  static char upper(char letter) {
    if (Mended)
      return letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
    return static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));  // fault
  }

  void step(const samestep::Frame& frame) {
    for (const samestep::Command& command : frame.commands) {
      std::string item;
      for (const char letter : command.word(0)) item += upper(letter);
      if (item == "SHIELD") armour += 5;
    }
    label = std::to_string(armour / 2.0);
  }

  template <class V>
  void describe(V& v) {
    v("armour", armour);
    samestep::ignore(v, "label", label);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Armoury<false>, "locale", 1)
SAMESTEP_SIMULATION(Armoury<true>, "locale-mended", 1)
