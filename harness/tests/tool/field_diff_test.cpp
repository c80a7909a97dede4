#include "model/field_diff.hpp"

#include <gmock/gmock.h>

#include <bit>
#include <samestep/samestep.hpp>
#include <samestep/text.hpp>

#include "model/field_value.hpp"
#include "support/memory_files.hpp"

namespace samestep::tool {
namespace {

using ::testing::ElementsAre;

template <class Before, class After>
Diagnosis diff(const Before& expected, const After& actual) {
  testing::MemoryFiles files;
  EXPECT_FALSE(write_dump(StateView(expected), 0, **files.create("expected")));
  EXPECT_FALSE(write_dump(StateView(actual), 0, **files.create("actual")));
  Diagnosis diagnosis;
  diff_fields(*DumpReader::open(files, "expected"), *DumpReader::open(files, "actual"), diagnosis);
  return diagnosis;
}

std::vector<std::string> lines_of(const Diagnosis& diagnosis) {
  std::vector<std::string> lines;
  lines.reserve(diagnosis.fields.size());
  for (const FieldDifference& field : diagnosis.fields) {
    lines.push_back(concat({field.path, " ", field.expected ? value_text(*field.expected) : "null",
                            " ", field.actual ? value_text(*field.actual) : "null"}));
  }
  return lines;
}

struct Herd {
  using Animal = std::pair<std::int32_t, std::int32_t>;
  std::vector<Animal> animals;
  std::int32_t after = 0;

  template <class V>
  void describe(V& v) {
    v("a b", keyed(animals, "id", &Animal::first));
    v("after", after);
  }
};

TEST(FieldDiff, EntitiesArePairedByKeyAndListedInDescribedOrder) {
  const Diagnosis diagnosis =
      diff(Herd{{{1, 10}, {2, 20}}, 5}, Herd{{{3, 30}, {2, 21}, {4, 40}}, 6});
  EXPECT_THAT(
      lines_of(diagnosis),
      ElementsAre("a b.size() 2 3", "a b[id=1].first 1 null", "a b[id=1].second 10 null",
                  "a b[id=3].first null 3", "a b[id=3].second null 30", "a b[id=2].second 20 21",
                  "a b[id=4].first null 4", "a b[id=4].second null 40", "after 5 6"));
  EXPECT_THAT(diagnosis.notes, ElementsAre());
}

TEST(FieldDiff, TheSameEntitiesInAnotherOrderAreSaidToBe) {
  const Diagnosis diagnosis = diff(Herd{{{1, 10}, {2, 20}}}, Herd{{{2, 20}, {1, 10}}});
  EXPECT_EQ(diagnosis.fields_total, 0U);
  EXPECT_THAT(diagnosis.notes, ElementsAre("the order differs: `a b[id=2].first` comes before "
                                           "`a b[id=1].second`, not after it"));
}

TEST(FieldDiff, AKeyThatRepeatsIsPairedInOrder) {
  EXPECT_THAT(lines_of(diff(Herd{{{0, 0}, {1, 10}, {1, 11}}}, Herd{{{1, 10}, {1, 12}}})),
              ElementsAre("a b.size() 3 2", "a b[id=0].first 0 null", "a b[id=0].second 0 null",
                          "a b[id=1].second 11 12"));
}

TEST(FieldDiff, BitsAreComparedAndNotValues) {
  EXPECT_THAT(lines_of(diff(std::tuple(0.0F, std::int32_t{1}, std::int32_t{1}),
                            std::tuple(-0.0F, std::int64_t{1}, std::uint32_t{1}))),
              ElementsAre("[0] 0 -0", "[1] 1 1"));
}

TEST(FieldDiff, AllAreCountedAndTheFirstHundredKept) {
  const Diagnosis diagnosis = diff(std::vector<char>(5000, 'a'), std::vector<char>(5000, 'b'));
  EXPECT_EQ(diagnosis.fields_total, 5000U);
  ASSERT_EQ(diagnosis.fields.size(), 100U);
  EXPECT_EQ(diagnosis.fields.back().path, "[99]");
}

template <class T>
std::string compared(const T& expected, const T& actual) {
  const Field before = fields(expected).front();
  const Field after = fields(actual).front();
  return concat(
      {short_value_text(before), "|", short_value_text(after), "|", distance_text(before, after)});
}

TEST(FieldValue, ReadsAsAPersonWouldWriteIt) {
  EXPECT_EQ(compared(1.5F, 1.5000001F), "1.5 (0x3fc00000)|1.5000001 (0x3fc00001)|1 ulp");
  EXPECT_EQ(compared(-1e-45F, 1e-45F), "-1e-45 (0x80000001)|1e-45 (0x00000001)|2 ulp");
  EXPECT_EQ(compared(0.0, -0.0), "0 (0x0000000000000000)|-0 (0x8000000000000000)|sign of zero");
  EXPECT_EQ(compared(std::bit_cast<float>(0x7FC00000U), std::bit_cast<float>(0xFFC00000U)),
            "nan (0x7fc00000)|-nan (0xffc00000)|NaN bits");
  EXPECT_EQ(compared(std::int8_t{1}, std::int8_t{-2}), "1|-2|-3");
  EXPECT_EQ(compared(INT64_MIN, INT64_MAX),
            "-9223372036854775808|9223372036854775807|+18446744073709551615");
  EXPECT_EQ(compared(false, true), "false|true|");
  EXPECT_EQ(compared(std::string("ab"), std::string("a\x1b")), R"("ab"|"a\x1b"|from byte 1)");
}

}  // namespace
}  // namespace samestep::tool
