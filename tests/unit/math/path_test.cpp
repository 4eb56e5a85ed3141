#include "common/math/path.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "common/base/random.hpp"

namespace handfast {
namespace {

// Legs of 1 or 50 tiles, turning by up to a right angle at each node.
Path uneven_path(Random& random) {
  PathSpec spec{.nodes = {{}}};
  double angle = 0;
  for (int leg = 0; leg < 6; ++leg) {
    angle += (random.unit() - 0.5) * std::numbers::pi;
    const PlanPoint heading{std::cos(angle), std::sin(angle)};
    spec.nodes.push_back(spec.nodes.back() + heading * (random.percent(50) ? 1 : 50));
  }
  return Path{spec};
}

TEST(Path, SpeedIsConstantHoweverUnevenTheNodes) {
  constexpr double kStep = 0.01;
  Random random{1};
  for (int trial = 0; trial < 20; ++trial) {
    const Path path = uneven_path(random);
    for (int sample = 0; sample < 1000; ++sample) {
      const double x = random.unit() * (path.length() + 2) - 1;
      const PlanPoint moved = path.at(x + kStep).position - path.at(x).position;
      ASSERT_NEAR(length(moved) / kStep, 1, 0.001) << "trial " << trial << " at " << x;
      ASSERT_GT(dot(moved, path.at(x).heading) / kStep, 0.99) << "trial " << trial << " at " << x;
    }
  }
}

TEST(Path, PassesThroughItsNodes) {
  Random random{2};
  const Path path = uneven_path(random);
  for (const PlanPoint node : path.spec().nodes) {
    EXPECT_LT(length(path.at(path.project(node)).position - node), 1e-6);
  }
}

TEST(Path, RunsStraightOnAlongItsEndHeadings) {
  const Path path{
      {.nodes = {{0, 0}, {10, 10}}, .start_heading = {{3, 0}}, .end_heading = {{0, 2}}}};
  EXPECT_EQ(path.at(-5).position, (PlanPoint{-5, 0}));
  EXPECT_LT(length(path.at(path.length() + 5).position - PlanPoint{10, 15}), 1e-9);
  EXPECT_NEAR(path.length(), 5 * std::numbers::pi, 0.01);
}

TEST(Path, ClosedRoundASquareItIsACircle) {
  const Path path{{.nodes = {{10, 0}, {0, 10}, {-10, 0}, {0, -10}, {10, 0}}, .closed = true}};
  EXPECT_NEAR(path.length(), 20 * std::numbers::pi, 0.02);
  for (int x = -70; x < 140; ++x) ASSERT_NEAR(length(path.at(x).position), 10, 0.005) << x;
}

TEST(Path, NodesThatMakeNoCurveStillGiveAPath) {
  EXPECT_EQ(Path{}.at(7).position, (PlanPoint{7, 0}));
  EXPECT_EQ((Path{{.nodes = {{1, 2}, {1, 2}}, .closed = true}}.at(3).position), (PlanPoint{4, 2}));
  const Path there_and_back{{.nodes = {{0, 0}, {9, 0}, {0, 0}}}};
  for (int x = 0; x < 100; ++x) ASSERT_NEAR(length(there_and_back.at(x / 4.0).heading), 1, 1e-9);
}

TEST(Path, ProjectionAgreesWithBruteForceOnHairpins) {
  const Path path{
      {.nodes = {{0, 0}, {40, 0}, {42, 1.5}, {40, 3}, {2, 3}, {0, 5}, {2, 7}, {30, 8}}}};
  std::vector<PlanPoint> samples;
  for (int i = 0; i <= 5000; ++i) samples.push_back(path.at(path.length() * i / 5000).position);
  Random random{3};
  for (int trial = 0; trial < 200; ++trial) {
    const PlanPoint point{random.unit() * 60 - 8, random.unit() * 20 - 6};
    const auto gap = [&](PlanPoint sample) { return length(sample - point); };
    const double best = gap(std::ranges::min(samples, {}, gap));
    ASSERT_LE(gap(path.at(path.project(point)).position), best + 1e-6) << "trial " << trial;
  }
}

}  // namespace
}  // namespace handfast
