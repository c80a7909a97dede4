// Types that need no `describe`. The expected bytes are written out from docs/reference/formats.md.
#include <gmock/gmock.h>

#include <atomic>
#include <bitset>
#include <chrono>
#include <map>
#include <queue>
#include <samestep/random.hpp>
#include <set>
#include <stack>
#include <unordered_map>
#include <unordered_set>

#include "support/state_checks.hpp"

namespace samestep::testing::value_types {
namespace {

using ::testing::ElementsAre;

struct Spot {
  std::int8_t x;
  std::int16_t y;
};
struct Nothing {};
struct Route {
  Spot start;
  std::uint8_t steps[2];
  Nothing nothing;
  std::optional<Spot> goal;
  std::string name;
};

TEST(Aggregates, AreTheirMembersInOrderAndByName) {
  const Route route{{1, 2}, {3, 4}, {}, Spot{5, 6}, "a"};
  expect_state(route, "01 0200 0304 01 05 0600 01000000 61");
  EXPECT_THAT(paths_in(route), ElementsAre("start.x", "start.y", "steps[0]", "steps[1]",
                                           "goal.has_value()", "goal.x", "goal.y", "name"));
}

struct Partial {
  std::uint8_t kept = 1;
  std::uint8_t cache = 2;
  template <class V>
  void describe(V& v) {
    v("kept", kept);
    ignore(v, "cache", cache);
  }
};

TEST(Aggregates, OneWithADescribeKeepsItAndWhatItIgnoresHasNoBytes) {
  Partial other{7, 8};
  expect_state(Partial(), "01", other);
  EXPECT_EQ(other.cache, 8);
}

template <class Container>
struct Stock {
  Container stock;
  template <class V>
  void describe(V& v) {
    v("stock", sorted(stock));
  }
};
template <class Container>
struct OrderedStock {
  Container stock;
};

TEST(Sorted, HasTheBytesAndPathsOfTheOrderedContainer) {
  std::map<std::string, std::int32_t> map;
  std::multiset<std::int32_t> set;
  for (int i = 0; i < 300; ++i) set.insert(map[std::to_string(i * 37 % 101)] = i * i % 17 - 5);
  const Stock<std::unordered_map<std::string, std::int32_t>> unordered{{map.begin(), map.end()}};
  EXPECT_EQ(canonical_bytes(unordered), canonical_bytes(map));
  EXPECT_EQ(paths_in(unordered), paths_in(OrderedStock<decltype(map)>{map}));
  EXPECT_EQ(canonical_bytes(Stock<std::unordered_multiset<std::int32_t>>{{set.begin(), set.end()}}),
            canonical_bytes(set));
  expect_state(Stock<std::unordered_multimap<char, char>>{{{2, 9}, {1, 5}, {2, 3}, {2, 4}}},
               "04000000 0105 0203 0204 0209");
  Stock<std::unordered_set<char>> twice;
  EXPECT_FALSE(restores(twice, "02000000 01 01"));
}

TEST(StandardTypes, HaveTheirDocumentedBytes) {
  using namespace std::chrono_literals;
  expect_state(std::bitset<3>(0b110), "00 01 01");
  expect_state(std::atomic<std::int16_t>(-2), "feff");
  expect_state(3min, "0300000000000000");
  expect_state(std::chrono::duration<float>(1), "0000803f");
  expect_state(std::chrono::time_point<std::chrono::steady_clock, std::chrono::seconds>(-1s),
               "ffffffffffffffff");
  expect_state(std::queue<char>({1, 2}), "02000000 01 02");
  expect_state(std::stack<char>({1, 2}), "02000000 01 02");
  expect_state(std::minstd_rand(7), "07000000");  // NOLINT(cert-msc32-c, cert-msc51-cpp)
}

/// The standard gives the 10,000th result of each engine.
template <class Engine>
void expect_to_go_on_after_a_restore(std::uint64_t ten_thousandth) {
  for (const unsigned taken : {0U, 1U, 623U, 624U, 5000U}) {
    Engine engine;  // NOLINT(cert-msc32-c, cert-msc51-cpp)
    engine.discard(taken);
    Engine other(99);  // NOLINT(cert-msc32-c, cert-msc51-cpp)
    EXPECT_NE(hash(other), hash(engine));
    ASSERT_TRUE(restore(other, canonical_bytes(engine)));
    other.discard(9999 - taken);
    engine.discard(9999 - taken);
    EXPECT_EQ(hash(other), hash(engine));
    EXPECT_EQ(other(), ten_thousandth);
  }
}

TEST(RandomEngines, GoOnWithTheStandardsSequenceAfterARestore) {
  expect_to_go_on_after_a_restore<std::minstd_rand0>(1043618065);
  expect_to_go_on_after_a_restore<std::minstd_rand>(399268537);
  expect_to_go_on_after_a_restore<std::mt19937>(4123659995);
  expect_to_go_on_after_a_restore<std::mt19937_64>(9981545732273789042U);
  expect_to_go_on_after_a_restore<std::ranlux24_base>(7937952);
  expect_to_go_on_after_a_restore<std::ranlux24>(9901578);
  expect_to_go_on_after_a_restore<std::ranlux48>(249142670248501);
  expect_to_go_on_after_a_restore<std::knuth_b>(1112339016);
}

}  // namespace
}  // namespace samestep::testing::value_types
