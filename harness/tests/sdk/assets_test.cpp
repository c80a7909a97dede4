#include <gmock/gmock.h>

#include <samestep/hasher.hpp>
#include <samestep/runner.hpp>
#include <samestep/samestep.hpp>
#include <samestep/script.hpp>

#include "suite/script_copy.hpp"
#include "support/checkout.hpp"
#include "support/memory_files.hpp"

namespace samestep::testing {
namespace {

using ::testing::HasSubstr;

struct Maze {
  std::string level;

  explicit Maze(const Setup& setup) : level(setup.asset("level")) {
    if (level == "bad") setup.refuse("level", "it has no exit.");
    static_cast<void>(setup.integer("speed", 1));
  }
  void step(const Frame& /*frame*/) {}
  template <class V>
  void describe(V& v) {
    v("level", level);
  }
};

class Assets : public ::testing::Test {
 protected:
  Assets() { files.contents["golden/maze/../levels/a b.map"] = std::string("#\0\r\n\xff", 5); }

  Expected<Script> read(const std::string& lines) {
    files.contents[path] = "frames 1\n" + lines;
    return read_script(files, path);
  }

  std::string dump_of(const std::string& lines) {
    files.contents[path] = "frames 1\n" + lines;
    run({"dump", "--script", path, "--frame", "1", "--output", "out"}, files, {maze});
    return files.contents["out"] + files.told;
  }

  void expect_refused(const std::string& lines, const std::string& message) {
    files.contents[path] = "frames 1\n" + lines;
    files.told.clear();
    EXPECT_EQ(run({"check", "--golden-dir", "golden", "--script", "a"}, files, {maze}),
              ExitCode::malformed)
        << lines;
    EXPECT_THAT(files.told, HasSubstr(message));
  }

  MemoryFiles files;
  const std::string path = "golden/maze/a.script";
  const std::string level = "asset level \"../levels/a b.map\"\n";
  const Simulation maze = simulation_of<Maze>("maze", 1);
};

TEST_F(Assets, ReachTheSimulationByteForByte) {
  EXPECT_THAT(dump_of(level), HasSubstr("string 0500000023000d0aff level\n"));
}

TEST_F(Assets, TheDocumentedNormalFormHoldsTheBytesAndIsAScript) {
  files.contents["golden/maze/../levels/arena.map"] = "#.#\n";
  files.contents[path] = documented_example("docs/reference/formats.md", "arena.script");
  const std::string normal = documented_example("docs/reference/formats.md", "arena.normal");
  EXPECT_EQ(normal_form(*read_script(files, path)), normal);
  EXPECT_EQ(script_digest(*read_script(files, path)), hash_text(normal));
  EXPECT_EQ(normal_form(*parse_script(normal, "")), normal);
}

TEST_F(Assets, TheDigestFollowsTheBytesAndNotThePath) {
  const std::uint64_t digest = script_digest(*read(level));
  files.contents["golden/maze/maps/b"] = files.contents["golden/maze/../levels/a b.map"];
  EXPECT_EQ(script_digest(*read("ASSET level maps\\b")), digest);
  files.contents["golden/maze/maps/b"] += '\0';
  EXPECT_NE(script_digest(*read("asset level maps/b")), digest);
}

TEST_F(Assets, AnEmptyOneIsOne) {
  files.contents["golden/maze/empty"] = "";
  const std::string normal = normal_form(*read("asset level empty"));
  EXPECT_THAT(normal, HasSubstr("\nasset level = \"\"\n"));
  EXPECT_EQ(normal_form(*parse_script(normal, "")), normal);
}

TEST_F(Assets, ACopyThatHoldsThemKeepsItsLineNumbers) {
  EXPECT_EQ(tool::self_contained_text(*read("# first\n" + level + "asset b = 00\n1 0 go")),
            "frames 1\n# first\nasset level = 23000d0aff\nasset b = 00\n1 0 go");
}

TEST_F(Assets, EachMistakePointsAtItsLine) {
  expect_refused("asset level gone.map", "a.script:2: cannot read golden/maze/gone.map");
  expect_refused("asset level /etc/level",
                 "a.script:2: give the file's path from the script's folder");
  expect_refused("asset level C:\\level",
                 "a.script:2: give the file's path from the script's folder");
  expect_refused("asset level a b.map", "a.script:2: the line has a word too many");
  expect_refused("asset level = 0", "a.script:2: write two hexadecimal digits for each byte");
  expect_refused(level + level, "a.script:3: another asset or a setting has this name");
  expect_refused(level + "set level 1", "a.script:2: another asset or a setting has this name");
  expect_refused("", "the simulation needs the asset `level`. Add a line `asset level <file>`.");
  expect_refused("set level 1", "a.script:2: the simulation needs the asset `level`");
  expect_refused("asset level = 626164", "a.script:2: it has no exit.");
  expect_refused(level + "asset speed = 01", "a.script:3: the simulation reads this as a setting");
  expect_refused(level + "asset levels = 01",
                 "a.script:3: the simulation never reads `levels`. Did you mean `level`?");
}

TEST_F(Assets, OneThatNamesAFileIsNeverTakenAsEmpty) {
  EXPECT_THAT(parse_script("frames 1\n" + level, path).error().message,
              HasSubstr("no file can be read here"));
}

}  // namespace
}  // namespace samestep::testing
