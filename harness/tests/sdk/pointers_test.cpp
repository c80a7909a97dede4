// The forms for pointers. The expected bytes are written out from docs/reference/formats.md.
#include <gmock/gmock.h>

#include <list>
#include <map>
#include <unordered_map>

#include "support/state_checks.hpp"

namespace samestep::testing::pointers {
namespace {

using ::testing::ElementsAre;
using ::testing::IsSupersetOf;
using ::testing::StartsWith;

struct Soldier {
  std::uint8_t health = 0;
  Soldier* target = nullptr;

  template <class V>
  void describe(V& v) {
    v("health", health);
    v("target", ref(target));
  }
};

template <class Container>
struct Squad {
  const Soldier* leader = nullptr;
  Container units;

  template <class V>
  void describe(V& v) {
    targets(v, units);
    v("leader", ref(leader, units));
    v("units", units);
  }
};

TEST(Refs, PointForwardsAndInCyclesAndSurviveARestoreThatMovesTheirTargets) {
  Squad<std::vector<Soldier>> squad{nullptr, {{5}, {6}, {7}}};
  squad.leader = squad.units[0].target = &squad.units[2];
  squad.units[2].target = squad.units.data();
  Squad<std::vector<Soldier>> other{nullptr, {{1}}};
  other.leader = other.units.data();
  expect_state(squad, "02000000 03000000 05 02000000 06 ffffffff 07 00000000", other);
  EXPECT_EQ(other.leader, &other.units.at(2));
  EXPECT_EQ(other.leader->target->target, other.leader);
  EXPECT_THAT(paths_in(squad), IsSupersetOf({"leader -> units[2]", "units[1].target -> null",
                                             "units[2].target -> units[0]"}));
}

TEST(Refs, CountTheElementsOfAnyContainerOrWhatTheyOwn) {
  Squad<std::list<Soldier>> listed{nullptr, {{5}, {6}}};
  listed.leader = listed.units.front().target = &listed.units.back();
  expect_state(listed, "01000000 02000000 05 01000000 06 ffffffff");

  Squad<std::vector<std::unique_ptr<Soldier>>> owned;
  owned.units.resize(2);
  owned.leader = (owned.units[1] = std::make_unique<Soldier>(Soldier{9})).get();
  expect_state(owned, "01000000 02000000 00 01 09 ffffffff");

  Squad<std::map<std::uint8_t, Soldier>> mapped{nullptr, {{30, {1}}, {20, {2}}}};
  mapped.leader = &mapped.units[30];
  expect_state(mapped, "01000000 02000000 14 02 ffffffff 1e 01 ffffffff");
  EXPECT_EQ(paths_in(mapped).front(), "leader -> units[30]");
}

struct Hand {
  std::uint8_t left = 0;
  std::uint8_t right = 0;
};

struct Selection {
  std::unordered_map<std::uint8_t, Hand> hands;
  std::vector<Hand*> chosen;
  std::uint8_t* left = nullptr;
  std::uint8_t* right = nullptr;

