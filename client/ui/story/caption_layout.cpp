#include "client/ui/story/caption_layout.hpp"

#include <algorithm>
#include <cmath>

namespace handfast::ui {

std::vector<float> stack_captions(std::span<const float> heights, float picture_height,
                                  float& top) {
  constexpr float kAboveControls = 50;
  constexpr float kGap = 6;
  float bottom = picture_height - kAboveControls;
  std::vector<float> bottoms;
  for (const float height : heights) {
    if (bottom - height >= kLowestLip * picture_height) {
      bottoms.push_back(bottom);
      bottom -= height + kGap;
    } else {
      bottoms.push_back(top + height);
      top += height + kGap;
    }
  }
  return bottoms;
}

float clearance_of(Rect area, std::span<const Point> runners) {
  constexpr float kBody = 40;  // from a runner's middle to the tip of a hood
  constexpr float kFade = 60;
  float clearance = 1;
  for (const Point runner : runners) {
    const float gap = std::max(std::abs(runner.x - area.middle().x) - area.width / 2,
                               std::abs(runner.y - area.middle().y) - area.height / 2);
    clearance = std::min(clearance, std::max(0.F, gap - kBody) / kFade);
  }
  return clearance;
}

}  // namespace handfast::ui
