// The headers for cereal, Boost.Serialization and glm, against the real libraries and all at once.
#include <gmock/gmock.h>

#include <boost/serialization/base_object.hpp>
#include <boost/serialization/split_member.hpp>
#include <cereal/archives/binary.hpp>
#include <cereal/types/vector.hpp>
#include <samestep/boost.hpp>
#include <samestep/cereal.hpp>
#include <samestep/glm.hpp>
#include <sstream>
#include <unordered_map>

#include "support/state_checks.hpp"

namespace serialized {

class Purse {
 public:
  explicit Purse(std::int16_t start = 0) : coins_(start) {}

 private:
  friend class cereal::access;
  template <class Archive>
  void serialize(Archive& archive, std::uint32_t version) {
    if (version == 2) archive(cereal::make_nvp("coins", coins_));
  }
  std::int16_t coins_;
};

struct Doubled {
  std::uint8_t half = 0;
  template <class Archive>
  void save(Archive& archive) const {
    archive(static_cast<std::uint8_t>(2 * half));
  }
  template <class Archive>
  void load(Archive& archive) {
    std::uint8_t whole = 0;
    archive(whole);
    half = whole / 2;
  }
};

struct Digit {
  std::uint8_t number = 0;
};
template <class Archive>
char save_minimal(const Archive& /*archive*/, const Digit& digit) {
  return static_cast<char>('0' + digit.number);
}
template <class Archive>
void load_minimal(const Archive& /*archive*/, Digit& digit, const char& text) {
  digit.number = static_cast<std::uint8_t>(text - '0');
}

struct Foreign {
  std::uint8_t unsaved = 0;
  std::uint16_t marks[2] = {};
};

struct Merchant : Foreign {
  std::vector<Purse> purses;
  std::unordered_map<std::uint8_t, Doubled> stock;
  Digit rank;
};

template <class Archive>
void serialize(Archive& archive, Merchant& merchant) {
  archive(cereal::base_class<Foreign>(&merchant), cereal::make_nvp("purses", merchant.purses));
  archive(cereal::make_nvp("stock", merchant.stock), merchant.rank);
}

struct Inventory : std::vector<std::uint8_t> {
  std::uint8_t gold = 0;
  std::vector<std::unordered_map<char, std::unordered_map<char, char>>> prices;

  template <class Archive>
  void serialize(Archive& archive) {
    cereal::size_type count = size();
    archive(gold, cereal::make_size_tag(count), prices);
    resize(count);
  }
};

class Secret {
 public:
  explicit Secret(std::uint8_t start) : code_(start) {}

 private:
  friend class cereal::access;
  Secret() = default;
  template <class Archive>
  void serialize(Archive& archive) {
    archive(code_);
  }
  std::uint8_t code_ = 0;
};

struct Tripled : Doubled {
  template <class Archive>
  void serialize(Archive& archive) {
    archive(half, half, half);
  }
};

class Hull {
 public:
  explicit Hull(std::uint8_t start = 0) : armour_(start) {}

 private:
  friend class boost::serialization::access;
  template <class Archive>
  void save(Archive& archive, unsigned version) const {
    if (version == 3) archive << boost::serialization::make_nvp("armour", armour_);
  }
  template <class Archive>
  void load(Archive& archive, unsigned /*version*/) {
    archive >> armour_;
  }
  BOOST_SERIALIZATION_SPLIT_MEMBER()
  std::uint8_t armour_;
};

struct Cargo {
  std::uint8_t unsaved = 0;
  std::uint8_t crates[2] = {};
};

struct Ship : Hull {
  Cargo cargo;
  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& BOOST_SERIALIZATION_BASE_OBJECT_NVP(Hull);
    archive& BOOST_SERIALIZATION_NVP(cargo);
  }
};

struct Plain {
  std::uint8_t all = 0;
};

}  // namespace serialized

CEREAL_CLASS_VERSION(serialized::Purse, 2)  // NOLINT(cert-err58-cpp)
CEREAL_SPECIALIZE_FOR_ALL_ARCHIVES(serialized::Tripled, cereal::specialization::member_serialize)
BOOST_CLASS_VERSION(serialized::Hull, 3)

namespace cereal {
template <class Archive>
void serialize(Archive& archive, serialized::Foreign& foreign) {
  archive(binary_data(foreign.marks, sizeof(foreign.marks)));
}
}  // namespace cereal

namespace boost::serialization {
template <class Archive>
void serialize(Archive& archive, serialized::Cargo& cargo, const unsigned /*version*/) {
  archive& make_array(cargo.crates, 2);
}
}  // namespace boost::serialization

namespace samestep::testing {
namespace {

using ::testing::ElementsAre;

TEST(Cereal, EachKindOfFunctionServesAsDescribe) {
  const serialized::Merchant merchant{
      {9, {1, 2}}, {serialized::Purse(3)}, {{8, {2}}, {7, {3}}}, {5}};
  expect_state(merchant, "0100 0200 01000000 0300 02000000 07 06 08 04 35");
  EXPECT_THAT(
      paths_in(merchant),
      ElementsAre("[0][0][0]", "[0][0][1]", "purses.size()", "purses[0].coins", "stock.size()",
                  "stock[7].key()", "stock[7][0]", "stock[8].key()", "stock[8][0]", "[3]"));
}

TEST(Cereal, ATypesOwnSerializeWinsOverItsLooksAndOverWhatItInherits) {
  expect_state(serialized::Inventory{{1, 2}, 9, {{{4, {{6, 7}, {5, 8}}}}}},
               "09 02000000 01000000 01000000 04 02000000 0508 0607");
  expect_state(serialized::Tripled{{1}}, "01 01 01");
  expect_state(std::make_shared<serialized::Secret>(3), "00000000 03");
}

TEST(Cereal, ItsOwnArchivesStillWork) {
  std::ostringstream stream;
  cereal::BinaryOutputArchive archive(stream);
  archive(serialized::Doubled{33}, serialized::Digit{7});
  EXPECT_EQ(stream.str(), "B7");
}

TEST(BoostSerialization, PrivateSplitAndFreeFunctionsServeAsDescribe) {
  const serialized::Ship ship{serialized::Hull(4), {9, {5, 6}}};
  serialized::Ship other{serialized::Hull(), {}};
  expect_state(ship, "04 05 06", other);
  EXPECT_THAT(paths_in(ship), ElementsAre("Hull.armour", "cargo[0][0]", "cargo[0][1]"));
  expect_state(serialized::Plain{7}, "07");
}

TEST(Glm, VectorsMatricesAndQuaternionsHaveTheirDocumentedBytes) {
  expect_state(glm::i8vec3(1, 2, 3), "01 02 03");
  expect_state(glm::mat2(0, 1, 2, 0), "00000000 0000803f 00000040 00000000");
  expect_state(glm::quat(1, 0, 0, 2), "00000000 00000000 00000040 0000803f");
  EXPECT_THAT(paths_in(glm::mat2(1)), ElementsAre("[0].x", "[0].y", "[1].x", "[1].y"));
}

}  // namespace
}  // namespace samestep::testing
