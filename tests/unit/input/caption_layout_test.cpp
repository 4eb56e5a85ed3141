#include "client/ui/story/caption_layout.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cstddef>

namespace handfast::ui {
namespace {

TEST(Captions, ThoseThatWouldReachTheLipGoToTheTop) {
  constexpr std::array kHeights{48.F, 48.F, 105.F};
  for (const float picture : {576.F, 720.F, 1280.F}) {
    float top = 80;
    const std::vector<float> bottoms = stack_captions(kHeights, picture, top);
    EXPECT_GT(bottoms[0], kLowestLip * picture);
    for (std::size_t i = 0; i < kHeights.size(); ++i) {
      EXPECT_TRUE(bottoms[i] - kHeights[i] >= kLowestLip * picture || bottoms[i] <= top) << i;
      for (std::size_t j = 0; j < i; ++j) {
        EXPECT_TRUE(bottoms[i] < bottoms[j] - kHeights[j] || bottoms[j] < bottoms[i] - kHeights[i]);
      }
    }
    EXPECT_EQ(top > 80, picture < 1280);
    EXPECT_LT(top, picture / 2);
  }
}

TEST(Captions, ATitleFadesByDegreesAsEitherRunnerComesBehindIt) {
  const auto with_second_at = [](float y) {
    return clearance_of({400, 200, 480, 140}, std::array{Point{100, 270}, Point{640, y}});
  };
  EXPECT_EQ(with_second_at(490), 1);
  EXPECT_NEAR(with_second_at(410), 0.5, 0.2);
  EXPECT_EQ(with_second_at(360), 0) << "a hood is behind it";
  EXPECT_EQ(with_second_at(270), 0);
}

}  // namespace
}  // namespace handfast::ui
