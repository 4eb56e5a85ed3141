#include "client/render/particles/atlas.hpp"

#include <array>
#include <cstddef>

#include "client/render/space.hpp"

namespace handfast::render {
namespace {

// Each gives how far a point of a page, from -1 to 1, lies inside the shape. `age` runs from 0
// to 1.
using Shape = float (*)(vec2 point, float age);

float in_disc(vec2 point, vec2 centre, float radius) { return radius - distance(point, centre); }

float puff(vec2 point, float age) {
  const vec2 small = point / glm::mix(0.6F, 1.0F, ease(0, 0.5F, age));
  const float cloud =
      std::max({in_disc(small, {-0.35F, -0.15F}, 0.5F), in_disc(small, {0.1F, 0.25F}, 0.58F),
                in_disc(small, {0.42F, -0.22F}, 0.42F)});
  return std::min(cloud, -in_disc(point, {0.05F, -0.55F}, 1.75F * age * age - 0.2F));
}

float spark(vec2 point, float age) {
  const vec2 roots = sqrt(abs(point));
  const float star = 0.5F * (std::sqrt(0.95F * (1 - age)) - roots.x - roots.y);
  return std::max(star, in_disc(point, {}, 0.3F - 0.26F * age));
}

float drop(vec2 point, float age) {
  const float tail = glm::mix(1.3F, 0.3F, age);
  const float radius = 0.42F * (1 - 0.8F * age * age);
  const float behind = std::clamp((0.4F - point.x) / tail, 0.0F, 1.0F);
  return in_disc(point, {0.4F - behind * tail, 0}, radius * (1 - behind));
}

float chip(vec2 point, float age) {
  const vec2 edge_on{1, 1 / (0.4F + 0.6F * std::abs(std::cos(1.5F * kPi * age)))};
  float inside = 1;
  for (const vec2 side : {vec2{0.3F, 0.62F}, vec2{1.7F, 0.5F}, vec2{2.7F, 0.7F}, vec2{4.1F, 0.45F},
                          vec2{5.2F, 0.6F}}) {
    inside = std::min(inside, side.y * ease(1.1F, 0.7F, age) - dot(point * edge_on, unit(side.x)));
  }
  return inside;
}

float flame(vec2 point, float age) {
  const float foot = glm::mix(-0.4F, 0.3F, age);
  const float up = std::clamp((point.y - foot) / (0.9F - foot), 0.0F, 1.0F);
  const float sway = 0.25F * up * std::sin(4 * point.y - 9 * age);
  return in_disc(point, {sway, glm::mix(foot, 0.9F, up)}, 0.48F * (1 - age * age) * (1 - up));
}

float ring(vec2 point, float age) {
  const float radius = glm::mix(0.85F, 0.15F, (1 - age) * (1 - age));
  return 0.11F * (1 - age) - 0.02F - std::abs(length(point) - radius);
}

constexpr std::array<Shape, Atlas::kBooks> kShapes{puff, spark, drop, chip, flame, ring};

}  // namespace

Atlas draw_atlas() {
  constexpr float kPixel = 2.0F / Atlas::kPagePixels;
  Atlas atlas;
  atlas.cover.reserve(std::size_t{Atlas::kWidth} * Atlas::kHeight);
  for (int y = 0; y < Atlas::kHeight; ++y) {
    for (int x = 0; x < Atlas::kWidth; ++x) {
      const glm::ivec2 page = glm::ivec2{x, y} / Atlas::kPagePixels;
      const vec2 point = (vec2{glm::ivec2{x, y} % Atlas::kPagePixels} + 0.5F) * kPixel - 1.0F;
      const float inside = kShapes[page.y](point, static_cast<float>(page.x) / (Atlas::kPages - 1));
      const float border = ease(0.97F, 0.9F, std::max(std::abs(point.x), std::abs(point.y)));
      atlas.cover.push_back(
          static_cast<std::uint8_t>(255 * ease(-kPixel, kPixel, inside) * border));
    }
  }
  return atlas;
}

}  // namespace handfast::render
