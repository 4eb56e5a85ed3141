#pragma once

#include <span>
#include <vector>

#include "client/ui/canvas.hpp"

// Where the story's words go, so that they hide neither the street's lip nor a runner.

namespace handfast::ui {

// The camera keeps the lip under the runners above this share of the picture's height.
constexpr float kLowestLip = 0.78F;

// The bottom edge of each caption, from their heights. They stack up from the foot of the picture
// while they stay below the lip, and the others down from `top`, which moves past them.
[[nodiscard]] std::vector<float> stack_captions(std::span<const float> heights,
                                                float picture_height, float& top);

// From 0 where a runner is behind `area`, to 1 where all are well clear of it. `runners` are the
// middles of their bodies.
[[nodiscard]] float clearance_of(Rect area, std::span<const Point> runners);

}  // namespace handfast::ui
