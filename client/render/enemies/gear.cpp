#include <algorithm>
#include <cmath>

#include "client/render/enemies/costumes.hpp"

namespace handfast::render {
namespace {

using Gear = Costume::Gear;

// Each of these returns where the hand is. `near` is the side of the body that the camera sees.

vec3 model_lantern(const Modeller& body, const Bearing& bearing, float near) {
  const vec3 hand{0.62F * bearing.size.x, 0.72F * bearing.neck(), near};
  const Modeller lantern = body.at(hand).rolled(0.3F * bearing.stride - 1.2F * bearing.swing);
  const Modeller iron = lantern.painted(palette::kIron);
  iron.lathe({{0, -0.2F}, {0.14F, -0.2F}, {0.03F, -0.08F}, {0, 0}}, 6);
  iron.lathe({{0, -0.5F}, {0.1F, -0.46F}, {0, -0.44F}}, 6);
  lantern.painted(palette::kFarRoad).lathe({{0.08F, -0.45F}, {0.13F, -0.2F}}, 6);
  return hand;
}

// A round-topped door, taken off its hinges.
vec3 model_shield(const Modeller& body, const Bearing& bearing, float near, float reach) {
  const float rest = 0.62F * bearing.size.x;
  const float thrust = bearing.swing > 0 ? std::max(reach - rest - 0.5F, 0.0F) : 0.15F;
  const float ahead = rest + thrust * bearing.swing;
  const float half = 0.5F * bearing.size.y;
  const Modeller shield = body.rolled(0.9F * bearing.lean).at({ahead, half, 0});
  shield.painted(bearing.is_guarding ? palette::kLip : kSteel)
      .scaled({0.2F, half, 0.55F})
      .lathe({{0, -1}, {0.9F, -0.97F}, {1, -0.8F}, {1, 0.55F}, {0.7F, 0.88F}, {0, 1}}, 10);
  shield.painted(kBrass).tube({{0.12F, 0, 0}, {0.42F, 0, 0}}, {0.2F, 0.02F}, 6);
  return {ahead - 0.15F - half * bearing.lean, half + ahead * bearing.lean, near};
}

vec3 model_shears(const Modeller& body, const Bearing& bearing, float near) {
  const vec3 hand{0.5F * bearing.size.x, 0.62F * bearing.neck(), near};
  const float idle = 0.16F + 0.1F * std::sin(5 * bearing.clock);
  const float gape = bearing.swing < 0 ? glm::mix(idle, 0.7F, -bearing.swing)
                                       : glm::mix(idle, 0.02F, bearing.swing);
  const Modeller pivot = body.at(hand + vec3{0.2F, 0, 0}).rolled(-0.25F - 0.3F * bearing.swing);
  for (const float side : {-1.0F, 1.0F}) {
    const Modeller blade = pivot.rolled(gape * side);
    blade.painted(bearing.is_guarding ? palette::kLip : kSteel)
        .tube({{-0.15F, 0, 0}, {0.3F, 0.03F * side, 0}, {0.9F, 0, 0}}, {0.09F, 0.012F}, 4);
    blade.painted(kBrass).ball({-0.25F, 0, 0}, 0.08F, 6);
  }
  // The pack on its back soaks up what hits it.
  body.painted(kBrass)
      .at({-0.5F * bearing.size.x, 0.72F * bearing.neck(), 0})
      .scaled({0.2F, 0.27F, 0.25F})
      .ball({}, 1, 8);
  return hand;
}

// A bell on a pole, which comes down at the end of its reach.
vec3 model_maul(const Modeller& body, const Bearing& bearing, float near, float reach) {
  const float unit_size = 0.2F * bearing.size.y;
  const vec3 hand{0.5F * bearing.size.x,
                  (0.6F - 0.35F * std::min(bearing.swing, 0.0F)) * bearing.neck(), near};
  const float angle = bearing.swing < 0 ? glm::mix(1.2F, 2.3F, -bearing.swing)
                                        : glm::mix(1.2F, 0.02F, bearing.swing);
  const float length = std::max(reach - hand.x - unit_size, unit_size);
  const Modeller pole = body.at(hand).rolled(angle);
  pole.painted(palette::kIron).rod({-0.3F * length, 0, 0}, {length, 0, 0}, 0.1F * unit_size);
  pole.painted(kBrass)
      .at({length, 0, 0})
      .scaled(vec3{unit_size})
      .lathe({{0, -0.7F}, {0.85F, -0.75F}, {0.8F, -0.6F}, {0.55F, -0.2F}, {0.48F, 0.4F}, {0, 0.7F}},
             10);
  return hand;
}

vec3 model_crank(const Modeller& body, const Bearing& bearing, float near) {
  constexpr float kWheel = 0.27F;
  const vec3 hub{0.5F * bearing.size.x + 0.2F, 0.55F * bearing.neck(), near};
  const float turn = bearing.is_working ? -7 * bearing.clock : 0.6F;
  const Modeller wheel = body.at(hub).rolled(turn).painted(palette::kBlock);
  for (int spoke = 0; spoke < 8; ++spoke) {
    const Modeller part = wheel.rolled(kTau * static_cast<float>(spoke) / 8);
    part.rod({kWheel, -0.12F, 0}, {kWheel, 0.12F, 0}, 0.035F);
    if (spoke % 2 == 0) part.rod({}, {kWheel + 0.1F, 0, 0}, 0.025F);
  }
  // A greeting is a wave.
  if (bearing.swing < 0) return {0.3F + 0.2F * std::sin(16 * bearing.clock), bearing.size.y, near};
  return hub + vec3{unit(turn) * kWheel, 0};
}

}  // namespace

void model_gear(const Modeller& body, const Costume& costume, const Bearing& bearing, float reach) {
  const float near = 0.42F * bearing.size.x * bearing.facing;
  vec3 hand{};
  switch (costume.gear) {
    case Gear::None: return;
    case Gear::Lantern: hand = model_lantern(body, bearing, near); break;
    case Gear::Shield: hand = model_shield(body, bearing, near, reach); break;
    case Gear::Shears: hand = model_shears(body, bearing, near); break;
    case Gear::Maul: hand = model_maul(body, bearing, near, reach); break;
    case Gear::Crank: hand = model_crank(body, bearing, near); break;
  }
  const bool is_armoured = costume.garb == Costume::Garb::Armour;
  const float girth = 0.055F * bearing.size.y;
  const vec3 shoulder{0.08F * bearing.size.x, 0.86F * bearing.neck(), 0.85F * near};
  const vec3 elbow = mix(shoulder, hand, 0.5F) + vec3{-girth, -1.5F * girth, 0.2F * near};
  body.painted(cloth_of(costume, bearing)).tube({shoulder, elbow, hand}, {girth, 0.8F * girth}, 6);
  body.painted(is_armoured ? kSteel : palette::kCream).ball(hand, girth, 8);
  if (is_armoured) body.painted(kSteel).ball(shoulder, 1.8F * girth, 10);
}

}  // namespace handfast::render
