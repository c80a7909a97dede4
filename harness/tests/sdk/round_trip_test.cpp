// Properties over generated values, and the fuzzers' own over damaged files.
#include <fmt/format.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <samestep/hash_file.hpp>
#include <samestep/play.hpp>
#include <samestep/text.hpp>

#include "fuzz/target.hpp"
#include "support/every_type.hpp"
#include "support/memory_files.hpp"

namespace samestep::testing {
namespace {

template <class T>
T any() {
  return *rc::gen::scale(0.1, rc::gen::arbitrary<T>());
}

std::uint32_t any_below(std::uint32_t bound) {
  return *rc::gen::resize(100, rc::gen::inRange(0U, bound));
}

using RecordedEvents = std::vector<std::tuple<std::uint32_t, int, std::string>>;

struct Listener {
  static inline RecordedEvents heard;

  explicit Listener(const samestep::Setup& /*setup*/) { heard.clear(); }
  void step(const Frame& frame) {
    for (const Command& command : frame.commands) {
      heard.emplace_back(frame.number, command.player, command.word(0));
    }
  }
  template <class V>
  void describe(V& /*v*/) {}
};

TEST(RoundTrip, AScriptDeliversWhatWasWrittenHoweverItIsSpaced) {
  EXPECT_TRUE(rc::check([] {
    constexpr std::uint32_t frames = 9;
    const auto space = [] {
      return *rc::gen::element<std::string>(" ", "\t ", "\u00a0", "\u3000");
    };
    std::string text = "players 3\nframes 9";
    std::vector<RecordedEvents> by_frame(frames + 1);
    for (std::uint32_t lines = any_below(6); lines > 0; --lines) {
      const std::uint32_t first = 1 + any_below(frames);
      const std::uint32_t last = first + any_below(frames + 1 - first);
      const std::uint32_t player = any_below(3);
      const auto word = any<std::string>();
      text += *rc::gen::element<std::string>("\n", "\r\n", "\r", " # \xE9\"\n\n");
      text += concat({decimal(first), "..", decimal(last), space(), decimal(player), space(), "say",
                      space(), quote_if_needed(word)});
      for (std::uint32_t frame = first; frame <= last; ++frame) {
        by_frame[frame].emplace_back(frame, static_cast<int>(player), word);
      }
    }
    RecordedEvents expected;
    for (const RecordedEvents& frame : by_frame)
      expected.insert(expected.end(), frame.begin(), frame.end());

    for (const std::string& form : {text, normal_form(*parse_script(text, ""))}) {
      MemoryFiles files;
      const std::unique_ptr<Sink> sink = std::move(*files.create("trace"));
      HashFileWriter trace(*sink, HashFileKind::trace);
      play(simulation_of<Listener>("listener", 1), *parse_script(form, ""), trace);
      RC_ASSERT(Listener::heard == expected);
    }
  }));
}

TEST(RoundTrip, AGoldenGivesBackItsHeaderAndHashes) {
  EXPECT_TRUE(rc::check([] {
    auto hashes = *rc::gen::arbitrary<std::vector<std::uint64_t>>();
    hashes.push_back(UINT64_MAX);
    const RunHeader header{"name", *rc::gen::arbitrary<std::uint32_t>(), hashes.front(),
                           ~hashes.front(), static_cast<std::uint32_t>(hashes.size() - 1)};
    MemoryFiles files;
    files.read_size = 1 + any_below(200);
    const std::unique_ptr<Sink> sink = std::move(*files.create("golden"));
    HashFileWriter writer(*sink, HashFileKind::golden);
    writer.begin(header);
    for (std::uint32_t frame = 0; frame < hashes.size(); ++frame)
      writer.frame(frame, hashes[frame]);
    const std::uint64_t digest = *writer.finish();

    Expected<HashFileReader> reader = HashFileReader::open(files, "golden", HashFileKind::golden);
    std::vector<std::uint64_t> read;
    while (const std::optional<std::uint64_t> hash = reader->next()) read.push_back(*hash);
    RC_ASSERT(read == hashes);
    RC_ASSERT(*reader->finish() == digest);
    RC_ASSERT(reader->header().version == header.version);
    RC_ASSERT(reader->header().rules == header.rules);
    RC_ASSERT(reader->header().script == header.script);
  }));
}

TEST(RoundTrip, ALongGoldenHasEachFrameAsPrintfWouldSpellIt) {
  constexpr std::uint32_t frames = 100'001;
  const auto hash_of = [](std::uint32_t frame) {
    return frame * std::uint64_t{0x9E3779B97F4A7C15};
  };
  MemoryFiles files;
  files.read_size = 1000;
  const std::unique_ptr<Sink> sink = std::move(*files.create("golden"));
  HashFileWriter writer(*sink, HashFileKind::golden);
  writer.begin({"name", 1, 0, 0, frames});
  std::string expected = files.contents["golden"];
  for (std::uint32_t frame = 0; frame <= frames; ++frame) {
    writer.frame(frame, hash_of(frame));
    expected += fmt::format("{} {:016x}\n", frame, hash_of(frame));
  }
  ASSERT_TRUE(writer.finish());
  EXPECT_TRUE(files.contents["golden"] ==
              fmt::format("{}end {:016x}\n", expected, hash_text(expected)));

  Expected<HashFileReader> reader = HashFileReader::open(files, "golden", HashFileKind::golden);
  for (std::uint32_t frame = 0; frame <= frames; ++frame) ASSERT_EQ(reader->next(), hash_of(frame));
  EXPECT_TRUE(reader->finish());

  std::string& text = files.contents["golden"];
  text.replace(text.find("\n100000 "), 8, "\n100001 ");
  EXPECT_EQ(HashFileReader::open(files, "golden", HashFileKind::golden)->finish().error().message,
            fmt::format("golden:100008: expected the hash of frame 100000, found `100001 {:016x}`.",
                        hash_of(100'000)));
}

EveryType any_menagerie() {
  EveryType state;
  state.count = any_below(65536);
  state.name = any<std::string>();
  state.bits = any<std::vector<bool>>();
  state.rows = any<decltype(state.rows)>();
  state.keys = any<decltype(state.keys)>();
  state.table = any<decltype(state.table)>();
  state.queue.resize(any_below(3), any<std::uint64_t>());
  if (any_below(2) == 0) state.choice = any<std::string>();
  if (any_below(2) == 0) state.boxed = std::make_unique<std::int64_t>(any<std::int64_t>());
  return state;
}

TEST(RoundTrip, ASnapshotTurnsAnyStateIntoTheOneThatWasSaved) {
  EXPECT_TRUE(rc::check([] {
    const EveryType saved = any_menagerie();
    EveryType loaded = any_menagerie();
    RC_ASSERT(*restore_snapshot(loaded, {}, save_snapshot(saved, {}, 9)) == 9U);
    const auto values = [](const EveryType& state) {
      return std::tuple(state.count, state.name, state.bits, state.rows, state.keys, state.table,
                        state.queue, state.choice,
                        state.boxed ? std::optional(*state.boxed) : std::nullopt);
    };
    RC_ASSERT((values(loaded) == values(saved)));
  }));
}

void expect_promises_kept(const FuzzTarget& target) {
  const Verdicts verdicts = examine_damaged_seeds(target, 3000);
  // The damage has to reach both sides of the reader's checks.
  EXPECT_GT(verdicts.taken, 10U);
  EXPECT_GT(verdicts.refused, 10U);
}

TEST(DamagedFiles, RecordedFields) { expect_promises_kept(field_file_reader); }
TEST(DamagedFiles, Scripts) { expect_promises_kept(script_reader); }
TEST(DamagedFiles, GoldensAndTraces) { expect_promises_kept(golden_reader); }
TEST(DamagedFiles, Locks) { expect_promises_kept(lock_reader); }
TEST(DamagedFiles, Dumps) { expect_promises_kept(dump_reader); }
TEST(DamagedFiles, Snapshots) { expect_promises_kept(snapshot_reader); }
TEST(DamagedFiles, Results) { expect_promises_kept(result_reader); }
TEST(DamagedFiles, ResultsOfPacks) { expect_promises_kept(pack_result_reader); }
TEST(DamagedFiles, Certificates) { expect_promises_kept(certificate_reader); }

}  // namespace
}  // namespace samestep::testing
