#include "client/render/sky.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "client/render/dice.hpp"

namespace handfast::render {
namespace {

constexpr float kSkyDepth = 0.95F * View::kFar;
constexpr float kMoonRadius = 0.047F;
constexpr int kStars = 2200;
constexpr int kClouds = 64;

vec3 on_sky(const View& view, vec2 ray) { return view.eye.point(vec3{ray, -1} * kSkyDepth); }

// Nothing if it is too far round to be seen.
std::optional<vec2> ray_towards(const View& view, vec3 way) {
  const float depth = -dot(way, view.eye.outward());
  if (depth < 0.3F) return std::nullopt;
  return vec2{dot(way, view.eye.along), way.y} / depth;
}

vec3 way_of(float bearing, float height) { return {std::sin(bearing), height, -std::cos(bearing)}; }

struct Star {
  float bearing = 0;
  vec3 way{};
  float size = 0;
};

// In order of bearing, and twice round the sky, so that those of any view lie together.
std::vector<Star> scatter_stars() {
  Dice dice{1};
  std::vector<Star> stars(kStars);
  for (Star& star : stars) {
    star.bearing = dice.between(0, kTau);
    star.way = way_of(star.bearing, 0.07F + 0.55F * std::pow(dice.between(0, 1), 1.3F));
    star.size = std::pow(dice.between(0, 1), 5.0F);
  }
  std::ranges::sort(stars, {}, &Star::bearing);
  for (int i = 0; i < kStars; ++i) {
    stars.push_back({stars[i].bearing + kTau, stars[i].way, stars[i].size});
  }
  return stars;
}

void add_stars(Sprites& sprites, const View& view, vec2 moon, float clock) {
  static const std::vector<Star> stars = scatter_stars();
  const float left = std::atan(view.aside - view.spread.x);
  const float first = std::fmod(view.eye.yaw() + left + 2 * kTau, kTau);
  const float last = first + std::atan(view.aside + view.spread.x) - left;
  for (auto star = std::ranges::lower_bound(stars, first, {}, &Star::bearing);
       star != stars.end() && star->bearing <= last; ++star) {
    const auto& [bearing, way, size] = *star;
    const std::optional<vec2> ray = ray_towards(view, way);
    if (!ray || std::abs(ray->y - view.shift) > view.spread.y) continue;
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
    const float height = 0.035F + 0.16F * std::pow(dice.between(0, 1), 1.4F);
    const vec2 radii{dice.between(0.1F, 0.3F), dice.between(0.007F, 0.022F)};
    if (const std::optional<vec2> ray = ray_towards(view, way_of(bearing, height))) {
      sprites.push_back({on_sky(view, *ray), radii * kSkyDepth, rgb(0xA8B2EC),
                         0.42F - 1.6F * height, SpriteShape::Cloud});
    }
  }
}

}  // namespace

vec2 moon_ray(const View& view) {
  return {0.55F * view.spread.x * std::sin(view.eye.yaw() - 0.8F),
          view.shift + view.spread.y - 2 * kMoonRadius};
}

void add_haze(Sprites& sprites, const View& view, vec2 moon, float clock) {
  add_clouds(sprites, view, clock);
  sprites.push_back({on_sky(view, moon), vec2{2.1F * kMoonRadius * kSkyDepth}, rgb(0x8CA4F0), 0.55F,
                     SpriteShape::Glow});
}

void add_heavens(Sprites& sprites, const View& view, vec2 moon, float clock) {
  add_stars(sprites, view, moon, clock);
  const vec3 disc = on_sky(view, moon);
  const vec2 radii{kMoonRadius * kSkyDepth};
  sprites.push_back({disc, radii, rgb(0xFFFBEE), 1, SpriteShape::Disc});
  for (const vec3 sea :
       {vec3{-0.3F, 0.35F, 0.55F}, vec3{0.25F, 0.15F, 0.4F}, vec3{-0.2F, -0.4F, 0.5F}}) {
    sprites.push_back({disc + view.eye.direction({vec2{sea} * radii, 0}), radii * sea.z,
                       rgb(0xD8D8EC), 0.4F, SpriteShape::Cloud});
  }
}

}  // namespace handfast::render
