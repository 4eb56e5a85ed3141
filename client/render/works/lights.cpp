#include <array>
#include <cstddef>

#include "client/render/dice.hpp"
#include "client/render/moment.hpp"
#include "client/render/street/lamps.hpp"
#include "client/render/street/surfaces.hpp"
#include "client/render/works/works.hpp"
#include "common/sim/lanterns.hpp"
#include "common/sim/prop_shapes.hpp"

namespace handfast::render {
namespace {

constexpr Colour kBrass = rgb(0xC89A74);
constexpr Colour kLedgeLight = rgb(0xFFE7A8);
constexpr Colour kPromise = rgb(0xA9B8FF);
constexpr float kHalfDepth = 0.7F;

// From 0, only a promise, to 1, solid.
float substance_of(const Device& ledge, const Frame& frame) {
  constexpr float kTicks = 6;
  const float changed =
      ledge.since <= kLongAgo ? 1 : ease(-1, kTicks, ticks_since(frame, ledge.since));
  return ledge.on ? changed : 1 - changed;
}

// With one lantern on it, it takes that runner's colour: it is waiting for the other.
Colour promise_of(const World& world, const Object& ledge, const State& state) {
  if (lights_on(world, state, ledge) == 0) return kPromise;
  const auto gap = [&](const Runner& runner) {
    const auto lantern = lantern_of(runner);
    if (!lantern) return View::kFar;
    return distance(station_at(world, *lantern).origin, station_at(world, ledge.place()).origin);
  };
  return colour_of(std::ranges::min(state.runners, {}, gap).role);
}

// A white lip, and under it a hanging arcade of light that thins away downwards.
void model_solid_ledge(Mesh& spirits, const World& world, const Object& ledge, float opacity) {
  constexpr float kLip = 0.18F;
  constexpr float kDrop = 0.95F;
  const vec2 left = upright(ledge.area.min);
  const float width = ledge.area.size().x.to_float();
  const std::size_t first = spirits.vertices.size();
  const Modeller model{spirits};
  model_beam(model.painted(palette::kLip, Finish::Glowing), {left.x, left.y - kLip, -kHalfDepth},
             {left.x + width, left.y, kHalfDepth});
  const std::size_t below = spirits.vertices.size();
  const int bays = std::max(1, static_cast<int>(std::lround(width / 0.8F)));
  const float bay = width / static_cast<float>(bays);
  for (int each = 0; each < bays; ++each) {
    model.at({left.x + bay * (static_cast<float>(each) + 0.5F), left.y - kLip, kHalfDepth})
        .painted(kLedgeLight, Finish::Glowing)
        .arched_wall({bay, -kDrop, 0, 0, 0.4F * bay, -0.14F});
  }
  std::vector<float> opacities;
  for (std::size_t i = first; i < spirits.vertices.size(); ++i) {
    const float drop = left.y - kLip - spirits.vertices[i].position.y;
    opacities.push_back(opacity * (i < below ? 1 : 0.85F * (1 - drop / kDrop)));
  }
  bend(spirits, first, world, ledge.street);
  for (std::size_t i = 0; i < opacities.size(); ++i) {
    spirits.vertices[first + i].pattern = vec2{opacities[i]};
  }
}

}  // namespace

void model_lantern_stand(const Layers& layers, const World& world, const Object& stand,
                         const Frame& frame, float clock) {
  constexpr float kHeight = 2.7F;
  constexpr float kArm = 0.85F;
  const Station foot = station_at(world, stand.place());
  const Modeller rack =
      Modeller{layers.solid.mesh}.in(foot.matrix()).at({0, 0, -0.9F}).painted(kBrass);
  rack.painted(rgb(0x525CA8)).lathe({{0.5F, 0}, {0.5F, 0.16F}, {0.5F, 0.16F}, {0.2F, 0.4F}}, 8);
  rack.lathe({{0.2F, 0.4F}, {0.07F, 0.7F}, {0.11F, 1.3F}, {0.055F, 1.5F}, {0.05F, kHeight + 0.3F}},
             8);
  rack.painted(kLedgeLight, Finish::Glowing).ball({0, kHeight + 0.42F, 0}, 0.13F, 8);
  layers.solid.sprites.push_back(
      {rack.to_mesh({0, kHeight + 0.42F, 0}), vec2{0.7F}, kLedgeLight, 0.5F});

  for (const Runner& runner : frame.current->runners) {
    const float side = runner.role == Role::Alchemist ? -1 : 1;
    std::array<vec3, 9> arm{};
    for (std::size_t i = 0; i < arm.size(); ++i) {
      const vec2 way = unit(kPi * static_cast<float>(i) / (arm.size() - 1)) * kArm / 2.0F;
      arm[i] = {side * (kArm / 2 - way.x), kHeight - 0.3F + way.y, 0};
    }
    rack.tube(arm, {0.05F, 0.03F});
    const Colour colour = mix(colour_of(runner.role), palette::kCream, 0.3F);
    rack.painted(colour, Finish::Glowing).ball(arm.back(), 0.07F, 6);
    // One that takes lanterns back shows its hooks bare until it has them.
    if (runner.has_lantern) continue;

    const Modeller hung = rack.at(arm.back()).rolled(0.07F * std::sin(1.4F * clock + side));
    model_lantern(hung.at({0, -0.52F, 0}).scaled(vec3{0.8F}));
    const vec3 flame = hung.to_mesh({0, -0.52F, 0.3F});
    layers.solid.sprites.push_back({flame, vec2{1.3F}, colour_of(runner.role), 0.6F});
    layers.solid.lights.push_back({flame, colour, 4.5F, 0.6F});
  }
}

void model_light_ledge(const Layers& layers, const World& world, const Object& ledge,
                       const Frame& frame, float clock) {
  constexpr float kSparkSpacing = 0.42F;
  const State& state = *frame.current;
  const Device device = state.devices.get(ledge.id);
  const float substance = substance_of(device, frame);
  const float waning = device.on ? ledge_waning(ledge, device, state.tick).to_float() : 1;
  const vec2 left = upright(ledge.area.min);
  const float width = ledge.area.size().x.to_float();
  const auto at = [&](float x, float drop) {
    return station_at(world, ledge.street, left + vec2{x, -drop}).point({0, 0, kHalfDepth});
  };
  if (substance > 0)
    model_solid_ledge(layers.spirits, world, ledge, substance * (1 - 0.65F * waning));

  const Colour promise = promise_of(world, ledge, state);
  // Its sparks swell too, for those who cannot tell the colours apart.
  const float swelling = lights_on(world, state, ledge) == 0 ? 1 : 1.7F;
  const int gaps = std::max(2, static_cast<int>(width / kSparkSpacing));
  for (int spark = 0; spark <= gaps; ++spark) {
    const float x = width * static_cast<float>(spark) / static_cast<float>(gaps);
    const float shimmer = 0.75F + 0.25F * std::sin(2.2F * clock - 1.3F * (left.x + x));
    Sprites& sprites = layers.solid.sprites;
    if (substance < 1) {
      const float size = swelling * (spark == 0 || spark == gaps ? 0.1F : 0.065F);
      sprites.push_back({at(x, 0.09F), vec2{0.3F}, rgb(0x20246C), 0.45F, SpriteShape::Cloud});
      sprites.push_back(
          {at(x, 0.09F), vec2{size}, promise, shimmer * (1 - substance), SpriteShape::Disc});
    }
    if (substance == 0 || spark % 2 != 0) continue;
    sprites.push_back({at(x, 0.3F), {1.1F, 0.9F}, kLedgeLight, 0.2F * substance * (1 - waning)});
    Dice dice{ledge.id, spark};
    const float age = glm::fract(dice.between(0, 1) + 0.6F * clock);
    layers.particles.push_back({at(x + dice.either_way(0.2F), 0.3F + 1.3F * age), 0.16F,
                                kLedgeLight, Flipbook::Spark, age, 0, 0.8F * substance});
  }
}

}  // namespace handfast::render
