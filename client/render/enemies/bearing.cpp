#include "client/render/enemies/bearing.hpp"

#include <algorithm>
#include <cmath>

#include "client/render/moment.hpp"
#include "common/sim/enemy_shapes.hpp"

namespace handfast::render {
namespace {

// A little towards the lens, so that its face shows.
constexpr float kThreeQuarters = 0.35F;
constexpr float kFlinchTicks = 9;

float yaw_for(float facing) { return facing > 0 ? -kThreeQuarters : kThreeQuarters - kPi; }

float swing_of(Act act, float progress, float clock) {
  switch (act) {
    case Act::WindingUp:
      return -ease(0, 0.6F, progress) + 0.05F * ease(0.6F, 1, progress) * std::sin(55 * clock);
    case Act::Striking: return glm::mix(-1.0F, 1.0F, ease(0, 0.3F, progress));
    case Act::Recovering: return ease(0.8F, 0.1F, progress);
    case Act::Open: return ease(1, 0.85F, progress);
    default: return 0;
  }
}

void act_out(Bearing& bearing, Act act) {
  const float progress = bearing.progress;
  bearing.swing = swing_of(act, progress, bearing.clock);
  bearing.lean += 0.2F * bearing.swing;
  bearing.stretch += 0.06F * std::min(bearing.swing, 0.0F);
  if (act == Act::Turning) {
    bearing.yaw = glm::mix(bearing.yaw, yaw_for(-bearing.facing), ease(0.35F, 1, progress));
  } else if (act == Act::Open) {
    bearing.lean += 0.05F * std::sin(9 * bearing.clock);  // it tugs at what is stuck
  } else if (act == Act::Beaten) {
    bearing.lean = -1.4F * ease(0, 0.5F, progress);
    bearing.scale = ease(1, 0.55F, progress);
    bearing.eyes = 0;
  }
}

}  // namespace

Bearing bearing_of(const Object& object, const Enemy& enemy, const Frame& frame, float x,
                   float clock) {
  const Breed& breed = breed_of(object);
  const auto is_fresh = [&](Tick moment) {
    return moment != kNever && ticks_since(frame, moment) < kFlinchTicks;
  };
  const auto whole = static_cast<float>(act_length(breed, enemy.act));
  Bearing bearing{.size = abs(upright(breed.size)), .facing = enemy.facing < 0 ? -1.0F : 1.0F};
  bearing.yaw = yaw_for(bearing.facing);
  bearing.progress = whole > 0 ? std::min(ticks_since(frame, enemy.act_since) / whole, 1.0F) : 0;
  bearing.clock = clock + 1.7F * static_cast<float>(object.id % 16);
  bearing.is_guarding = is_fresh(enemy.parried_at);
  bearing.is_working = enemy.act == Act::Working;
  bearing.is_ally = object.kind == ObjectClass::Ally;
  bearing.stretch = 1 + 0.015F * std::sin(2.2F * bearing.clock);
  bearing.eyes = std::fmod(bearing.clock, 3.7F) < 0.12F ? 0 : 1;

  if (breed.gait == Gait::Hovers) {
    bearing.bob = 0.09F * std::sin(3.1F * bearing.clock);
  } else if (enemy.body.velocity.x != Fixed{}) {
    bearing.stride = std::sin(9 * x / bearing.size.y);
    bearing.bob = 0.035F * bearing.size.y * (1 - std::abs(bearing.stride));
    bearing.lean = 0.07F;
  }
  if (is_fresh(enemy.hurt_at)) {
    bearing.is_flashing = true;
    bearing.lean -= 0.12F;
  }
  if (enemy.act == Act::Roaming && is_dormant(*frame.current, object)) {
    bearing.eyes = 0;
    bearing.lean = 0.2F;
    bearing.stretch -= 0.14F;
  }
  act_out(bearing, enemy.act);
  return bearing;
}

}  // namespace handfast::render
