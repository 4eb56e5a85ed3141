#include "client/render/props/furniture.hpp"

namespace handfast::render {
namespace {

constexpr vec3 kShrine{0, 0, -0.95F};
constexpr float kBowlHeight = 1.75F;
constexpr Colour kCarvedStone = rgb(0x525CA8);

void model_spiral(const Modeller& model, float radius) {
  constexpr int kPoints = 40;
  constexpr float kTurns = 2.6F;
  std::array<vec3, kPoints> line{};
  for (int i = 0; i < kPoints; ++i) {
    const float share = static_cast<float>(i) / (kPoints - 1);
    line[i] = {unit(2.6F + kTau * kTurns * (1 - share)) * radius * glm::mix(0.08F, 1.0F, share), 0};
  }
  model.tube(line, vec2{0.026F}, 4);
}

}  // namespace

void model_crate(const Modeller& model, vec2 size, bool heavy) {
  constexpr float kHalfDepth = 0.75F;
  constexpr float kLid = 0.13F;
  const float half = size.x / 2;
  model.painted(heavy ? rgb(0x5E3C86) : palette::kBlock)
      .box({-half + 0.02F, 0, -kHalfDepth}, {half - 0.02F, size.y - kLid, kHalfDepth});
  model.painted(palette::kLip, Finish::Lip)
      .box({-half, size.y - kLid, -kHalfDepth - 0.04F}, {half, size.y, kHalfDepth + 0.06F});

  const Modeller face = model.at({0, (size.y - kLid) / 2, kHalfDepth + 0.01F})
                            .painted(rgb(0xF6C6D0), Finish::Glowing);
  const float radius = 0.33F * std::min(size.x, size.y);
  if (!heavy) {
    model_spiral(face, radius);
    return;
  }
  // Iron straps, and a spiral for each of the runners that it takes.
  for (const float side : {-1.0F, 1.0F}) {
    model_spiral(face.rolled(kPi / 2 * (1 + side)).at({0.55F * radius, 0, 0}), 0.62F * radius);
    const Modeller strap = model.at({side * (half - 0.1F), 0, 0});
    strap.painted(palette::kIron).block({0.2F, 2 * kHalfDepth + 0.06F}, 0, size.y - kLid);
    for (const float height : {0.15F, 0.45F, 0.75F}) {
      strap.painted(palette::kLilac).ball({0, height * size.y, kHalfDepth + 0.03F}, 0.05F, 5);
    }
  }
}

void model_checkpoint(const Modeller& model, float clock, bool lit) {
  const Modeller shrine = model.at(kShrine);
  shrine.painted(kCarvedStone)
      .lathe({{0.42F, 0},
              {0.42F, 0.14F},
              {0.42F, 0.14F},
              {0.2F, 0.3F},
              {0.12F, 0.6F},
              {0.17F, 1.15F},
              {0.1F, 1.4F}},
             8);
  const Modeller bowl = shrine.at({0, kBowlHeight, 0});
  bowl.painted(palette::kIron)
      .lathe({{0.08F, -0.38F}, {0.34F, -0.22F}, {0.45F, 0}, {0, -0.05F}}, 10);
  std::array<vec3, 17> hoop{};
  for (std::size_t i = 0; i < hoop.size(); ++i) {
    const float share = static_cast<float>(i) / (hoop.size() - 1);
    hoop[i] = {unit(glm::mix(-0.75F, kPi + 0.75F, share)) * 0.6F + vec2{0, 0.4F}, -0.1F};
  }
  bowl.painted(lit ? palette::kFarRoad : palette::kIron, Finish::Glowing).tube(hoop, vec2{0.04F});
  if (!lit) return;

  const float flicker = 1 + 0.12F * std::sin(clock * 11) + 0.07F * std::sin(clock * 17);
  const Modeller flame = bowl.rolled(0.1F * std::sin(clock * 5)).scaled({1, flicker, 1});
  const std::initializer_list<vec2> tongue{
      {0.1F, -0.05F}, {0.25F, 0.17F}, {0.16F, 0.42F}, {0, 0.78F}};
  flame.painted(rgb(0xFF9A78), Finish::Glowing).lathe(tongue, 8);
  flame.at({0, 0, 0.2F})
      .scaled(vec3{0.62F})
      .painted(rgb(0xFFF3D6), Finish::Glowing)
      .lathe(tongue, 8);
}

vec3 light_checkpoint(const Modeller& model, Sprites& sprites, float clock) {
  const vec3 flame = model.to_mesh(kShrine + vec3{0, kBowlHeight + 0.3F, 0.5F});
  sprites.push_back({flame, vec2{1.7F + 0.08F * std::sin(clock * 9)}, rgb(0xFFA868), 0.5F});
  return flame;
}

void model_ladder(const Modeller& model, vec2 size) {
  constexpr float kRungSpacing = 0.4F;
  const float half = std::min(size.x / 2, 0.42F);
  const Modeller ladder = model.at({0, 0, -0.35F});
  for (const float x : {-half, half}) {
    ladder.painted(palette::kIron).rod({x, 0, 0}, {x, size.y + 0.5F, 0}, 0.07F);
    ladder.painted(palette::kIron).ball({x, size.y + 0.5F, 0}, 0.11F, 6);
  }
  for (int rung = 1; static_cast<float>(rung) * kRungSpacing <= size.y; ++rung) {
    const float y = static_cast<float>(rung) * kRungSpacing;
    ladder.painted(palette::kLip, Finish::Lip).rod({-half, y, 0}, {half, y, 0}, 0.05F);
  }
}

void model_post(const Modeller& model) {
  constexpr float kHeight = 2.3F;
  const Modeller post = model.painted(palette::kBlock);
  post.lathe({{0.24F, 0}, {0.2F, 0.2F}, {0.09F, 0.35F}, {0.08F, kHeight}}, 8);
  post.ball({0, kHeight + 0.1F, 0}, 0.19F, 8);
  std::array<vec3, 36> ribbon{};
  for (std::size_t i = 0; i < ribbon.size(); ++i) {
    const float share = static_cast<float>(i) / (ribbon.size() - 1);
    const vec2 way = unit(4.5F * kTau * share) * 0.075F;
    ribbon[i] = {way.x, glm::mix(0.4F, kHeight - 0.1F, share), way.y};
  }
  model.painted(palette::kCream, Finish::Glowing).tube(ribbon, vec2{0.04F}, 4);
}

}  // namespace handfast::render