  template <class V>
  void describe(V& v) {
    v("hands", sorted(hands));
    v("chosen", ref(chosen, hands));
    v("left", ref(left, hands, &Hand::left));
    v("right", ref(right, hands, &Hand::right).or_null());
  }
};

TEST(Refs, ComeInSequencesAndPointToMembersAndIntoUnorderedMaps) {
  Selection selection{{{9, {1, 2}}, {4, {3, 4}}}, {}};
  selection.chosen = {&selection.hands[9], nullptr};
  selection.left = &selection.hands[4].left;
  selection.right = &selection.hands[9].right;
  Selection other;
  expect_state(selection, "02000000 04 0304 09 0102 02000000 01000000 ffffffff 00000000 01000000",
               other);
  EXPECT_EQ(other.right, &other.hands[9].right);
  EXPECT_THAT(paths_in(selection),
              IsSupersetOf({"chosen[0] -> hands[9]", "left -> hands[4].left"}));
}

TEST(Refs, OneThatDanglesIsAFaultWithItsPathUnlessThatIsAllowed) {
  Soldier stranger;
  Squad<std::vector<Soldier>> squad{nullptr, {{1}, {2}, {3}}};
  const Soldier* const last = &squad.units[2];
  squad.units[1].target = &stranger;
  EXPECT_FALSE(StateView(squad).hash());
  EXPECT_THAT(StateView(squad).fault(), StartsWith("units[1].target dangles"));
  squad.units[1].target = nullptr;
  squad.units.pop_back();
  squad.leader = last;
  EXPECT_THAT(StateView(squad).fault(), StartsWith("leader dangles"));

  Selection selection;
  selection.right = &stranger.health;
  expect_state(selection, "00000000 00000000 ffffffff ffffffff");
  squad.units[0].target = &squad.units[1];
  EXPECT_THAT(StateView(squad.units).fault(),
              StartsWith("[0].target is a ref() with no container"));
}

TEST(Refs, APositionThatIsNoTargetsDoesNotRestore) {
  Squad<std::vector<Soldier>> squad;
  EXPECT_TRUE(restores(squad, "00000000 01000000 05 ffffffff"));
  EXPECT_FALSE(restores(squad, "01000000 01000000 05 ffffffff"));
  Squad<std::vector<std::unique_ptr<Soldier>>> owned;
  EXPECT_FALSE(restores(owned, "00000000 01000000 00"));
}

struct Board {
  Hand squares[2][3];
  Hand* held = nullptr;

  template <class V>
  void describe(V& v) {
    v("held", ref(held, squares));
  }
};

TEST(Refs, CountTheElementsOfAGridRowByRow) {
  Board board;
  board.held = &board.squares[1][2];
  Board other;
  expect_state(board, "05000000", other);
  EXPECT_EQ(other.held, &other.squares[1][2]);
}

int walk(int x) { return x + 1; }
int run(int x) { return x + 2; }

struct Gait {
  static constexpr std::array table{&walk, &run};
  int (*move)(int) = nullptr;

  template <class V>
  void describe(V& v) {
    v("move", ref(move, table));
  }
};

TEST(Refs, AFunctionIsItsPositionInATable) {
  Gait other;
  expect_state(Gait{&run}, "01000000", other);
  EXPECT_EQ(other.move, &run);
  EXPECT_THAT(StateView(Gait{[](int) { return 0; }}).fault(), StartsWith("move dangles"));
}

struct Brain {
  virtual ~Brain() = default;
};
struct Idle : Brain {
  std::uint8_t wait = 3;
  template <class V>
  void describe(V& v) {
    v("wait", wait);
  }
};
struct Chase : Brain {
  std::uint16_t speed = 4;
  template <class V>
  void describe(V& v) {
    v("speed", speed);
  }
};
struct Sprint : Chase {};

template <class Pointers>
struct Mind {
  Pointers brain;
  template <class V>
  void describe(V& v) {
    v("brain", one_of<Idle, Chase>(brain));
  }
};

TEST(OneOf, HasTheBytesOfAnOptionalVariantAndARestoreChangesTheClass) {
  using Unique = Mind<std::unique_ptr<Brain>>;
  Unique other{std::make_unique<Idle>()};
  expect_state(Unique{std::make_unique<Chase>()}, "01 01000000 0400", other);
  EXPECT_NE(dynamic_cast<Chase*>(other.brain.get()), nullptr);
  EXPECT_THAT(paths_in(other), ElementsAre("brain.has_value()", "brain.index()", "brain.speed"));
  expect_state(Unique(), "00", other);
  EXPECT_FALSE(restores(other, "01 02000000"));
}

TEST(OneOf, AClassThatIsNotListedIsAFaultEvenIfItsBaseIs) {
  Mind<std::vector<std::unique_ptr<Brain>>> minds;
  minds.brain.push_back(std::make_unique<Idle>());
  expect_state(minds, "01000000 01 00000000 03");
  minds.brain.push_back(std::make_unique<Sprint>());
  EXPECT_THAT(StateView(minds).fault(),
              StartsWith("brain[1] is of a class that its description does not list"));
}

struct Relative {
  std::uint8_t age = 0;
  std::shared_ptr<Relative> child{};
  std::weak_ptr<Relative> parent{};
};

TEST(SharedPointers, KeepTheirSharingAndTheirWeakPointers) {
  const auto mother = std::make_shared<Relative>(Relative{40});
  mother->child = std::make_shared<Relative>(Relative{9, nullptr, mother});
  const std::vector family{mother, mother->child, mother};
  std::vector<std::shared_ptr<Relative>> other(3, std::make_shared<Relative>());
  expect_state(family,
               "03000000 00000000 28 01000000 ffffffff 01000000 09 ffffffff 00000000 00000000",
               other);
  EXPECT_EQ(other[0], other[2]);
  EXPECT_EQ(other[0]->child, other[1]);
  EXPECT_EQ(other[1]->parent.lock(), other[0]);
  EXPECT_EQ(other[0].use_count(), 2);

  const std::vector twins{std::make_shared<Relative>(), std::make_shared<Relative>()};
  EXPECT_NE(hash(twins), hash(std::vector{twins[0], twins[0]}));
}

TEST(SharedPointers, AWeakOneIsNullOnceExpiredAndAFaultIfItsOwnerIsNotDescribed) {
  auto outsider = std::make_shared<Relative>();
  const Relative orphan{1, nullptr, outsider};
  EXPECT_THAT(StateView(orphan).fault(),
              StartsWith("parent points to an object that no described shared_ptr owns"));
  outsider.reset();
  expect_state(orphan, "01 ffffffff ffffffff");
}

TEST(SharedPointers, MayBeToOneOfSeveralClasses) {
  const auto chase = std::make_shared<Chase>();
  Mind<std::vector<std::shared_ptr<Brain>>> other{{std::make_shared<Idle>()}};
  expect_state({{chase, chase}}, "02000000 00000000 01000000 0400 00000000", other);
  EXPECT_EQ(other.brain.at(0), other.brain.at(1));
}

struct Carriage {
  std::uint8_t load = 0;
  Carriage* next = nullptr;
  Carriage* previous = nullptr;

