#include "client/render/props/tree.hpp"

#include "client/render/dice.hpp"
#include "client/render/moment.hpp"
#include "client/render/street/surfaces.hpp"
#include "common/sim/prop_shapes.hpp"

namespace handfast::render {
namespace {

constexpr Colour kBark = rgb(0x553A6E);
constexpr Colour kHeartwood = rgb(0xF0CDBE);

void model_trunk(const Modeller& model, float radius, float height) {
  std::vector<vec2> profile{{0, 0}};
  const int rings = static_cast<int>(std::ceil(height));
  for (int ring = 0; ring <= rings; ++ring) {
    const float share = static_cast<float>(ring) / static_cast<float>(rings);
    profile.emplace_back(radius * (ring % 2 == 0 ? 1 : 0.93F) * (1 - 0.2F * share), height * share);
  }
  profile.emplace_back(0, height + 0.1F);
  model.painted(kBark).lathe(profile, 9);
}

// It grows behind the runners' plane, so that it never looks like an obstacle.
void model_crown(const Modeller& model, float height, float fullness, Dice dice) {
  for (int bough = 0; bough < 9; ++bough) {
    const vec2 way = unit(glm::mix(-0.2F, kPi + 0.2F, static_cast<float>(bough) / 8));
    const vec3 tip{way * dice.between(1, 1.7F) * fullness + vec2{0, height - 0.7F}, -1.3F};
    model.painted(kBark).tube({{0, height - 1.8F, -0.2F}, tip}, {0.14F, 0.05F});
    const float radius = dice.between(0.6F, 0.9F) * fullness;
    model.painted(mix(rgb(0xB0609C), rgb(0xE89CC0), dice.between(0, 1))).ball(tip, radius, 9);
    for (int petal = 0; petal < 6; ++petal) {
      const vec3 out = normalize(vec3{dice.either_way(1), dice.either_way(1), 0.6F});
      model.painted(rgb(0xFFD6E6), Finish::Glowing).ball(tip + out * radius, 0.07F, 4);
    }
  }
}

}  // namespace

void model_tree(const Modeller& model, const Object& tree, const Frame& frame) {
  const vec2 size = abs(upright(tree.area.size()));
  const float radius = size.x / 2;
  const auto side = static_cast<float>(side_of(tree));
  const float fall = value_between(
      frame, [&](const State& state) { return tree_fall(state.devices.get(tree.id), state.tick); });

  const Modeller foot = model.at({upright(tree.area.foot()), 0});
  foot.painted(kBark).lathe({{1.35F * radius, 0}, {radius, 0.12F}}, 9);
  foot.painted(kHeartwood).lathe({{radius, 0.12F}, {0, 0.13F}}, 9);

  // It sinks as it falls, until its upper side is level with the street.
  const Modeller trunk = foot.at({0, -(radius + 0.03F) * fall, 0}).rolled(-side * kPi / 2 * fall);
  model_trunk(trunk, radius, size.y);
  model_crown(trunk, size.y, glm::mix(1.0F, 0.6F, fall), Dice{tree.id});
  if (fall == 0) {
    // A notch, on the side to which it will fall.
    const Modeller notch = foot.at({0, 0.75F, radius + 0.02F}).painted(kHeartwood, Finish::Glowing);
    notch.sheet(
        {{-0.3F * side * radius, 0, 0}, {side * radius, -0.22F, 0}, {side * radius, 0.22F, 0}});
    foot.painted(palette::kLip, Finish::Lip)
        .block(vec2{size.x, size.x}, size.y - 0.1F, size.y + 0.02F);
  } else if (fall == 1) {
    const Edge top = fallen_trunk(tree);

    model_slab(model, {upright(top.from), upright(top.to), 0.12F, 0.9F * radius, -0.9F * radius,
                       kHeartwood});
  }
}

}  // namespace handfast::render
