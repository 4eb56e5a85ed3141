#include "common/authoring/terrain.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "common/authoring/boxes.hpp"
#include "common/authoring/convex.hpp"
#include "common/base/random.hpp"
#include "common/math/shapes.hpp"

namespace handfast::authoring {
namespace {

using testing::Contains;

Box cell(int x, int y) {
  const Vec2 corner{Fixed::from_int(x), Fixed::from_int(y)};
  return {corner, corner + Vec2{1_fx, 1_fx}};
}

Block block(Box box, ShapeKind kind = ShapeKind::Box, SolidSides sides = {}) {
  return {make_shape(kind, box, sides)};
}

double twice_area(const std::vector<Vec2>& corners) {
  double sum = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    sum += narrow(cross(corners[i], corners[(i + 1) % corners.size()])).to_double();
  }
  return sum;
}

TEST(Edges, ARampOfTilesIsOneSlope) {
  const auto edges =
      exposed_edges(std::vector{block(cell(0, 1), ShapeKind::LowerRight),
                                block(cell(1, 0), ShapeKind::LowerRight), block(cell(1, 1))});
  EXPECT_THAT(edges, testing::UnorderedElementsAre(Edge{{0_fx, 2_fx}, {2_fx, 0_fx}},
                                                   Edge{{2_fx, 0_fx}, {2_fx, 2_fx}},
                                                   Edge{{2_fx, 2_fx}, {0_fx, 2_fx}}));
}

TEST(Edges, OverlappingBlocksKeepOnlyTheirOutline) {
  const auto edges = exposed_edges(std::vector{block({{0_fx, 0_fx}, {3_fx, 1_fx}}),
                                               block({{2_fx, 0_fx}, {5_fx, 1_fx}}),
                                               block({{1_fx, -1_fx}, {2_fx, 0.5_fx}})});
  EXPECT_EQ(edges.size(), 8);
  EXPECT_THAT(edges, Contains(Edge{{2_fx, 0_fx}, {5_fx, 0_fx}}));
  EXPECT_THAT(edges, Contains(Edge{{2_fx, -1_fx}, {2_fx, 0_fx}}));
}

TEST(Edges, SurfacesStayApartAndOpenShapesBuryNothing) {
  Block ice = block(cell(1, 0));
  ice.surface.material = Material::Ice;
  const auto edges = exposed_edges(
      std::vector{block(cell(0, 0)), ice, block(cell(2, 0), ShapeKind::Box, kSolidTopOnly)});
  EXPECT_THAT(edges, Contains(Edge{{0_fx, 0_fx}, {1_fx, 0_fx}}));
  EXPECT_THAT(edges, Contains(Edge{{2_fx, 0_fx}, {2_fx, 1_fx}, ice.surface}));
  EXPECT_THAT(edges, Contains(Edge{{2_fx, 0_fx}, {3_fx, 0_fx}, {}, true}));
}

TEST(Edges, AreTheBordersOfAnyPatternHoweverItsBoxesAreJoined) {
  constexpr int kSide = 10;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    Random random{seed};
    std::array<std::array<bool, kSide + 1>, kSide + 1> solid{};
    std::vector<Block> blocks;
    int borders = 0;
    for (int y = 0; y <= kSide; ++y) {
      for (int x = 0; x <= kSide; ++x) {
        solid[y][x] = x < kSide && y < kSide && random.percent(65);
        if (solid[y][x]) blocks.push_back(block(cell(x, y)));
        borders += solid[y][x] == (x > 0 && solid[y][x - 1]) ? 0 : 1;
        borders += solid[y][x] == (y > 0 && solid[y - 1][x]) ? 0 : 1;
      }
    }
    const auto joined = with_boxes_joined(blocks);
    const auto edges = exposed_edges(joined);
    Fixed total;
    for (const Edge& edge : edges) total += length(edge.to - edge.from);
    ASSERT_EQ(total, Fixed::from_int(borders)) << "seed " << seed;
    ASSERT_EQ(edges, exposed_edges(blocks)) << "seed " << seed;
    ASSERT_LT(joined.size(), blocks.size() / 2) << "seed " << seed;
  }
}

TEST(Boxes, StackedOneWayFloorsStayTwoFloors) {
  std::vector<Block> floors;
  for (int i = 0; i < 4; ++i)
    floors.push_back(block(cell(i % 2, i / 2), ShapeKind::Box, kSolidTopOnly));
  EXPECT_EQ(with_boxes_joined(floors).size(), 2);
  EXPECT_EQ(exposed_edges(with_boxes_joined(floors)), exposed_edges(floors));
}

TEST(Convex, PiecesOfAnyStarFillItAndShowOnlyItsOutline) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Random random{seed};
    const int count = random.between(4, 30);
    std::vector<Corner> outline;
    std::vector<Vec2> corners;
    for (int i = 0; i < count; ++i) {
      const double angle = 2 * std::numbers::pi * i / count;
      const double radius = seed % 10 == 0 ? 9 : 2 + random.unit() * 8;
      corners.push_back(
          {Fixed::nearest(radius * std::cos(angle)), Fixed::nearest(radius * std::sin(angle))});
      outline.push_back({corners.back(), true});
    }
    const auto pieces = convex_pieces(outline);
    ASSERT_TRUE(pieces) << "seed " << seed;
    double covered = 0;
    std::vector<Block> blocks;
    for (const Polygon& piece : *pieces) {
      ASSERT_TRUE(is_convex_and_clockwise(piece)) << "seed " << seed;
      covered += twice_area({piece.corners.begin(), piece.corners.begin() + piece.count});
      blocks.push_back({piece});
    }
    ASSERT_NEAR(covered, twice_area(corners), 0.01) << "seed " << seed;
    ASSERT_EQ(exposed_edges(blocks).size(), count) << "seed " << seed;
  }
}

}  // namespace
}  // namespace handfast::authoring
