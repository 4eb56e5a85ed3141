#include <gtest/gtest.h>

#include <bit>

#include "common/base/random.hpp"
#include "common/math/shapes.hpp"

namespace handfast {
namespace {

Fixed any_fixed(Random& random, int tiles) {
  return Fixed::from_raw(random.between(-tiles * Fixed::kOne, tiles * Fixed::kOne));
}

TEST(Fixed, LeftMirrorsRight) {
  Random random{1};
  for (int i = 0; i < 2000; ++i) {
    const Fixed a = any_fixed(random, 100);
    const Fixed b = abs(any_fixed(random, 100)) + 1_fx;
    ASSERT_EQ(-a * b, -(a * b));
    ASSERT_EQ(-a / b, -(a / b));
    ASSERT_EQ(-a / 7, -(a / 7));
    ASSERT_NEAR((a * b).to_double(), a.to_double() * b.to_double(), 1.0 / Fixed::kOne);
  }
}

TEST(Fixed, RoundsAsItsNamesSay) {
  EXPECT_EQ((-0.5_fx).floor(), -1);
  EXPECT_EQ(Fixed::nearest(1.6 / Fixed::kOne).raw, 2);
  EXPECT_EQ(Fixed::nearest(-1.6 / Fixed::kOne).raw, -2);
  EXPECT_EQ(Fixed::nearest(1.4 / Fixed::kOne).raw, 1);
  EXPECT_EQ(approach(1_fx, 5_fx, 3_fx), 4_fx);
  EXPECT_EQ(approach(1_fx, 0_fx, 3_fx), 0_fx);
  EXPECT_EQ((Fixed{INT32_MAX} + Fixed{1}).raw, INT32_MIN);
}

TEST(Fixed, SquareRootIsTheExactFloor) {
  Random random{2};
  for (int i = 0; i < 2000; ++i) {
    const Wide value{static_cast<std::int64_t>(random.next() >> random.between(3, 63))};
    const Fixed root = sqrt(value);
    ASSERT_LE(square(root), value);
    ASSERT_GT(square(root + Fixed{1}), value);
  }
  // A guess is most easily wrong on either side of a square.
  for (std::int64_t raw = 1; raw <= INT32_MAX; raw += raw / 1000 + 1) {
    ASSERT_EQ(sqrt(Wide{raw * raw}).raw, raw);
    ASSERT_EQ(sqrt(Wide{raw * raw - 1}).raw, raw - 1);
  }
  EXPECT_EQ(sqrt(Wide{INT64_MAX}).raw, INT32_MAX);
  EXPECT_EQ(sqrt(Wide{-4}), 0_fx);
}

TEST(Vec2, MeasuresTheLongestStreetWithoutOverflow) {
  EXPECT_EQ(length({6000_fx, 8000_fx}), 10000_fx);
  EXPECT_EQ(with_length({6000_fx, -8000_fx}, 5_fx), (Vec2{3_fx, -4_fx}));
  EXPECT_EQ(with_length({}, 5_fx), Vec2{});
  EXPECT_EQ(limit(Vec2{3_fx, 4_fx}, 6_fx), (Vec2{3_fx, 4_fx}));
  EXPECT_GT(cross({1_fx, 0_fx}, {0_fx, 1_fx}), Wide{});
}

TEST(Polygon, TouchingIsNotOverlapping) {
  const Polygon ramp = make_shape(ShapeKind::LowerRight, {{}, {4_fx, 4_fx}});
  const Box on_the_slope{{1_fx, 1_fx}, {2_fx, 2_fx}};
  EXPECT_FALSE(overlaps(ramp, on_the_slope));
  EXPECT_TRUE(overlaps(ramp, on_the_slope + Vec2{Fixed{1}, 0_fx}));
  EXPECT_FALSE(overlaps(ramp, Box{{4_fx, 0_fx}, {5_fx, 4_fx}}));
  EXPECT_TRUE(overlaps(one_sided_line({}, {4_fx, 4_fx}), on_the_slope));
}

TEST(Polygon, KnowsWhatIsNotConvexAndClockwise) {
  const Vec2 right{4_fx, 0_fx};
  const Vec2 down{0_fx, 4_fx};
  EXPECT_TRUE(is_convex_and_clockwise({{Vec2{}, right, down}, 3}));
  EXPECT_FALSE(is_convex_and_clockwise({{Vec2{}, down, right}, 3}));
  EXPECT_FALSE(is_convex_and_clockwise({{Vec2{}, right, Vec2{1_fx, 1_fx}, down}, 4}));
  EXPECT_FALSE(is_convex_and_clockwise({{Vec2{}, right, right * 2}, 3}));
  EXPECT_FALSE(is_convex_and_clockwise({{right, right}, 2}));
}

TEST(Shapes, EachIsConvexAndFillsItsBox) {
  Random random{3};
  for (int i = 0; i < 800; ++i) {
    const auto kind = static_cast<ShapeKind>(i % 8);
    const Vec2 corner{any_fixed(random, 9000), any_fixed(random, 900)};
    const Vec2 size{abs(any_fixed(random, 30)) + 0.1_fx, abs(any_fixed(random, 30)) + 0.1_fx};
    const Polygon shape = make_shape(kind, {corner, corner + size});
    ASSERT_TRUE(is_convex_and_clockwise(shape)) << i;
    ASSERT_EQ(bounds_of(shape), (Box{corner, corner + size})) << i;
    ASSERT_EQ(shape.is_closed(), shape.count > 2) << i;
  }
}

TEST(Shapes, ATriangleIsNamedByItsRightAngle) {
  const Box box{{}, {4_fx, 4_fx}};
  const auto fills = [&](ShapeKind kind, Fixed x, Fixed y) {
    return overlaps(make_shape(kind, box), Box{{x, y}, {x + 1_fx, y + 1_fx}});
  };
  EXPECT_FALSE(fills(ShapeKind::LowerLeft, 3_fx, 0_fx));
  EXPECT_FALSE(fills(ShapeKind::LowerRight, 0_fx, 0_fx));
  EXPECT_FALSE(fills(ShapeKind::UpperLeft, 3_fx, 3_fx));
  EXPECT_FALSE(fills(ShapeKind::UpperRight, 0_fx, 3_fx));
  EXPECT_TRUE(fills(ShapeKind::RisingLine, 3_fx, 0_fx));
  EXPECT_TRUE(fills(ShapeKind::FallingLine, 0_fx, 0_fx));
}

TEST(Shapes, ASolidTopIsTheEdgesThatFaceUp) {
  const Box box{{}, {2_fx, 2_fx}};
  EXPECT_EQ(make_shape(ShapeKind::Box, box, kSolidTopOnly).solid_edges, 0b0001);
  EXPECT_EQ(make_shape(ShapeKind::RisingLine, box, kSolidTopOnly).solid_edges, 0b01);
  EXPECT_EQ(make_shape(ShapeKind::LowerRight, box, kSolidTopOnly).solid_edges, 0b100);
  EXPECT_EQ(std::popcount(make_shape(ShapeKind::Circle, box, kSolidTopOnly).solid_edges), 3);
  EXPECT_EQ(make_shape(ShapeKind::Circle, box, kNoSolidSides).solid_edges, 0);
}

}  // namespace
}  // namespace handfast
