// The watch wear the city's own shapes: carnival masks, and helmets like its domes.

#include <cmath>

#include "client/render/enemies/costumes.hpp"

namespace handfast::render {
namespace {

using Garb = Costume::Garb;
using Hat = Costume::Hat;

constexpr int kRound = 12;

// Heads and hats are modelled for a head of radius 1.
void model_hat(const Modeller& head, Hat hat, Colour cloth, float clock) {
  const Modeller felt = head.painted(mix(cloth, palette::kInk, 0.45F));
  const float sway = 0.15F * std::sin(3 * clock);
  switch (hat) {
    case Hat::None: break;
    case Hat::Tricorn:
      felt.lathe({{0, 0.4F}, {1.3F, 0.45F}, {2.2F, 1.15F}, {1.1F, 0.9F}, {0, 0.9F}}, 3);
      felt.ball({0, 0.75F, 0}, 0.8F, 8);
      break;
    case Hat::Dome:
      head.painted(kBrass).lathe({{0.9F, 0.25F}, {1.2F, 0.3F}, {1.2F, 0.5F}, {1, 0.55F}}, kRound);
      head.painted(kSteel).lathe(
          {{1, 0.5F}, {1.2F, 0.9F}, {1, 1.35F}, {0.4F, 1.75F}, {0.1F, 2.1F}, {0, 2.6F}}, kRound);
      break;
    case Hat::Plume:
      felt.rolled(0.25F).lathe({{0, 0.45F}, {1.5F, 0.5F}, {0.9F, 0.75F}, {0.6F, 1.4F}, {0, 1.5F}},
                               8);
      head.painted(palette::kAwning)
          .tube(
              {{-0.4F, 1.1F, 0}, {-1, 2, 0}, {-1.9F, 2.3F + sway, 0}, {-2.7F, 1.7F + 2 * sway, 0}},
              {0.4F, 0.06F}, 6);
      break;
    case Hat::Turban:
      head.painted(palette::kOutcrop)
          .at({-0.1F, 0.85F, 0})
          .scaled({1.35F, 0.7F, 1.35F})
          .ball({}, 1);
      head.painted(palette::kLilac).at({-0.1F, 1.4F, 0}).scaled({0.85F, 0.5F, 0.85F}).ball({}, 1);
      break;
    case Hat::Feelers:
      for (const float side : {-1.0F, 1.0F}) {
        const vec3 tip{1.5F + 0.4F * side + sway, 2.2F - 0.2F * side, 0.7F * side};
        felt.tube({{0.2F, 0.7F, 0.3F * side}, {0.5F + 0.3F * side, 1.8F, 0.5F * side}, tip},
                  {0.09F, 0.05F});
        head.painted(palette::kCream).ball(tip, 0.2F, 6);
      }
      break;
  }
}

void model_eyes(const Modeller& head, const Bearing& bearing, Colour colour) {
  const Modeller eye = head.painted(colour, Finish::Glowing);
  for (const float side : {-1.0F, 1.0F}) {
    // The watch frown, and an ally does not.
    eye.turned(0.62F * side)
        .at({1.04F, 0.1F, 0})
        .turned(kPi / 2)
        .rolled(bearing.is_ally ? 0 : 0.45F * side)
        .scaled({bearing.is_ally ? 0.15F : 0.3F, 0.05F + 0.14F * bearing.eyes, 0.14F})
        .ball({}, 1, 6);
  }
}

void model_head(const Modeller& head, const Costume& costume, const Bearing& bearing) {
  const Colour cloth = cloth_of(costume, bearing);
  if (costume.garb == Garb::Armour) {
    head.painted(palette::kIron).ball({}, 1.05F, kRound);
    head.painted(kSteel).tube({{0.7F, -0.3F, 0}, {1.6F, -0.5F, 0}}, {0.42F, 0.03F}, 4);
    model_eyes(head, bearing, palette::kLip);
  } else if (costume.garb == Garb::Straw) {
    head.painted(cloth).ball({}, 1.05F, kRound);
    model_eyes(head, bearing, palette::kInk);
  } else {
    head.painted(cloth).ball({-0.25F, 0, 0}, 1.05F, kRound);
    const Modeller mask = head.painted(bearing.is_ally ? palette::kCream : palette::kPlaster);
    mask.ball({0.2F, 0, 0}, 0.9F, kRound);
    if (bearing.is_ally) {
      head.painted(kSteel).tube({{0.55F, -0.4F, 0}, {0.9F, -1.2F, 0}, {0.8F, -2, 0}},
                                {0.6F, 0.05F});
    } else {
      mask.tube({{0.8F, -0.2F, 0}, {1.6F, -0.35F, 0}, {2.3F, -0.85F, 0}}, {0.42F, 0.03F}, 6);
    }
    model_eyes(head, bearing, palette::kInk);
  }
  model_hat(head, costume.hat, cloth, bearing.clock);
}

void model_legs(const Modeller& body, const Bearing& bearing, Colour colour) {
  const float girth = 0.075F * bearing.size.x + 0.02F;
  for (const float side : {-1.0F, 1.0F}) {
    const float ahead = side * (0.1F * bearing.size.x + 0.12F * bearing.size.y * bearing.stride);
    const vec3 ankle{ahead, girth - bearing.bob, 0.15F * bearing.size.x * side};
    body.painted(colour).tube({{0.3F * ahead, 0.3F * bearing.size.y, ankle.z}, ankle},
                              {1.4F * girth, girth}, 6);
    body.painted(colour)
        .at(ankle + vec3{0.6F * girth, 0, 0})
        .scaled({1.9F, 1, 1})
        .ball({}, girth, 6);
  }
}

// These three are modelled from the ground to the neck, 1 high and of radius 1.
void model_robe(const Modeller& trunk, Colour cloth) {
  trunk.painted(mix(cloth, palette::kInk, 0.4F))
      .lathe({{0, 0.16F}, {0.95F, 0.15F}, {1.02F, 0.2F}, {0.96F, 0.28F}}, kRound);
  trunk.painted(cloth).lathe({{0.96F, 0.28F}, {0.72F, 0.6F}, {0.5F, 0.9F}, {0.3F, 1.02F}}, kRound);
  trunk.painted(palette::kPaving)
      .lathe({{0.4F, 0.88F}, {0.85F, 0.92F}, {0.85F, 1}, {0.3F, 1.08F}}, kRound);
}

void model_armour(const Modeller& trunk, Colour cloth) {
  trunk.painted(cloth).lathe({{0, 0.22F}, {0.95F, 0.2F}, {0.85F, 0.36F}, {0.68F, 0.52F}}, kRound);
  trunk.painted(kBrass).lathe({{0.68F, 0.48F}, {0.78F, 0.5F}, {0.78F, 0.56F}, {0.7F, 0.58F}},
                              kRound);
  trunk.painted(cloth).lathe({{0.68F, 0.56F}, {0.95F, 0.75F}, {0.9F, 0.93F}, {0.3F, 1.04F}},
                             kRound);
  // Plate covers only the front, which is why the back is open.
  trunk.painted(kSteel).at({0.4F, 0.79F, 0}).scaled({0.75F, 0.27F, 1}).ball({}, 1, kRound);
}

void model_straw(const Modeller& trunk, Colour cloth) {
  trunk.painted(palette::kIron).rod({}, {0, 0.5F, 0}, 0.12F);
  trunk.painted(cloth).lathe(
      {{0, 0.25F}, {0.9F, 0.22F}, {0.55F, 0.55F}, {0.9F, 0.85F}, {0.2F, 1.05F}}, kRound);
  trunk.painted(palette::kBlock).lathe({{0.5F, 0.48F}, {0.68F, 0.55F}, {0.5F, 0.62F}}, kRound);
}

// A moth, whose wings rise before a dive and fold during it.
void model_moth(const Modeller& body, const Costume& costume, const Bearing& bearing) {
  const Colour cloth = cloth_of(costume, bearing);
  const Modeller moth = body.at({0, bearing.size.y / 2, 0}).scaled(vec3{bearing.size.y});
  moth.painted(cloth).rolled(0.45F).at({-0.2F, 0, 0}).scaled({0.5F, 0.25F, 0.25F}).ball({}, 1);
  moth.painted(palette::kPaving).ball({0.1F, 0.02F, 0}, 0.3F);
  const float flap = std::sin((bearing.swing < 0 ? 34 : 15) * bearing.clock);
  for (const float side : {-1.0F, 1.0F}) {
    const float lift = 0.55F - 0.4F * side + 0.3F * flap + 0.7F * std::max(bearing.swing, 0.0F);
    const Modeller wing = moth.at({-0.05F, 0.12F, 0.2F * side}).rolled(lift);
    wing.painted(mix(cloth, palette::kLilac, 0.35F))
        .at({0, 0.55F, 0})
        .scaled({0.34F, 0.6F, 0.06F})
        .ball({}, 1);
    wing.painted(palette::kCream, Finish::Glowing)
        .at({0, 0.75F, 0})
        .scaled({1, 1, 0.5F})
        .ball({}, 0.16F);
    wing.painted(palette::kInk, Finish::Glowing).ball({0, 0.75F, 0}, 0.09F, 6);
  }
  model_head(moth.at({0.36F, 0.06F, 0}).scaled(vec3{0.25F}), costume, bearing);
}

}  // namespace

void model_garb(const Modeller& body, const Costume& costume, const Bearing& bearing) {
  const Colour cloth = cloth_of(costume, bearing);
  const float radius = bearing.size.x / 2;
  const Modeller trunk = body.scaled({radius, bearing.neck(), 0.8F * radius});
  switch (costume.garb) {
    case Garb::Wings: model_moth(body, costume, bearing); return;
    case Garb::Straw: model_straw(trunk, cloth); break;
    case Garb::Robe:
      model_legs(body, bearing, palette::kInk);
      model_robe(trunk, cloth);
      break;
    case Garb::Armour:
      model_legs(body, bearing, palette::kIron);
      model_armour(trunk, cloth);
      break;
  }
  const float head = bearing.head_radius();
  model_head(body.at({0, bearing.neck() + 0.9F * head, 0}).scaled(vec3{head}), costume, bearing);
}

}  // namespace handfast::render
