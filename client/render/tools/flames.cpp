#include <algorithm>
#include <cmath>

#include "client/render/dice.hpp"
#include "client/render/tools/parts.hpp"
#include "common/sim/systems/fire.hpp"

namespace handfast::render {
namespace {

// Each tongue is as tall as the damage is where it stands, so the picture is the rule.
void model_blast(Patch& patch, Particles& particles, const Station& centre,
                 const DamageEffect& effect, float age, Dice dice) {
  const float strength = effect.strength_at(Fixed::nearest(age)).to_float();
  const float radius = effect.outer_radius.to_float();
  const float hottest =
      std::max({effect.inner_multiplier, effect.outer_multiplier, 0.01_fx}).to_float();
  const int tongues = std::clamp(static_cast<int>(radius * radius * 4.5F), 10, 180);
  for (int tongue = 0; tongue < tongues; ++tongue) {
    constexpr float kGoldenAngle = 2.39996F;
    const auto turn = static_cast<float>(tongue);
    const float far = radius * std::sqrt((turn + 0.5F) / static_cast<float>(tongues));
    const float heat = effect.multiplier_at(Fixed::nearest(far)).to_float() / hottest;
    const vec2 place = unit(kGoldenAngle * turn + dice.either_way(0.2F)) * far;
    const float size = std::sqrt(heat * strength) * dice.between(0.85F, 1.25F);
    const float flicker = 0.3F * age + dice.between(0, kTau);
    const float page = 0.22F + 0.2F * std::sin(flicker);
    const float lean = 0.15F * std::sin(0.6F * flicker) - 0.25F * place.x / radius;
    particles.push_back(
        {centre.point({place, 0.5F}), 0.95F * size, kFlame, Flipbook::Flame, page, lean, 0.95F});
    particles.push_back({centre.point({place.x, place.y - 0.2F * size, 0.5F}), 0.5F * size,
                         kFlameHeart, Flipbook::Flame, page, lean, 0.95F});
  }
  patch.sprites.push_back({centre.point({0, 0, 0.9F}), vec2{radius}, kFlame, 0.6F * strength});
  patch.lights.push_back({centre.origin, kFlame, 2 * radius, 1.3F * strength});
}

}  // namespace

void add_flame(Sprites& sprites, const Station& station, vec3 foot, float size, float flicker) {
  const float height = size * (1 + 0.2F * std::sin(flicker));
  const float lean = 0.18F * std::sin(0.7F * flicker + 1);
  sprites.push_back({station.point(foot + vec3{0, 0.8F * height, 0}),
                     {0.75F * size, 1.1F * height},
                     kFlame,
                     0.9F,
                     SpriteShape::Cloud,
                     lean});
  sprites.push_back({station.point(foot + vec3{0, 0.55F * height, 0.05F}),
                     {0.36F * size, 0.7F * height},
                     kFlameHeart,
                     std::min(1.4F * size, 0.9F),
                     SpriteShape::Glow,
                     lean});
}

void model_blasts(Patch& patch, Particles& particles, const World& world, const Frame& frame) {
  for (const auto& [id, blast] : frame.current->spawned.blasts) {
    const float age = std::min(ticks_since(frame, blast.began_at), float{kLongestEffect});
    model_blast(patch, particles, station_at(world, Place{blast.street, blast.centre}),
                effect_of(world, blast), age, Dice{id});
  }
}

}  // namespace handfast::render
