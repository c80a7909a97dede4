#include <gmock/gmock.h>

#include "support/checkout.hpp"
#include "types/undescribed.hpp"

namespace samestep::testing {
namespace {

using ::testing::ElementsAre;

class MemberFile : public ::testing::Test {
 protected:
  [[nodiscard]] Expected<std::vector<tool::TypeChanges>> read(const std::string& text) const {
    tool::write_text(folder.path() / "members", text);
    return tool::read_member_file(folder.path() / "members");
  }

  tool::TemporaryFolder folder;
  std::string example = documented_example("docs/reference/formats.md", "members");
};

TEST_F(MemberFile, TheDocumentedOneNamesTheMemberThatNoFieldComesFrom) {
  const tool::Type number{.kind = tool::Type::Kind::number, .size = 4};
  const tool::Type ship{
      .kind = tool::Type::Kind::structure,
      .name = "Ship",
      .size = 12,
      .members = {
          {"x", {&number}, 0, 32}, {"heat", {&number}, 32, 32}, {"hp_", {&number}, 64, 32}}};
  const Expected<std::vector<tool::TypeChanges>> types = read(example);
  ASSERT_TRUE(types) << types.error().message;
  EXPECT_EQ(types->at(0).marker, -64);
  EXPECT_THAT(tool::undescribed_members(ship, types->at(0)),
              ElementsAre(::testing::Field(&tool::UndescribedMember::member, "heat")));
}

TEST_F(MemberFile, OneThatIsChangedOrCutShortIsDamaged) {
  EXPECT_EQ(read(replaced(example, "covered 0 32", "covered 0 64")).error().status,
            Status::damaged);
  EXPECT_EQ(read(example.substr(0, example.find("derived"))).error().status, Status::damaged);
}

}  // namespace
}  // namespace samestep::testing
