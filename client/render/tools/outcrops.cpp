#include <algorithm>
#include <cmath>
#include <cstddef>

#include "client/render/dice.hpp"
#include "client/render/street/surfaces.hpp"
#include "client/render/tools/parts.hpp"
#include "common/sim/outcrop.hpp"
#include "common/sim/tuning.hpp"
#include "common/sim/tuning/tools.hpp"

namespace handfast::render {
namespace {

// Thinner than the masonry, which hides its root.
constexpr float kRim = 0.6F;
constexpr float kCrown = kStreetFront - 0.05F;
constexpr Colour kRock = rgb(0x40675F);

// The part of an outcrop between one edge and its middle, about that middle.
struct Wedge {
  vec2 from{};
  vec2 to{};
  bool is_floor = false;
};

void model_wedge(const Modeller& model, const Wedge& wedge, float shade) {
  const Modeller rock = model.painted(mix(kRock, palette::kInk, shade));
  const vec3 crown{0, 0, kCrown};
  rock.face({{wedge.to, kRim}, {wedge.from, kRim}, crown});
  rock.face({{wedge.from, kRim}, {wedge.to, kRim}, {wedge.to, -kRim}, {wedge.from, -kRim}});
  rock.face({{wedge.from, -kRim}, {wedge.to, -kRim}, -crown});
  if (!wedge.is_floor) return;
  const vec2 lift{0, 0.01F};
  model_slab(model, {wedge.from + lift, wedge.to + lift, 0.15F, kRim + 0.15F, -kRim - 0.05F});
}

// It runs from the middle along the joint of two wedges, where the stone will part.
void model_crack(const Modeller& model, vec2 corner, float cracked, Dice& dice) {
  const auto along = [&](float share) {
    const vec2 kink = vec2{-corner.y, corner.x} * dice.either_way(0.1F);
    return vec3{(corner * share + kink) * cracked, glm::mix(kCrown, kRim, share * cracked) + 0.04F};
  };
  model.painted(kQuickstone, Finish::Glowing)
      .tube({{0, 0, kCrown + 0.03F}, along(0.35F), along(0.65F), along(0.95F)}, {0.045F, 0.015F},
            4);
}

void model_outcrop(const Modeller& model, const Polygon& shape, float ticks_left, Dice dice) {
  const vec2 middle = upright(bounds_of(shape).centre());
  const float cracked = ease(tuning::kCrackTicks, tuning::kCrackTicks / 3.0F, ticks_left);
  const float fallen = std::clamp(-ticks_left / tuning::kRubbleTicks, 0.0F, 1.0F);
  const float shiver = 0.03F * cracked * std::sin(1.9F * ticks_left);
  const Modeller whole = model.at({middle.x + shiver, middle.y, 0});
  for (std::size_t i = 0; i < shape.count; ++i) {
    Dice own = dice.split();
    const Vec2 along = shape.edge_end(i) - shape.edge_start(i);
    const Wedge wedge{upright(shape.edge_start(i)) - middle, upright(shape.edge_end(i)) - middle,
                      fallen == 0 && abs(along.y) <= along.x * tuning::kRunnerSteepest};
    const float shade = own.between(0, 0.3F);
    if (fallen == 0) {
      model_wedge(whole, wedge, shade);
      if (cracked > 0) model_crack(whole, wedge.from, cracked, own);
      continue;
    }
    const vec2 heart = (wedge.from + wedge.to) / 3.0F;
    const vec2 flung = heart * (1 + 1.2F * fallen) - vec2{0, 1.8F * fallen * fallen};
    const Modeller piece = whole.at({flung, 0}).rolled(own.either_way(1.5F) * fallen);
    model_wedge(piece.scaled(vec3{1.01F - fallen * fallen}).at({-heart, 0}), wedge, shade);
  }
}

}  // namespace

void model_outcrops(Patch& patch, const World& world, const Frame& frame) {
  for (const auto& [id, outcrop] : frame.current->spawned.outcrops) {
    const auto shape = outcrop_shape(id, outcrop);
    if (!shape) continue;
    const float age = ticks_since(frame, outcrop.began_at);
    const float ticks_left = static_cast<float>(outcrop.crumbles_at - outcrop.began_at) - age;
    const std::size_t first = patch.mesh.vertices.size();
    model_outcrop(Modeller{patch.mesh}, *shape, ticks_left, Dice{id});
    bend(patch.mesh, first, world, outcrop.street);

    const vec3 middle = station_at(world, Place{outcrop.street, bounds_of(*shape).centre()}).origin;
    const float glow = ease(50, 0, age);
    if (glow > 0) patch.lights.push_back({middle, kQuickstone, 3.5F, glow});
  }
}

}  // namespace handfast::render
