#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "client/render/dark/opening.hpp"
#include "client/render/footing.hpp"
#include "client/render/modeller.hpp"
#include "client/render/sky.hpp"

namespace handfast::render {
namespace {

const View kView{.spread = {0.51F, 0.29F}, .shift = -0.04F, .distance = 30};

TEST(Opening, AHallHidesOnlyTheSideThatItFillsFromTopToBottom) {
  const auto shows = [](DarkBox box, float x) {
    const vec3 house = vec3{x, 0, -1} * 100.0F;
    return opening_in({.boxes = {box}}, kView).sees({house, house});
  };
  EXPECT_FALSE(shows({{-2, -1}, {0, 1}, 1, true}, -0.2F));
  EXPECT_TRUE(shows({{-2, -1}, {0, 1}, 1, true}, 0));
  EXPECT_FALSE(shows({{0, -1}, {2, 1}, 1, true}, 0.2F));
  EXPECT_TRUE(shows({{0, -1}, {2, 1}, 1, true}, -0.5F));
  EXPECT_TRUE(shows({{-2, -1}, {0, 0.1F}, 1, true}, -0.2F)) << "it shows over the roof";
  EXPECT_TRUE(shows({{-2, -1}, {0, 1}, 1, false}, -0.2F)) << "there is no hall";
}

TEST(Footing, OnlyWhatStandsAboveTheMistOfTheRunnersStreetIsLetDown) {
  EXPECT_EQ(stilts_for({{0, -30, -50}, {5, 0, -45}}, kView), 0);
  const Bounds aloft{{0, 20, -50}, {5, 35, -45}};
  EXPECT_EQ(aloft.min.y - stilts_for(aloft, kView), -kFeetBelowEye);
  EXPECT_FALSE(kView.sees(aloft));
  EXPECT_TRUE(kView.sees(on_longest_stilts(aloft)));
}

TEST(Sky, HasStarsAtBothSidesWhicheverWayTheCameraLooks) {
  for (int step = -8; step <= 8; ++step) {
    View view = kView;
    view.eye = view.eye.turned(kPi * static_cast<float>(step) / 8);
    Sprites sprites;
    add_heavens(sprites, view, {0, 0.15F}, 0);
    for (const float side : {-1.0F, 1.0F}) {
      EXPECT_TRUE(std::ranges::any_of(sprites, [&](const Sprite& star) {
        return std::abs(view.project(star.centre).value().x * side - 0.9F) < 0.1F;
      })) << step;
    }
  }
}

TEST(Modeller, ASquashedAndTurnedBallFacesOutwardsWithNoEmptyTriangle) {
  Mesh mesh;
  const vec3 centre{3, 4, 5};
  Modeller{mesh}.at(centre).turned(0.7F).rolled(2).scaled({2, 0.5F, 1}).ball({}, 1, 12);
  EXPECT_EQ(mesh.indices.size(), 3 * 12 * (2 * 8 - 2));
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    const Vertex& a = mesh.vertices[mesh.indices[i]];
    const vec3 front = normalize(cross(mesh.vertices[mesh.indices[i + 1]].position - a.position,
                                       mesh.vertices[mesh.indices[i + 2]].position - a.position));
    EXPECT_GT(dot(front, a.position - centre), 0);
    EXPECT_GT(dot(front, a.normal), 0.5F);
  }
}

}  // namespace
}  // namespace handfast::render
