#include "client/render/runners/figure_model.hpp"

#include "client/render/modeller.hpp"
#include "client/render/street/lamps.hpp"
#include "client/render/tools/parts.hpp"

namespace handfast::render {
namespace {

constexpr float kHoodRadius = 0.27F;
constexpr float kFaceRadius = 0.2F;
constexpr float kNeck = 0.55F;  // up the spine
constexpr int kRound = 12;

struct Costume {
  Colour cloth;
  float hem = 0;  // its radius
  bool pointed_hood = false;
};

Costume costume_of(const Figure& figure) {
  const Colour cloth = figure.flashing ? palette::kLip : colour_of(figure.role);
  return figure.role == Role::Alchemist ? Costume{cloth, 0.39F, false}
                                        : Costume{cloth, 0.29F, true};
}

// A limb bows out at its middle by as much as it has length to spare.
std::array<vec3, 5> limb(vec3 root, vec3 tip, float length, vec3 bow) {
  const float span = distance(root, tip);
  const float spare = std::sqrt(std::max(0.0F, length * length - span * span)) / 2;
  const vec3 joint = bow * spare;
  return {root, mix(root, tip, 0.25F) + joint * 0.7F, mix(root, tip, 0.5F) + joint,
          mix(root, tip, 0.75F) + joint * 0.7F, tip};
}

void model_legs(const Modeller& body, const Pose& pose) {
  const Modeller ink = body.painted(palette::kInk, Finish::Glowing);
  const float forwards = std::sin(pose.turn);
  for (std::size_t leg = 0; leg < 2; ++leg) {
    const vec3 hip{pose.hips + vec2{leg == 0 ? -0.08F : 0.08F, 0}, 0};
    const vec3 ankle{pose.feet[leg] + vec2{0, 0.07F}, 0};
    ink.tube(limb(hip, ankle, 0.4F, {forwards, 0.2F, 0}), {0.085F, 0.062F}, 6);
    ink.at(ankle + vec3{0.04F * forwards, 0, 0}).scaled({1.5F, 1, 1}).ball({}, 0.075F, 6);
  }
}

void model_cloak(const Modeller& body, const Pose& pose, const Costume& costume) {
  const float girth = 1 / std::sqrt(pose.stretch);
  const Modeller spine =
      body.at({pose.hips, 0}).rolled(-pose.lean).scaled({girth, pose.stretch, 0.8F * girth});
  const float hem = costume.hem;
  spine.painted(palette::kCream)
      .lathe({{0, -0.08F}, {0.9F * hem, -0.09F}, {hem, -0.05F}, {0.95F * hem, 0.02F}}, kRound);
  spine.painted(costume.cloth)
      .lathe({{0.95F * hem, 0.02F}, {0.45F * hem + 0.12F, 0.3F}, {0.17F, 0.5F}, {0.1F, 0.6F}},
             kRound);
}

// `to_camera` is the turn at which the face would look into the lens.
void model_head(const Modeller& body, const Pose& pose, const Costume& costume, float to_camera) {
  const float forwards = std::sin(pose.turn);
  const Modeller head = body.at({pose.on_spine(kNeck) + unit(kPi / 2 - pose.lean) * 0.2F, 0})
                            .rolled(0.6F * pose.gaze * forwards - 0.5F * pose.lean)
                            .painted(costume.cloth);
  head.ball({}, kHoodRadius, kRound);
  const float back = -forwards;
  if (costume.pointed_hood) {
    head.tube({{0, 0.1F, 0}, {0.05F * back, 0.36F, 0}, {0.16F * back, 0.62F, 0}}, {0.235F, 0.012F},
              8);
    head.ball({0.16F * back, 0.62F, 0}, 0.014F, 6);
  } else {
    const vec3 tip{0.62F * back, 0.12F, -0.05F};
    head.tube({{0, 0.03F, 0}, {0.22F * back, 0.2F, 0}, {0.47F * back, 0.25F, 0}, tip},
              {0.2F, 0.035F}, 8);
    head.ball(tip, 0.04F, 6);
  }

  const Modeller face = head.turned(pose.turn + to_camera).at({0, 0.015F, 0.125F});
  face.painted(palette::kCream, Finish::Glowing).ball({}, kFaceRadius, kRound);
  for (const float side : {-0.42F, 0.42F}) {
    face.turned(side - 0.25F * forwards)
        .at({0, 0.015F + 0.06F * pose.gaze, kFaceRadius - 0.005F})
        .scaled({1.4F - 0.4F * pose.eyes, 0.45F + 1.05F * pose.eyes, 0.6F})
        .painted(palette::kInk, Finish::Glowing)
        .ball({}, 0.032F, 6);
  }
}

void model_arms(const Modeller& body, const Figure& figure, const Costume& costume) {
  for (std::size_t arm = 0; arm < 2; ++arm) {
    const float side = arm == 0 ? -1 : 1;
    const vec3 shoulder{figure.pose.shoulders() + vec2{0.1F * side, -0.03F}, 0.08F};
    const vec3 hand = figure.feet.local(figure.hands[arm]);
    body.painted(costume.cloth)
        .tube(limb(shoulder, hand, 0.42F, {0.6F * side, -0.6F, 0.3F}), {0.075F, 0.05F}, 6);
    body.painted(palette::kCream).ball(hand, 0.078F, 8);
  }
}

void model_scarf(const Modeller& body, const Figure& figure, const Costume& costume) {
  const Modeller knot = body.at({figure.pose.on_spine(kNeck), 0});
  knot.rolled(-figure.pose.lean)
      .painted(mix(costume.cloth, palette::kInk, 0.15F))
      .lathe({{0.12F, -0.08F}, {0.22F, -0.03F}, {0.22F, 0.03F}, {0.12F, 0.08F}}, kRound);

  std::array<vec3, Scarf::kPieces + 1> spine{};
  std::ranges::transform(figure.scarf, spine.begin(), [](vec2 point) { return vec3{point, 0}; });

  const Modeller cloth = knot.at({0, 0, -0.18F}).scaled({1, 1, 0.3F});
  const auto width = [](std::size_t at) {
    return glm::mix(0.105F, 0.05F, static_cast<float>(at) / Scarf::kPieces);
  };
  const auto band = [&](std::size_t from, std::size_t to, Colour colour) {
    cloth.painted(colour).tube(std::span{spine}.subspan(from, to - from + 1),
                               {width(from), width(to)}, 4);
  };
  constexpr std::size_t kEnd = Scarf::kPieces;
  band(0, kEnd - 3, costume.cloth);
  band(kEnd - 3, kEnd - 2, palette::kCream);
  band(kEnd - 2, kEnd - 1, costume.cloth);
  band(kEnd - 1, kEnd, palette::kCream);
  cloth.painted(palette::kCream).ball(spine.back(), width(kEnd), 6);
}

void model_belongings(const Modeller& body, const Figure& figure) {
  if (figure.lantern > 0.05F) {
    model_lantern(body.at(figure.feet.local(figure.flame)).scaled(vec3{0.48F * figure.lantern}));
  }
  if (!figure.flask) return;
  const Modeller flask = body.at(figure.feet.local(figure.hands[figure.back_arm]) + kUp * 0.15F);
  flask.painted(figure.flask == Potion::Fire ? kFlame : kQuickstone).ball({}, 0.15F, 8);
  flask.painted(palette::kCream).lathe({{0.05F, 0.1F}, {0.06F, 0.27F}, {0, 0.28F}}, 6);
}

}  // namespace

void model_figure(Mesh& mesh, const Figure& figure, vec3 eye) {
  if (figure.size < 0.05F) return;
  const Modeller body = Modeller{mesh}.in(figure.feet.matrix()).scaled(vec3{figure.size});
  const Costume costume = costume_of(figure);
  model_legs(body, figure.pose);
  model_cloak(body, figure.pose, costume);
  const vec3 lens = figure.feet.local(eye);
  model_head(body, figure.pose, costume, lens.x / length(lens));
  model_arms(body, figure, costume);
  model_scarf(body, figure, costume);
  model_belongings(body, figure);
}

}  // namespace handfast::render
