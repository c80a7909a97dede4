// A program of its own, since it replaces the allocator.
#include <gtest/gtest.h>

#include <cstdlib>
#include <samestep/hash_file.hpp>
#include <samestep/play.hpp>
#include <samestep/state.hpp>

#include "../../bench/worlds.hpp"

namespace {

std::size_t allocations = 0;

}  // namespace

void* operator new(std::size_t size) {
  ++allocations;
  return std::malloc(size);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace samestep {
namespace {

template <class Work>
std::size_t allocations_in(Work work) {
  const std::size_t before = allocations;
  work();
  return allocations - before;
}

TEST(Allocations, HashingMakesNoneAndNorDoSavingAndRestoringAgain) {
  std::tuple state{bench::many<bench::Entity>(), bench::many<bench::VariableEntity>(),
                   std::vector<float>(100'000)};
  Bytes bytes;
  EXPECT_GT(allocations_in([&] { save(state, bytes); }), 0);
  EXPECT_EQ(allocations_in([&] { hash(state); }), 0);
  EXPECT_EQ(allocations_in([&] { save(state, bytes); }), 0);
  EXPECT_EQ(allocations_in([&] { EXPECT_TRUE(restore(state, bytes)); }), 0);
}

TEST(Allocations, HashingThroughTheFormsMakesNoneOnceWarm) {
  const bench::World<std::vector<bench::LinkedEntity>> in_a_vector;
  const bench::World<std::list<bench::LinkedEntity>> in_a_list;
  const bench::UnorderedWorld unordered;
  const auto shared = bench::shared_world();
  const auto hash_all = [&] { hash(std::tie(in_a_vector, in_a_list, unordered, shared)); };
  EXPECT_GT(allocations_in(hash_all), 0);
  EXPECT_EQ(allocations_in(hash_all), 0);
}

struct Counter {
  std::uint32_t count = 0;

  explicit Counter(const samestep::Setup& /*setup*/) {}
  void step(const Frame& frame) { count += static_cast<std::uint32_t>(frame.commands.size()); }
  void check_invariants(Invariants& check) const { check(count < 100'000, "the count stays low"); }
  template <class V>
  void describe(V& v) {
    v("count", count);
  }
};

struct Drain final : Sink {
  std::size_t bytes = 0;

  std::optional<Error> write(std::string_view text) override {
    bytes += text.size();
    return std::nullopt;
  }
};

std::size_t allocations_to_trace(std::uint32_t frames) {
  const std::string last = std::to_string(frames);
  const Expected<Script> script = parse_script("frames " + last + "\n1.." + last + " 0 add", "");
  Drain drain;
  HashFileWriter trace(drain, HashFileKind::trace);
  const std::size_t count =
      allocations_in([&] { play(simulation_of<Counter>("counter", 1), *script, trace); });
  EXPECT_GT(drain.bytes, std::size_t{frames} * 18);
  return count;
}

TEST(Allocations, ALongerMatchMakesNoMore) {
  EXPECT_EQ(allocations_to_trace(90'000), allocations_to_trace(10'000));
}

}  // namespace
}  // namespace samestep