  template <class V>
  void describe(V& v) {
    v("load", load);
  }
};

struct Train {
  Carriage* first = nullptr;
  Carriage* last = nullptr;
  Carriage* guarded = nullptr;

  Train() = default;
  Train(const Train&) = delete;
  Train& operator=(const Train&) = delete;
  ~Train() {
    while (first != nullptr) delete std::exchange(first, first->next);
  }

  Carriage* add(std::uint8_t load) {
    auto* added = new Carriage{load, nullptr, last};
    return last = (last == nullptr ? first : last->next) = added;
  }
  template <class V>
  void describe(V& v) {
    auto list =
        intrusive_list(first, &Carriage::next).with_previous(&Carriage::previous).with_last(last);
    v("guarded", ref(guarded, list));
    v("carriages", list);
  }
};

TEST(IntrusiveLists, HaveTheBytesOfASequenceAndARestoreRebuildsTheirLinks) {
  Train train;
  train.add(7);
  train.guarded = train.add(8);
  for (const int length : {0, 1, 5}) {
    Train other;
    for (int i = 0; i < length; ++i) other.add(1);
    expect_state(train, "01000000 02000000 07 08", other);
    EXPECT_EQ(other.guarded, other.last);
    EXPECT_EQ(other.last->previous, other.first);
  }
  EXPECT_THAT(paths_in(train), ElementsAre("guarded -> carriages[1]", "carriages.size()",
                                           "carriages[0].load", "carriages[1].load"));
}

TEST(IntrusiveLists, OneThatLoopsOrDisagreesWithItselfIsAFault) {
  Train train;
  for (int i = 0; i < 3; ++i) train.add(1);
  train.last->next = train.first->next;
  EXPECT_THAT(StateView(train).fault(), StartsWith("carriages is a broken list"));
  train.last->next = nullptr;
  train.last->previous = train.first;
  EXPECT_THAT(StateView(train).fault(), StartsWith("carriages is a broken list"));
}

}  // namespace
}  // namespace samestep::testing::pointers
