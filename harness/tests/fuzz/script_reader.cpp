#include <samestep/play.hpp>

#include "fuzz/target.hpp"
#include "support/checkout.hpp"

namespace samestep::testing {
namespace {

/// Reads every value in the way that its verb or name asks for.
struct Omnivore {
  std::uint64_t sum = 0;

  explicit Omnivore(const Setup& setup) {
    sum += static_cast<std::uint64_t>(setup.integer("speed", 1, -5, 500));
    sum += hash(setup.f32("f", 0)) + hash(setup.f64("d", 0)) + setup.text("t", "").size();
  }

  void step(const Frame& frame) {
    for (const Command& command : frame.commands) {
      if (command.verb == "push") sum += static_cast<std::uint64_t>(command.integer(0));
      if (command.verb == "f") sum += hash(command.f32(0));
      if (command.verb == "d") sum += hash(command.f64(0));
      if (command.verb == "b") sum += command.bytes(0).size() + command.word(1).size();
    }
  }

  template <class V>
  void describe(V& v) {
    v("sum", sum);
  }
  void report_goals(Goals& goals) const { goals("x", -1); }
};

struct StrictOmnivore : Omnivore {
  using Omnivore::Omnivore;

  static void declare_verbs(Verbs& verbs) {
    verbs("push").integer(-9, 9);
    verbs("f").f32(-1, 1);
    verbs("d").f64(0, 1e300);
    verbs("b").bytes(1, 4).word({"up", "down"});
  }
};

struct FirstFrames final : RunListener {
  bool begin(const RunHeader& /*header*/) override { return true; }
  bool frame(std::uint32_t number, std::uint64_t hash) override {
    hashes.push_back(hash);
    return number < 40;
  }
  void stop(std::uint32_t /*frame*/, const Error& error) override {
    require_a_message(error.message);
  }

  std::vector<std::uint64_t> hashes;
};

template <class T>
std::vector<std::uint64_t> first_hashes(const Script& script) {
  FirstFrames listener;
  play(simulation_of<T>("omnivore", 1), script, listener);
  return listener.hashes;
}

bool examine_script(const std::string& bytes) {
  const Expected<Script> script = parse_script(bytes, "a.script");
  if (!script) {
    require_a_message(script.error().message);
    return false;
  }
  const std::string normal = normal_form(*script);
  const Expected<Script> again = parse_script(normal, "normal.script");
  require(again && normal_form(*again) == normal, "a normal form is its own");
  require(first_hashes<Omnivore>(*again) == first_hashes<Omnivore>(*script),
          "scripts with one digest play alike");
  first_hashes<StrictOmnivore>(*script);
  return true;
}

std::vector<std::string> script_seeds() {
  const std::string typed =
      "samestep-script 1\r\nFRAMES\u30009\nset f 0x1.8p1\nset d -2.5e-310\nset t \"a\\x00\\\"\"\n"
      "asset a = 00ff\n1 0 f .5\n2..4 0 d 1.7976931348623157e30\n3 0 b 0x00ff up # \u5e27\n9 0 f "
      "nan\n";
  std::string wide = "\xFF\xFE";
  for (const char unit : std::string_view("frames 2\r\n1 0 push 1")) wide += {unit, '\0'};
  return {documented_example("docs/reference/formats.md", "push.script"),
          documented_example("docs/reference/formats.md", "push.recording"), typed, wide};
}

}  // namespace

const FuzzTarget script_reader{examine_script, script_seeds};

}  // namespace samestep::testing
