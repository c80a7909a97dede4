#include <gmock/gmock.h>

#include "check/growth.hpp"
#include "model/report.hpp"
#include "render/html/groups.hpp"
#include "render/html/markup.hpp"

namespace samestep::tool {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

void add_preset(Report& report, const std::string& name, const std::vector<Trait>& traits,
                Status status, std::optional<std::uint64_t> actual_hash = std::nullopt) {
  report.presets.emplace_back().name = name;
  report.presets.back().traits = traits;
  CellResult& result = report.results.emplace_back();
  result.preset = name;
  result.status = status;
  result.actual_hash = actual_hash;
  result.frames_compared = status == Status::build_failed ? 0 : 1;
}

TEST(PresetGroups, FormByOutcomeAndATraitSeparatesOnlyIfNoValueIsShared) {
  Report report;
  add_preset(report, "arm", {{"fused", "yes"}, {"char", "unsigned"}}, Status::diverged, 1);
  add_preset(report, "gcc", {{"fused", "no"}, {"char", "signed"}}, Status::pass);
  add_preset(report, "fma", {{"fused", "yes"}, {"char", "signed"}}, Status::expected_divergence, 1);
  add_preset(report, "x87", {{"fused", "no"}, {"char", "signed"}}, Status::diverged, 2);
  add_preset(report, "port", {}, Status::diverged, 3);
  add_preset(report, "broken", {}, Status::build_failed);

  const std::vector<PresetGroup> groups = group_presets(report);
  std::vector<std::string> members;
  for (const PresetGroup& group : groups) {
    members.emplace_back();
    for (const PresetIdentity* preset : group.presets) members.back() += preset->name + " ";
  }
  EXPECT_THAT(members, ElementsAre("gcc ", "arm fma ", "x87 ", "port "));
  const std::vector<SeparatingTrait> traits = separating_traits(groups);
  ASSERT_EQ(traits.size(), 1U);
  EXPECT_EQ(traits[0].name, "fused");
  EXPECT_THAT(traits[0].separates, ElementsAre(false, true, false, false));
}

TEST(Markup, TextIsEscapedInContentAndInAttributes) {
  EXPECT_EQ(element("p", "<b>&\x1b", {{"title", "\"'"}}).html(),
            R"(<p title="&#34;&#39;">&#60;b&#62;&#38;\x1b</p>)");
}

TEST(Growth, IsSampledCloselyAtFirstAndAtTheLastFrame) {
  EXPECT_THAT(frames_to_sample(100, 612),
              ElementsAre(101, 102, 104, 108, 116, 132, 164, 228, 356, 612));
  EXPECT_THAT(frames_to_sample(7, 10), ElementsAre(8, 9, 10));
  EXPECT_THAT(frames_to_sample(7, 7), IsEmpty());
}

}  // namespace
}  // namespace samestep::tool
