#include "client/render/props/bridge.hpp"

#include "client/render/moment.hpp"
#include "common/sim/prop_shapes.hpp"

namespace handfast::render {
namespace {

constexpr float kPlankSpacing = 0.42F;
constexpr float kHalfWidth = 0.85F;
constexpr float kRailHeight = 1.15F;
constexpr float kLadderHalfWidth = 0.4F;

// Of a bridge that is cut, and swings down from the anchor that it keeps.
struct Fall {
  vec2 anchor{};
  float side = 1;  // 1 if that anchor is the right one
  float swing = 0;

  // Where a point `length` along the rope from the anchor has got to.
  [[nodiscard]] vec2 carry(vec2 point, float length) const {
    if (swing == 0) return point;
    const vec2 arm = (point - anchor) * vec2{-side, 1};
    const float angle = glm::mix(std::atan2(arm.y, arm.x + 0.001F), -kPi / 2, swing);
    const vec2 swung =
        unit(angle) * glm::mix(glm::length(arm), length, swing) + vec2{0.5F * swing, 0};
    return anchor + swung * vec2{-side, 1};
  }

  // Hanging, the deck twists to face the camera, so that it reads as a ladder.
  [[nodiscard]] vec3 across() const {
    const vec2 twist = unit(kPi / 2 * swing * swing);
    return vec3{side * twist.y, 0, twist.x} * glm::mix(kHalfWidth, kLadderHalfWidth, swing);
  }
};

void model_anchor(const Modeller& model, vec2 anchor) {
  const Modeller iron = model.painted(palette::kIron);
  for (const float depth : {-kHalfWidth, kHalfWidth}) {
    iron.rod({anchor, depth}, vec3{anchor, depth} + kUp * (kRailHeight + 0.15F), 0.075F);
    iron.ball(vec3{anchor, depth} + kUp * (kRailHeight + 0.2F), 0.125F, 8);
  }
}

void model_plank(const Modeller& model, vec2 from, vec2 to, const Fall& fall) {
  const vec3 along{normalize(to - from) * -fall.side, 0};
  const vec3 up = normalize(cross(fall.across(), along));
  const mat4 frame{vec4{along, 0}, vec4{up, 0}, vec4{cross(along, up), 0},
                   vec4{(from + to) / 2.0F, 0, 1}};
  const float half = distance(from, to) * glm::mix(0.42F, 0.17F, fall.swing);
  const float wide = length(fall.across());
  const Modeller plank = model.in(frame);
  plank.painted(palette::kLip, Finish::Lip).box({-half, -0.15F, -wide}, {half, -0.005F, wide});
  if (fall.swing > 0) return;
  plank.painted(palette::kPaving)
      .face({{-half, 0.005F, wide},
             {half, 0.005F, wide},
             {half, 0.005F, -wide},
             {-half, 0.005F, -wide}});
}

void model_ropes(const Modeller& model, std::span<const vec2> line, const Fall& fall) {
  const Modeller rope = model.painted(palette::kIron);
  const vec3 rise = kUp * kRailHeight * (1 - fall.swing);
  for (const vec3 edge : {fall.across(), -fall.across()}) {
    std::vector<vec3> foot;
    std::vector<vec3> rail;
    for (const vec2 point : line) {
      foot.push_back(vec3{point.x, point.y - 0.16F * (1 - fall.swing), 0} + edge * 1.03F);
      rail.push_back(vec3{point, 0} + edge + rise);
      if (rail.size() % 2 == 1 && fall.swing < 1)
        rope.tube({foot.back(), rail.back()}, vec2{0.02F}, 3);
    }
    rope.tube(foot, vec2{0.05F}, 4);
    rope.tube(rail, vec2{0.036F}, 4);
  }
}

}  // namespace

Deck::Deck(const World& world, const Object& bridge, const Frame& frame) {
  const Rope before = bridge_rope(bridge, earlier(frame));
  const Rope now = bridge_rope(bridge, *frame.current);
  for (std::size_t i = 0; i <= now.segments; ++i) {
    joints_.push_back(mix(upright(before.joints[i]), upright(now.joints[i]), frame.between));
  }
  for (Seat seat = 0; seat < kSeats; ++seat) {
    const Body& body = frame.current->runners[seat].body;
    if (body.ground != bridge.id || body.street != bridge.street) continue;
    const vec2 feet = runner_spot(world, frame, seat).position;
    riders_.push_back({feet.x, feet.y - rounded_height(feet.x)});
  }
}

float Deck::length() const {
  return distance(joints_[0], joints_[1]) * static_cast<float>(joints_.size() - 1);
}

// A Catmull-Rom spline through the joints.
vec2 Deck::rounded(float share) const {
  const std::size_t last = joints_.size() - 1;
  const float place = std::clamp(share, 0.0F, 1.0F) * static_cast<float>(last);
  const std::size_t i = std::min(static_cast<std::size_t>(place), last - 1);
  const float t = place - static_cast<float>(i);
  const vec2 run = joints_[i + 1] - joints_[i];
  const vec2 out = i == 0 ? run : (joints_[i + 1] - joints_[i - 1]) / 2.0F;
  const vec2 in = i + 1 == last ? run : (joints_[i + 2] - joints_[i]) / 2.0F;
  return joints_[i] + t * (out + t * (3.0F * run - 2.0F * out - in + t * (out + in - 2.0F * run)));
}

float Deck::rounded_height(float x) const {
  vec2 shares{0, 1};
  for (int halving = 0; halving < 14; ++halving) {
    const float middle = (shares.x + shares.y) / 2;
    (rounded(middle).x < x ? shares.x : shares.y) = middle;
  }
  return rounded(shares.x).y;
}

vec2 Deck::at(float share) const {
  constexpr float kDip = 0.12F;
  vec2 point = rounded(share);
  float lift = 0;
  float weights = 0;
  float underfoot = 0;
  float nearby = 0;
  for (const Rider& rider : riders_) {
    const float gap = std::abs(point.x - rider.x);
    const float weight = 1 / (0.01F + gap * gap);
    lift += rider.lift * weight;
    weights += weight;
    underfoot = std::max(underfoot, ease(1.2F, 0, gap));
    nearby = std::max(nearby, ease(3, 0, gap));
  }
  if (riders_.empty()) return point;
  // The feet cannot sink, so the planks round them rise instead.
  const float from_anchor = std::min(share, 1 - share) * length();
  point.y += (nearby * lift / weights + kDip * (nearby - underfoot)) * ease(0, 0.8F, from_anchor);
  return point;
}

void model_bridge(const Modeller& model, const World& world, const Object& bridge,
                  const Frame& frame) {
  model_anchor(model, upright(bridge.points[0]));
  model_anchor(model, upright(bridge.points[1]));
  const float extent = value_between(frame, [&](const State& state) {
    return bridge_extent(bridge, state.devices.get(bridge.id), state.tick);
  });
  const float swing = value_between(frame, [&](const State& state) {
    return bridge_swing(state.devices.get(bridge.id), state.tick);
  });
  const bool from_right = side_of(bridge) > 0;
  const Fall fall{upright(bridge.points[from_right ? 1 : 0]), from_right ? 1.0F : -1.0F, swing};

  const Deck deck{world, bridge, frame};
  const float planks = std::ceil(deck.length() / kPlankSpacing);
  const auto out = static_cast<int>(std::lround(planks * (swing > 0 ? 1 : extent)));
  if (out == 0) return;
  std::vector<vec2> line;
  for (int joint = 0; joint <= out; ++joint) {
    const float share = static_cast<float>(joint) / planks;
    line.push_back(fall.carry(deck.at(from_right ? 1 - share : share), share * deck.length()));
    if (joint > 0) model_plank(model, line[joint - 1], line[joint], fall);
  }
  model_ropes(model, line, fall);
}

}  // namespace handfast::render
