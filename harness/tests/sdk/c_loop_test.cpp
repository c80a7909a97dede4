// A loop that breaks the rules must never pass.
#include <gmock/gmock.h>

#include <samestep/c_simulation.hpp>
#include <samestep/runner.hpp>

#include "support/memory_files.hpp"

namespace samestep::testing {
namespace {

using ::testing::HasSubstr;
using Loop = void (*)(samestep_session*);

void report_number(samestep_session* session, std::uint32_t number) {
  samestep_u32(samestep_begin_frame(session), "number", &number);
  samestep_check(samestep_invariants_of(session), number < 100, "it is small");
  samestep_end_frame(session);
}

std::string trace_of_loop(Loop loop) {
  samestep_simulation given{};
  given.name = "loop";
  given.play = loop;
  MemoryFiles files;
  files.contents["a"] = "frames 3";
  run({"trace", "--script", "a", "--output", "out"}, files, {simulation_of(given)});
  return files.contents["out"];
}

TEST(CLoop, ThatReturnsEarly) {
  EXPECT_THAT(trace_of_loop([](samestep_session* session) { report_number(session, 0); }),
              HasSubstr("\nstop 1 crashed \"`play` returned before the last frame."));
  EXPECT_THAT(trace_of_loop([](samestep_session* /*session*/) {}),
              HasSubstr("frames 3\nstop 0 crashed \"`play` returned before the last frame."));
}

TEST(CLoop, ThatSkipsAFrame) {
  EXPECT_THAT(
      trace_of_loop([](samestep_session* session) {
        while (const samestep_frame* frame = samestep_next_frame(session))
          report_number(session, frame->number);
      }),
      HasSubstr(
          "frames 3\nstop 0 crashed \"samestep_next_frame came before the state was reported."));
}

TEST(CLoop, ThatNeverTakesItsInput) {
  EXPECT_THAT(trace_of_loop([](samestep_session* session) {
                for (std::uint32_t number = 0; number <= 3; ++number)
                  report_number(session, number);
              }),
              HasSubstr("\nstop 1 crashed \"a frame was begun twice."));
}

TEST(CLoop, ThatChecksInvariantsWhereTheyWouldNotBeReported) {
  EXPECT_THAT(
      trace_of_loop([](samestep_session* session) {
        do {
          report_number(session, 0);
          samestep_check(samestep_invariants_of(session), false, "late");
        } while (samestep_next_frame(session) != nullptr);
      }),
      HasSubstr("crashed \"check invariants between the beginning and the end of a frame."));
}

TEST(CLoop, ThatBreaksAnInvariant) {
  EXPECT_THAT(trace_of_loop([](samestep_session* session) {
                report_number(session, 0);
                while (const samestep_frame* frame = samestep_next_frame(session))
                  report_number(session, frame->number * 50);
              }),
              HasSubstr("\nstop 2 invariant-failed \"broken invariant: it is small\""));
}

TEST(CLoop, ThatBreaksAnInvariantAfterItsLastFrame) {
  EXPECT_THAT(trace_of_loop([](samestep_session* session) {
                do {
                  report_number(session, 0);
                } while (samestep_next_frame(session) != nullptr);
                samestep_check(samestep_invariants_of(session), false, "someone won");
              }),
              HasSubstr("\nstop 3 invariant-failed \"broken invariant: someone won\""));
}

TEST(CLoop, TheLiveGameMayReportInTheSameWay) {
  samestep_session* session = samestep_open(nullptr);
  report_number(session, 500);
  samestep_begin_frame(session);
  EXPECT_EQ(samestep_end_frame(session), 0x2d06800538d394c2U);
  samestep_close(session);
}

TEST(CLoopDeathTest, AHookThatWouldNeverRunIsRefused) {
  samestep_simulation given{};
  given.name = "loop";
  EXPECT_DEATH(simulation_of(given), "it needs `create`, `step` and `describe`, or else `play`");
  given.play = [](samestep_session* /*session*/) {};
  given.check_invariants = [](void* /*self*/, samestep_invariants* /*invariants*/) {};
  EXPECT_DEATH(simulation_of(given), "with `play`, it can have no hooks but");
}

}  // namespace
}  // namespace samestep::testing
