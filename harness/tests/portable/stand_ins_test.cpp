#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <map>
#include <samestep/state.hpp>

#include "fixtures/portable/known_answers.hpp"

namespace samestep::testing {
namespace {

using known_answers::Numbers;

TEST(StandIns, GiveTheKnownAnswers) {
  const auto check = [](bool is_right, const char* name) { EXPECT_TRUE(is_right) << name; };
  known_answers::check_all(check);
}

TEST(StandIns, QsortIsAStableSortOfElementsOfAnySize) {
  using Element = std::array<unsigned char, 3>;
  std::mt19937 engine(1);
  for (std::size_t size = 0; size < 300; ++size) {
    std::vector<Element> elements(size);
    for (Element& element : elements)
      std::generate(element.begin(), element.end(), std::ref(engine));
    std::vector<Element> expected = elements;
    std::stable_sort(expected.begin(), expected.end(),
                     [](const Element& a, const Element& b) { return a[0] / 16 < b[0] / 16; });
    samestep_qsort(elements.data(), size, sizeof(Element), [](const void* a, const void* b) {
      return static_cast<const Element*>(a)->front() / 16 -
             static_cast<const Element*>(b)->front() / 16;
    });
    ASSERT_EQ(elements, expected);
  }
}

// Each bound is five standard deviations.
TEST(StandIns, EveryOrderAndEveryFaceIsAsLikely) {
  std::minstd_rand engine(1);
  std::map<Numbers, int> orders;
  std::map<int, int> faces;
  for (int draw = 0; draw < 60'000; ++draw) {
    Numbers cards{0, 1, 2};
    portable::shuffle(cards, engine);
    ++orders[cards];
    ++faces[portable::uniform_int_distribution<int>(-2, 3)(engine)];
  }
  ASSERT_EQ(orders.size(), 6U);
  for (const auto& [order, count] : orders) EXPECT_NEAR(count, 10'000, 460);
  ASSERT_EQ(faces.size(), 6U);
  for (int face = -2; face <= 3; ++face) EXPECT_NEAR(faces[face], 10'000, 460);
}

TEST(StandIns, TheNormalDistributionHasItsShape) {
  std::mt19937 engine(1);
  std::vector<double> values(100'000);
  for (double& value : values) value = portable::normal_distribution<>(3, 2)(engine);
  for (const double deviations : {-2.0, -1.0, 0.0, 0.5, 3.0}) {
    const double share = std::erfc(-deviations / std::sqrt(2)) / 2;
    const auto below = std::count_if(values.begin(), values.end(),
                                     [&](double value) { return value < 3 + 2 * deviations; });
    EXPECT_NEAR(static_cast<double>(below), 1e5 * share, 5 * std::sqrt(1e5 * share * (1 - share)));
  }
}

TEST(StandIns, ARealIsNeverItsLimit) {
  std::mt19937 engine(1);
  const portable::uniform_real_distribution<float> narrow(1, std::nextafter(1.0F, 2.0F));
  const double most = std::numeric_limits<double>::max();
  for (int draw = 0; draw < 100; ++draw) {
    EXPECT_EQ(narrow(engine), 1);
    EXPECT_LT(std::abs(portable::uniform_real_distribution<>(-most, most)(engine)), most);
  }
}

TEST(StandIns, AQueueIsDescribedAsItsHeap) {
  struct ByRemainder {
    bool operator()(int a, int b) const { return a % 3 < b % 3; }
  };
  const Numbers numbers = known_answers::counting_to(20);
  portable::priority_queue<int, Numbers, ByRemainder> queue(numbers.begin(), numbers.end());
  EXPECT_EQ(canonical_bytes(queue), canonical_bytes(Numbers{2, 8, 5,  17, 10, 11, 14, 16, 4,  19,
                                                            0, 1, 12, 6,  13, 15, 3,  7,  18, 9}));
}

}  // namespace
}  // namespace samestep::testing
