#include "client/render/sky.hpp"

#include "client/render/dice.hpp"

namespace handfast::render {
namespace {

constexpr float kSkyDepth = 0.95F * View::kFar;
constexpr float kMoonRadius = 0.047F;
constexpr int kStars = 2200;
constexpr int kClouds = 40;

float yaw_of(const View& view) { return std::atan2(view.eye.along.z, view.eye.along.x); }

vec3 on_sky(const View& view, vec2 ray) { return view.eye.point(vec3{ray, -1} * kSkyDepth); }

// Nothing if it is too far round to be seen.
std::optional<vec2> ray_towards(const View& view, vec3 way) {
  const float depth = -dot(way, view.eye.outward());
  if (depth < 0.3F) return std::nullopt;
  return vec2{dot(way, view.eye.along), way.y} / depth;
}

vec3 way_of(float bearing, float height) { return {std::sin(bearing), height, -std::cos(bearing)}; }

struct Star {
  vec3 way{};
  float size = 0;
};

std::vector<Star> scatter_stars() {
  Dice dice{1};
  std::vector<Star> stars(kStars);
  for (Star& star : stars) {
    const float bearing = dice.between(0, kTau);
    star.way = way_of(bearing, 0.07F + 0.55F * std::pow(dice.between(0, 1), 1.3F));
    star.size = std::pow(dice.between(0, 1), 5.0F);
  }
  return stars;
}

void add_stars(Sprites& sprites, const View& view, vec2 moon, float clock) {
  static const std::vector<Star> stars = scatter_stars();
  for (const auto& [way, size] : stars) {
    const std::optional<vec2> ray = ray_towards(view, way);
    if (!ray || std::abs(ray->x - view.aside) > view.spread.x) continue;
    const float twinkle = 0.85F + 0.15F * std::sin(clock * 2 + way.x * 900);
    const float opacity = (0.55F + 0.45F * size) * twinkle * ease(0.04F, 0.17F, way.y) *
                          ease(kMoonRadius, 3 * kMoonRadius, distance(*ray, moon));
    sprites.push_back({on_sky(view, *ray), vec2{(0.0012F + 0.0009F * size) * kSkyDepth},
                       rgb(0xEEF0FF), opacity, SpriteShape::Disc});
  }
}

void add_clouds(Sprites& sprites, const View& view, float clock) {
  Dice dice{2};
  for (int i = 0; i < kClouds; ++i) {
    const float drift = clock * dice.between(0.001F, 0.003F);
    const float bearing = dice.between(0, kTau) + drift;
    const float height = dice.between(0.05F, 0.19F);
    const vec2 radii{dice.between(0.09F, 0.22F), dice.between(0.008F, 0.02F)};
    if (const std::optional<vec2> ray = ray_towards(view, way_of(bearing, height))) {
      sprites.push_back({on_sky(view, *ray), radii * kSkyDepth, rgb(0x9CA8E4), 0.3F - 1.1F * height,
                         SpriteShape::Cloud});
    }
  }
}

}  // namespace

vec2 moon_ray(const View& view) {
  return {0.55F * view.spread.x * std::sin(yaw_of(view) - 0.8F),
          view.shift + view.spread.y - 2 * kMoonRadius};
}

void add_heavens(Sprites& sprites, const View& view, vec2 moon, float clock) {
  add_stars(sprites, view, moon, clock);
  add_clouds(sprites, view, clock);
  const vec3 disc = on_sky(view, moon);
  const vec2 radii{kMoonRadius * kSkyDepth};
  sprites.push_back({disc, radii * 2.1F, rgb(0x8CA4F0), 0.55F, SpriteShape::Glow});
  sprites.push_back({disc, radii, rgb(0xFFFBEE), 1, SpriteShape::Disc});
  for (const vec3 sea :
       {vec3{-0.3F, 0.35F, 0.55F}, vec3{0.25F, 0.15F, 0.4F}, vec3{-0.2F, -0.4F, 0.5F}}) {
    sprites.push_back({disc + view.eye.direction({vec2{sea} * radii, 0}), radii * sea.z,
                       rgb(0xD8D8EC), 0.4F, SpriteShape::Cloud});
  }
}

}  // namespace handfast::render
