#include "client/render/city/roofs.hpp"

#include <array>
#include <cstddef>
#include <span>

namespace handfast::render {
namespace {

int sides_for(Detail detail, int finely) {
  return detail == Detail::Fine ? finely : detail == Detail::Coarse ? 7 : 5;
}

}  // namespace

void model_dome(const Modeller& model, float radius, Detail detail) {
  const Modeller shell = model.scaled(vec3{radius});
  const int sides = sides_for(detail, radius > 1.5F ? 24 : 12);
  if (detail == Detail::Fine) {
    shell.painted(rgb(0xE8E8FB))
        .lathe({{0.98F, 0}, {0.98F, 0.2F}, {0.98F, 0.2F}, {1.04F, 0.24F}, {0.9F, 0.3F}}, sides);
    shell.lathe({{0.92F, 0.28F},
                 {1, 0.52F},
                 {0.99F, 0.78F},
                 {0.88F, 1.05F},
                 {0.68F, 1.29F},
                 {0.42F, 1.47F},
                 {0.18F, 1.6F},
                 {0.06F, 1.74F},
                 {0, 2.3F}},
                sides);
  } else if (detail == Detail::Sketch) {
    shell.lathe({{1, 0}, {0.95F, 0.95F}, {0.15F, 1.6F}, {0, 2.3F}}, sides);
  } else {
    shell.lathe({{0.95F, 0}, {1, 0.75F}, {0.68F, 1.29F}, {0.1F, 1.64F}, {0, 2.3F}}, sides);
  }
}

void model_spire(const Modeller& model, float radius, Detail detail) {
  model.scaled(vec3{radius}).lathe({{1.15F, 0}, {0.6F, 0.7F}, {0, 3}}, sides_for(detail, 12));
}

void model_turret(const Modeller& model, float radius, Colour cap, Detail detail) {
  const Modeller turret = model.scaled(vec3{radius});
  const int sides = sides_for(detail, 16);
  if (detail == Detail::Sketch) {
    turret.painted(rgb(0xECE6F8)).lathe({{0.8F, 0}, {0.9F, 1.3F}}, 4);
    turret.painted(cap).lathe({{1.15F, 1.3F}, {0, 2.4F}}, 4);
    return;
  }
  turret.painted(rgb(0xECE6F8)).lathe({{0.8F, 0}, {0.8F, 1.1F}, {0.95F, 1.3F}}, sides);
  turret.painted(cap).lathe({{1.08F, 1.3F}, {0.1F, 1.95F}, {0, 2.4F}}, sides);
}

void model_hipped_roof(const Modeller& model, vec2 size) {
  const vec2 half = size / 2.0F + 0.35F;
  const std::array<vec3, 4> eaves{
      {{-half.x, 0, half.y}, {half.x, 0, half.y}, {half.x, 0, -half.y}, {-half.x, 0, -half.y}}};
  const vec3 peak{0, 0.62F * std::min(half.x, half.y), 0};
  for (std::size_t i = 0; i < eaves.size(); ++i) {
    model.face({eaves[i], eaves[(i + 1) % eaves.size()], peak});
  }
  model.face({eaves[3], eaves[2], eaves[1], eaves[0]});
}

void model_battlements(const Modeller& model, vec2 size, Detail detail) {
  constexpr float kParapet = 0.7F;
  constexpr float kMerlon = 1.35F;
  const vec2 outer = size + 0.5F;
  model.block(outer, 0, detail == Detail::Sketch ? kMerlon : kParapet);
  if (detail == Detail::Sketch) return;
  const int steps = detail == Detail::Fine ? 1 : 2;
  for (int x = -1; x <= 1; x += steps) {
    for (int z = -1; z <= 1; z += steps) {
      if (x == 0 && z == 0) continue;
      const vec2 place = vec2{x, z} * outer * 0.4F;
      model.at({place.x, 0, place.y}).block(outer * 0.2F, kParapet, kMerlon);
    }
  }
}

void model_cypresses(const Modeller& model, float height, Detail detail, Dice& dice) {
  constexpr std::array<vec2, 5> kDrawn{
      {{0.7F, -0.9F}, {1, 0.15F}, {0.85F, 0.48F}, {0.48F, 0.78F}, {0, 1}}};
  constexpr std::array<vec2, 3> kSketched{{{0.8F, -0.9F}, {1, 0.4F}, {0, 1}}};
  const int count = dice.whole(2, 3);
  for (int i = 0; i < count; ++i) {
    const float x = 0.14F * height * (static_cast<float>(i) - static_cast<float>(count - 1) / 2);
    const float tall = height * dice.between(0.7F, 1.1F);
    model.at({x, 0, dice.either_way(1)})
        .scaled({0.12F * tall, tall, 0.12F * tall})
        .painted(palette::kCypress)
        .lathe(detail == Detail::Sketch ? std::span<const vec2>{kSketched} : kDrawn,
               detail == Detail::Fine ? 8 : 4);
  }
}

void model_blossom_tree(const Modeller& model, float height, Detail detail, Dice& dice) {
  const Colour leaves = dice.percent(55) ? rgb(0xE8A6CC) : rgb(0x4F86A0);
  model.painted(palette::kCypress).tube({{0, -9, 0}, {0, 0.75F * height, 0}}, {0.4F, 0.2F}, 4);
  for (const vec3 bough :
       {vec3{0, 0.85F, 0.2F}, vec3{-0.17F, 0.7F, 0.16F}, vec3{0.18F, 0.67F, 0.15F}}) {
    const Modeller crown = model.at(vec3{bough.x, bough.y, dice.either_way(0.08F)} * height)
                               .scaled(vec3{bough.z * height})
                               .painted(mix(leaves, palette::kPlaster, dice.between(0, 0.2F)));
    if (detail == Detail::Fine) {
      crown.lathe(
          {{0, -0.6F}, {0.8F, -0.5F}, {1.05F, -0.1F}, {0.9F, 0.35F}, {0.5F, 0.68F}, {0, 0.8F}}, 12);
    } else if (detail == Detail::Sketch) {
      crown.lathe({{0.8F, -0.55F}, {1.05F, 0.3F}, {0, 0.8F}}, 4);
    } else {
      crown.lathe({{0.6F, -0.6F}, {1.05F, 0}, {0.6F, 0.62F}, {0, 0.8F}}, sides_for(detail, 0));
    }
  }
}

}  // namespace handfast::render
