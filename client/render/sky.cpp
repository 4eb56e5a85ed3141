#include "client/render/sky.hpp"

#include "client/render/dice.hpp"

namespace handfast::render {
namespace {

constexpr float kSkyDepth = 0.95F * View::kFar;
constexpr float kMoonRadius = 0.047F;
constexpr int kStars = 2200;
constexpr int kClouds = 48;

float yaw_of(const View& view) { return std::atan2(view.eye.along.z, view.eye.along.x); }

vec3 on_sky(const View& view, vec2 ray) { return view.eye.point(vec3{ray, -1} * kSkyDepth); }

// Nothing if it is too far round to be seen.
std::optional<vec2> ray_towards(const View& view, float bearing, float height) {
  const vec2 way = unit(bearing - yaw_of(view));
  if (way.x < 0.3F) return std::nullopt;
  return vec2{way.y, height} / way.x;
}

void add_stars(Sprites& sprites, const View& view, float clock) {
  Dice dice{1};
  const vec2 moon = moon_ray(view);
  for (int i = 0; i < kStars; ++i) {
    const float bearing = dice.between(0, kTau);
    const float height = 0.07F + 0.55F * std::pow(dice.between(0, 1), 1.3F);
    const float size = std::pow(dice.between(0, 1), 5.0F);
    const std::optional<vec2> ray = ray_towards(view, bearing, height);
    if (!ray) continue;
    const float twinkle = 0.85F + 0.15F * std::sin(clock * 2 + bearing * 900);
    const float opacity = (0.55F + 0.45F * size) * twinkle * ease(0.04F, 0.17F, height) *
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
    if (const std::optional<vec2> ray = ray_towards(view, bearing, height)) {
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

void add_heavens(Sprites& sprites, const View& view, float clock) {
  add_stars(sprites, view, clock);
  add_clouds(sprites, view, clock);
  const vec3 moon = on_sky(view, moon_ray(view));
  const vec2 radii{kMoonRadius * kSkyDepth};
  sprites.push_back({moon, radii * 2.1F, rgb(0x8CA4F0), 0.55F, SpriteShape::Glow});
  sprites.push_back({moon, radii, rgb(0xFFFBEE), 1, SpriteShape::Disc});
  for (const vec3 sea :
       {vec3{-0.3F, 0.35F, 0.55F}, vec3{0.25F, 0.15F, 0.4F}, vec3{-0.2F, -0.4F, 0.5F}}) {
    sprites.push_back({moon + view.eye.direction({vec2{sea} * radii, 0}), radii * sea.z,
                       rgb(0xD8D8EC), 0.4F, SpriteShape::Cloud});
  }
}

}  // namespace handfast::render
