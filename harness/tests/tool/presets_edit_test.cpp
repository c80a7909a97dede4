#include "init/presets_edit.hpp"

#include <gtest/gtest.h>

namespace samestep::tool {
namespace {

TEST(PresetsEdit, ChangesNothingButTheInclude) {
  const std::vector<std::pair<std::string, std::string>> edits{
      {R"({"version":6})", R"({"version":6, "include": ["a.json"]})"},
      {"\xEF\xBB\xBF{\r\n\t\"version\" : 3,\r\n\t\"vendor\": {}\r\n}",
       "\xEF\xBB\xBF{\r\n\t\"version\" : 4,\r\n\t\"include\": [\"a.json\"],\r\n\t\"vendor\": "
       "{}\r\n}"},
      {R"({"include": [], "version": 4})", R"({"include": ["a.json"], "version": 4})"},
      {"{\"version\": 5, \"include\": [\n    \"b.json\"\n  ]}",
       "{\"version\": 5, \"include\": [\n    \"a.json\",\n    \"b.json\"\n  ]}"},
      {R"({"vendor": {"version": 1, "include": ["\"}"]}, /* "version": 2 */ "version": 6/**/})",
       R"({"vendor": {"version": 1, "include": ["\"}"]}, /* "version": 2 */ "version": 6, "include": ["a.json"]/**/})"},
      {"{\n  // \"include\": [\n  \"version\": 6 // six\n}",
       "{\n  // \"include\": [\n  \"version\": 6,\n  \"include\": [\"a.json\"] // six\n}"}};
  for (const auto& [before, after] : edits) {
    EXPECT_FALSE(has_include(before, "a.json")) << before;
    EXPECT_EQ(with_include(before, "a.json"), after);
    EXPECT_TRUE(has_include(after, "a.json")) << after;
  }
}

}  // namespace
}  // namespace samestep::tool
