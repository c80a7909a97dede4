#include <gmock/gmock.h>

#include <samestep/c_simulation.hpp>
#include <samestep/runner.hpp>
#include <samestep/samestep.hpp>

#include "model/field_diff.hpp"
#include "support/checkout.hpp"
#include "support/memory_files.hpp"

namespace samestep::tool {
namespace {

using ::testing::ElementsAre;

/// On frame 2, each phase adds its argument.
template <int Movement, int Combat, int Upkeep, bool HasCheckpoints = true>
struct Skirmish {
  std::int32_t morale = 0;

  explicit Skirmish(const Setup& /*setup*/) {}

  void step(const Frame& frame) {
    const std::int32_t scale = frame.number == 2 ? 1 : 0;
    morale += Movement * scale;
    if (HasCheckpoints) checkpoint("movement", *this);
    morale += Combat * scale;
    if (HasCheckpoints) checkpoint("combat", *this);
    morale += Upkeep * scale;
  }

  template <class V>
  void describe(V& v) {
    v("morale", morale);
  }
};

std::string output_of(const Simulation& simulation, const char* command) {
  testing::MemoryFiles files;
  files.contents["a"] = "frames 3";
  run({command, "--script", "a", "--frame", "2", "--output", "out"}, files, {simulation});
  return files.contents["out"];
}

template <class Game>
constexpr Simulation skirmish = simulation_of<Game>("skirmish", 1);

Diagnosis against_the_plain_skirmish(const Simulation& simulation) {
  testing::MemoryFiles files;
  files.contents = {{"expected", output_of(skirmish<Skirmish<1, 1, 1>>, "dump")},
                    {"actual", output_of(simulation, "dump")}};
  Diagnosis diagnosis;
  diff_fields(*DumpReader::open(files, "expected"), *DumpReader::open(files, "actual"), diagnosis);
  return diagnosis;
}

TEST(Checkpoints, NameTheFirstPhaseThatDiffers) {
  const Diagnosis diagnosis = against_the_plain_skirmish(skirmish<Skirmish<1, 2, 1>>);
  EXPECT_EQ(diagnosis.phase, "combat");
  EXPECT_EQ(diagnosis.notes.at(0) + '\n',
            testing::documented_example("docs/reference/lines.md", "phase"));
  EXPECT_EQ(against_the_plain_skirmish(skirmish<Skirmish<2, 1, 1>>).phase, "movement");
  EXPECT_THAT(against_the_plain_skirmish(skirmish<Skirmish<1, 1, 2>>).notes,
              ElementsAre("every checkpoint matches, so it begins after `combat`, or in state that "
                          "they leave out"));
}

TEST(Checkpoints, ChangeNoHashAndSayNothingIfOneSideHasNone) {
  EXPECT_EQ(output_of(skirmish<Skirmish<1, 1, 1>>, "trace"),
            output_of(skirmish<Skirmish<1, 1, 1, false>>, "trace"));
  EXPECT_THAT(against_the_plain_skirmish(skirmish<Skirmish<1, 2, 1, false>>).notes, ElementsAre());
}

void describe_morale(void* self, samestep_visitor* v) {
  samestep_i32(v, "morale", static_cast<std::int32_t*>(self));
}

TEST(Checkpoints, AreTheSameInC) {
  samestep_simulation given{};
  given.name = "skirmish";
  given.play = [](samestep_session* session) {
    std::int32_t morale = 0;
    for (const samestep_frame* frame = nullptr;;) {
      describe_morale(&morale, samestep_begin_frame(session));
      samestep_end_frame(session);
      frame = samestep_next_frame(session);
      if (frame == nullptr) return;
      morale += frame->number == 2 ? 1 : 0;
      samestep_checkpoint("movement", describe_morale, &morale);
      morale += frame->number == 2 ? 5 : 0;
      samestep_checkpoint("combat", describe_morale, &morale);
    }
  };
  EXPECT_EQ(against_the_plain_skirmish(simulation_of(given)).phase, "combat");
}

}  // namespace
}  // namespace samestep::tool
