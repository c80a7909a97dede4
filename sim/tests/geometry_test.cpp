#include "bomberman/geometry.hpp"

#include <gtest/gtest.h>

namespace bomberman {
namespace {

Box box(std::int64_t x, std::int64_t y, std::int64_t half_size) {
  return {Fixed::from_raw(x), Fixed::from_raw(y), Fixed::from_raw(half_size)};
}

TEST(Geometry, CellCentres) {
  EXPECT_EQ(centre_of(0).raw(), 512);
  EXPECT_EQ(centre_of(1).raw(), 1536);
  EXPECT_EQ(centre_of(2).raw(), 2560);
}

TEST(Geometry, CellsAreHalfOpen) {
  EXPECT_EQ(cell_of(Fixed::from_raw(-1025)), -2);
  EXPECT_EQ(cell_of(Fixed::from_raw(-1024)), -1);
  EXPECT_EQ(cell_of(Fixed::from_raw(-1)), -1);
  EXPECT_EQ(cell_of(Fixed::from_raw(0)), 0);
  EXPECT_EQ(cell_of(Fixed::from_raw(1023)), 0);
  EXPECT_EQ(cell_of(Fixed::from_raw(1024)), 1);
}

TEST(Geometry, TouchingIsNotOverlapping) {
  EXPECT_FALSE(overlaps(box(512, 512, 512), box(1536, 512, 512)));
  EXPECT_FALSE(overlaps(box(512, 1536, 512), box(512, 512, 512)));
  EXPECT_TRUE(overlaps(box(512, 512, 512), box(1535, 1535, 512)));
  EXPECT_TRUE(touches(box(512, 512, 512), box(1536, 512, 512)));
  EXPECT_FALSE(touches(box(512, 512, 512), box(1535, 512, 512)));
  EXPECT_FALSE(touches(box(512, 512, 512), box(1536, 1536, 512)));
}

TEST(Geometry, ARightEdgeAt2048EndsInCellOne) {
  EXPECT_EQ(cells_under(box(1536, 512, 512)).first, (Cell{1, 0}));
  EXPECT_EQ(cells_under(box(1536, 512, 512)).last, (Cell{1, 0}));
  EXPECT_EQ(cells_under(box(1537, 511, 512)).first, (Cell{1, -1}));
  EXPECT_EQ(cells_under(box(1537, 511, 512)).last, (Cell{2, 0}));
}

}  // namespace
}  // namespace bomberman
