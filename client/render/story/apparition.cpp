#include "client/render/story/apparition.hpp"

#include <array>
#include <cstddef>
#include <span>

#include "client/render/dice.hpp"
#include "client/render/modeller.hpp"

// She is modelled with x forwards, and then turned to her heading.

namespace handfast::render {
namespace {

constexpr Colour kSkin = rgb(0xFFF6EE);
constexpr Colour kGown = rgb(0xF4F8FF);
constexpr Colour kHair = rgb(0xFFEFC0);
constexpr Colour kLashes = rgb(0x5A56B0);
constexpr Colour kMoonlight = rgb(0xCFE0FF);
constexpr float kHeight = 2.6F;
constexpr float kWaist = 1.5F;
constexpr float kHead = 0.185F;  // its radius
constexpr int kRound = 14;

// What the parts of her share.
struct Carriage {
  vec3 waist{};
  float lean = 0;  // radians forwards

  [[nodiscard]] vec3 on_spine(float height) const {
    return waist + vec3{unit(kPi / 2 - lean) * height, 0};
  }
};

Carriage carriage_of(const Apparition& her, float clock) {
  const float bob =
      glm::mix(0.03F * std::sin(1.7F * clock), 0.09F * std::sin(2 * her.stride), her.running);
  return {{0, kWaist + bob, 0}, 0.3F * her.running - 0.07F * her.looking_back};
}

// A lathed skirt, blown backwards more and more towards its hem.
void model_skirt(Mesh& mesh, const Apparition& her, const Carriage& carriage, float clock) {
  constexpr std::array<vec2, 8> kProfile{{{0.42F, -1.32F},
                                          {0.4F, -1.15F},
                                          {0.36F, -0.95F},
                                          {0.32F, -0.75F},
                                          {0.28F, -0.55F},
                                          {0.24F, -0.35F},
                                          {0.19F, -0.17F},
                                          {0.125F, 0.02F}}};
  const std::size_t first = mesh.vertices.size();
  Modeller{mesh}.painted(kGown).lathe(kProfile, 18);
  const float gust = clock * glm::mix(2.2F, 2.6F, her.running) + 1.5F * her.stride;
  for (Vertex& vertex : std::span{mesh.vertices}.subspan(first)) {
    vec3& point = vertex.position;
    const float drop = std::max(0.0F, point.y / kProfile.front().y);
    const float bearing = std::atan2(point.z, point.x);
    const float behind = (1 - std::cos(bearing)) / 2;
    const float fold = std::sin(5 * bearing + gust - 4 * drop) * drop;
    const float train = drop * drop * behind;
    point += vertex.normal * 0.045F * fold;
    point.x -= glm::mix(0.3F, 1.15F, her.running) * train + 0.22F * her.running * drop;
    point.y += her.running * drop * (0.3F + 0.3F * train) +
               train * glm::mix(0.04F, 0.13F, her.running) * std::sin(gust - 5 * train);
    point += carriage.waist;
    vertex.normal = normalize(vertex.normal + vec3{0.45F * fold, 0, 0});
  }
}

void model_legs(const Modeller& body, const Apparition& her, const Carriage& carriage) {
  for (const float side : {-1.0F, 1.0F}) {
    const vec2 swing = unit(her.stride) * side * her.running;
    const vec3 hip = carriage.waist + vec3{-0.06F, -0.4F, 0.06F * side};
    const vec3 toe{0.72F * swing.x - 0.2F * her.running + 0.07F * side,
                   0.42F * std::max(0.0F, -swing.y) + 0.2F * swing.x * swing.x, 0.08F * side};
    const vec3 knee = mix(hip, toe, 0.5F) + vec3{0.2F * std::max(0.0F, -swing.y), 0.04F, 0};
    body.painted(kSkin).tube({hip, knee, mix(knee, toe, 0.8F), toe}, {0.1F, 0.028F}, 6);
  }
}

void model_bodice(const Modeller& body, const Carriage& carriage) {
  const Modeller spine = body.at(carriage.waist).rolled(-carriage.lean);
  spine.painted(kGown).lathe(
      {{0.125F, -0.03F}, {0.125F, 0.08F}, {0.17F, 0.27F}, {0.165F, 0.38F}, {0.13F, 0.46F}}, kRound);
  spine.painted(kSkin).lathe({{0.13F, 0.46F}, {0.055F, 0.53F}, {0.045F, 0.68F}}, 8);
  spine.painted(kHair).lathe({{0.135F, -0.04F}, {0.145F, 0}, {0.135F, 0.05F}}, kRound);
}

// They swing as she runs. When she looks back, the nearer one beckons.
void model_arms(const Modeller& body, const Apparition& her, const Carriage& carriage,
                float clock) {
  for (const float side : {-1.0F, 1.0F}) {
    const vec3 shoulder = carriage.on_spine(0.42F) + vec3{0, 0, 0.16F * side};
    const float swing = -side * std::cos(her.stride) * her.running;
    const float beckons = side * her.heading > 0 ? her.looking_back : 0;
    const float upper = glm::mix(-kPi / 2 + 0.15F + 0.95F * swing - 0.45F * her.running,
                                 -2.5F + 0.06F * std::sin(2 * clock), beckons);
    const float bend =
        glm::mix(0.3F + 0.8F * her.running, -0.55F - 0.25F * std::sin(2 * clock - 1), beckons);
    const vec3 elbow = shoulder + vec3{unit(upper) * 0.4F, 0.07F * side};
    const vec3 hand = elbow + vec3{unit(upper + bend) * 0.42F, 0};
    const Modeller skin = body.painted(kSkin);
    skin.tube({shoulder, elbow, hand}, {0.055F, 0.03F}, 6);
    skin.ball(shoulder, 0.06F, 6);
    skin.ball(hand, 0.045F, 6);
  }
}

void model_head(const Modeller& body, const Apparition& her, vec3 centre) {
  // She turns it by way of the camera's side, so that her face is seen.
  const float near_side = her.heading < 0 ? -1 : 1;
  const float turn = kPi / 2 - near_side * glm::mix(0.45F, 2.3F, her.looking_back);
  const Modeller head = body.at(centre).turned(turn).scaled({0.92F, 1.1F, 1});
  head.painted(kSkin).ball({0, -0.01F, 0.015F}, kHead, kRound);
  head.painted(kHair).ball({0, 0.04F, -0.05F}, 1.12F * kHead, kRound);
  for (const float side : {-0.42F, 0.42F}) {
    head.turned(side)
        .at({0, -0.015F, kHead + 0.013F})
        .painted(kLashes, Finish::Glowing)
        .tube({{-0.04F, 0.012F, -0.008F}, {0, -0.01F, 0}, {0.04F, 0.012F, -0.008F}}, vec2{0.013F},
              4);
  }
}

// Locks that hang to her knees at rest, and stream out level behind her as she runs.
void model_hair(const Modeller& body, const Apparition& her, vec3 crown, float clock) {
  constexpr int kLocks = 7;
  const float gust = 2 * clock + 1.2F * her.stride;
  for (int lock = 0; lock < kLocks; ++lock) {
    const float fan = 2 * static_cast<float>(lock) / (kLocks - 1) - 1;
    Dice dice{static_cast<std::uint64_t>(lock)};
    std::array<vec3, 13> spine{crown + vec3{-0.1F, 0.03F - 0.06F * fan, 0}};
    const float step = dice.between(0.75F, 1) * glm::mix(1.9F, 2.7F, her.running) / spine.size();
    const float lag = dice.either_way(0.7F);
    const float depth = dice.either_way(0.035F);
    for (std::size_t i = 1; i < spine.size(); ++i) {
      const float share = static_cast<float>(i) / spine.size();
      const float fall = glm::mix(1.15F - 0.75F * share * share, 0.3F - 0.35F * share, her.running);
      const float wave = std::sin(7 * share - gust + lag) * glm::mix(0.12F, 0.55F, share);
      spine[i] = spine[i - 1] + vec3{unit(kPi + fall + 0.2F * fan + wave) * step, depth};
    }
    body.painted(mix(kHair, kGown, dice.between(0, 0.55F))).tube(spine, {0.15F, 0.015F}, 6);
  }
}

// How much is left of her at a height.
float left_at(const Apparition& her, float height) {
  const float tide = glm::mix(-1.2F, kHeight, her.gone);
  return ease(tide, tide + 1.2F, height);
}

}  // namespace

void model_apparition(Mesh& spirits, const Apparition& her, float clock) {
  const std::size_t first = spirits.vertices.size();
  const Modeller body{spirits};
  const Carriage carriage = carriage_of(her, clock);
  const vec3 head = carriage.on_spine(0.8F);
  model_skirt(spirits, her, carriage, clock);
  model_legs(body, her, carriage);
  model_bodice(body, carriage);
  model_arms(body, her, carriage, clock);
  model_head(body, her, head);
  model_hair(body, her, head, clock);

  const Station turned = her.feet.turned(std::acos(std::clamp(her.heading, -1.0F, 1.0F)));
  for (Vertex& vertex : std::span{spirits.vertices}.subspan(first)) {
    const vec3 local = vertex.position;
    // What trails behind her thins away.
    const float solid = left_at(her, local.y) * glm::mix(0.45F, 1.0F, ease(-2.4F, -0.5F, local.x));
    vertex.pattern = vec2{0.94F, 1} * solid;
    vertex.position = turned.point(local);
    vertex.normal = turned.direction(vertex.normal);
  }
}

void add_radiance(Patch& patch, Particles& particles, const Apparition& her, float clock) {
  constexpr int kMotes = 34;
  const float here = ease(1, 0.3F, her.gone);
  const vec3 heart = her.feet.point({-0.25F * her.heading, kWaist, -0.3F});
  patch.sprites.push_back({heart, {2.7F, 3.0F}, rgb(0x2A2F8C), 0.5F * here, SpriteShape::Cloud});
  patch.sprites.push_back({heart, {1.7F, 2.3F}, rgb(0x9DB8FF), 0.55F * here});
  patch.lights.push_back({her.feet.point({0, 1.2F, 0.5F}), kMoonlight, 5, 0.8F * here});

  const float dissolving = std::sin(kPi * her.gone);
  for (int mote = 0; mote < kMotes; ++mote) {
    Dice dice{static_cast<std::uint64_t>(mote), 1};
    const float age = glm::fract(dice.between(0, 1) + clock * dice.between(0.5F, 0.9F));
    const vec2 from{dice.either_way(0.55F), dice.between(0.1F, kHeight)};
    const vec2 drift{-her.heading * glm::mix(0.9F, 4.5F, her.running), 0.7F + 1.8F * her.gone};
    // Half of them show only while she comes or goes.
    const float shine = std::max(mote % 2 == 0 ? 0.8F * here : 0, dissolving);
    particles.push_back({her.feet.point({from + drift * age, 0.3F}), dice.between(0.1F, 0.24F),
                         mix(kMoonlight, kHair, dice.between(0, 1)), Flipbook::Spark, age, 0,
                         shine * ease(0, 0.15F, age)});
  }
}

}  // namespace handfast::render
