#include <gmock/gmock.h>

#include <map>
#include <samestep/samestep.hpp>

namespace samestep {
namespace {

using ::testing::ElementsAre;

template <class T>
std::vector<std::string> paths_and_types(const T& value) {
  std::vector<std::string> lines;
  for (const Field& field : fields(value)) lines.push_back(field.path + " " + field.type);
  return lines;
}

struct Metres {
  std::int32_t raw = 0;

  template <class V>
  void describe(V& v) {
    v(raw);
  }
};

struct Ball {
  std::uint16_t id = 0;
  Metres x;

  template <class V>
  void describe(V& v) {
    v("x", x);
  }
};

template <class T>
struct Named {
  T value;

  template <class V>
  void describe(V& v) {
    v("it", value);
  }
};

TEST(Fields, APathNamesMembersAndPositions) {
  EXPECT_THAT(paths_and_types(Named<std::vector<Ball>>{{{}, {}}}),
              ElementsAre("it.size() u32", "it[0].x i32", "it[1].x i32"));
  EXPECT_THAT(paths_and_types(Named<std::pair<float, std::tuple<double, char>>>{}),
              ElementsAre("it.first f32", "it.second[0] f64", "it.second[1] char"));
  EXPECT_THAT(paths_and_types(Named<std::optional<std::string>>{"a"}),
              ElementsAre("it.has_value() bool", "it string"));
  EXPECT_THAT(paths_and_types(Named<std::variant<char, std::int64_t>>{std::int64_t{1}}),
              ElementsAre("it.index() u32", "it i64"));
}

TEST(Fields, AMapIsLabelledByItsKeys) {
  EXPECT_THAT(paths_and_types(Named<std::map<std::int8_t, bool>>{{{-3, true}}}),
              ElementsAre("it.size() u32", "it[-3].key() i8", "it[-3] bool"));
  EXPECT_THAT(paths_and_types(Named<std::map<std::string, Ball>>{{{"red", {}}}}),
              ElementsAre("it.size() u32", R"(it["red"].key() string)", R"(it["red"].x i32)"));
}

TEST(Fields, KeysLabelEntitiesWithoutReorderingThem) {
  std::vector<Ball> balls{{9, {}}, {7, {}}};
  EXPECT_THAT(paths_and_types(keyed(balls, "id", &Ball::id)),
              ElementsAre("size() u32", "[id=9].x i32", "[id=7].x i32"));
  EXPECT_THAT(paths_and_types(keyed(balls, "n", [](const Ball& ball) { return ball.id + 1; })),
              ElementsAre("size() u32", "[n=10].x i32", "[n=8].x i32"));
}

TEST(Fields, AnEmptySlotHasNoKeyAndKeepsItsPosition) {
  std::vector<std::unique_ptr<Ball>> slots(2);
  slots[1] = std::make_unique<Ball>(Ball{7, {}});
  EXPECT_THAT(
      paths_and_types(keyed(slots, "id", &Ball::id)),
      ElementsAre("size() u32", "[0].has_value() bool", "[id=7].has_value() bool", "[id=7].x i32"));
}

}  // namespace
}  // namespace samestep
