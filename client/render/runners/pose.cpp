#include "client/render/runners/pose.hpp"

#include "client/render/runners/tool_poses.hpp"
#include "common/sim/queries.hpp"

namespace handfast::render {
namespace {

constexpr float kRunningPace = 9;  // tiles a second
constexpr float kJumpingPace = 14;
constexpr float kHalfWidth = 0.38F;

vec2 reach_from(const Pose& pose, float angle, float length = 0.52F) {
  return pose.shoulders() + unit(angle) * length;
}

Pose standing(const Cues& cues) {
  Pose pose;
  pose.stretch = 1 + 0.025F * std::sin(cues.clock * 2.4F);
  return pose;
}

// `length` is how far each foot swings to either side.
void step_out(Pose& pose, float stride, float length) {
  for (std::size_t leg = 0; leg < 2; ++leg) {
    const vec2 swing = unit(stride + kPi * static_cast<float>(leg));
    pose.feet[leg] = {-length * swing.x, length * 0.7F * std::max(0.0F, swing.y + 0.2F)};
  }
}

Pose running(const Cues& cues) {
  Pose pose{.hips = {0.04F, 0.44F + 0.05F * std::sin(2 * cues.stride)}, .lean = 0.3F, .turn = 0.8F};
  step_out(pose, cues.stride, 0.46F);
  const float swing = 0.55F * std::cos(cues.stride);
  pose.hands = {reach_from(pose, -2.5F - swing, 0.48F), reach_from(pose, -0.7F + swing, 0.44F)};
  return pose;
}

Pose rising() {
  return {.lean = 0.1F,
          .stretch = 1.18F,
          .gaze = 0.3F,
          .feet = {{{-0.22F, -0.04F}, {0.22F, 0.2F}}},
          .hands = {{{-0.42F, 0.65F}, {0.46F, 1.4F}}}};
}

Pose falling(const Cues& cues) {
  const float flutter = 0.05F * std::sin(cues.clock * 22);
  return {.lean = -0.06F,
          .stretch = 1.05F,
          .gaze = -0.3F,
          .feet = {{{-0.2F, 0.12F}, {0.2F, 0}}},
          .hands = {{{-0.56F, 1.22F + flutter}, {0.52F, 1.2F - flutter}}}};
}

Pose tucked() {
  return {.hips = {0, 0.45F},
          .lean = 0.3F,
          .stretch = 0.88F,
          .feet = {{{-0.15F, 0.15F}, {0.22F, 0.2F}}},
          .hands = {{{-0.45F, 0.8F}, {0.55F, 0.85F}}}};
}

Pose crouching() {
  return {.hips = {-0.08F, 0.27F},
          .lean = 0.4F,
          .stretch = 0.85F,
          .gaze = 0.4F,
          .feet = {{{-0.3F, 0}, {0.3F, 0}}},
          .hands = {{{-0.5F, 0.5F}, {0.45F, 0.35F}}}};
}

Pose moving_freely(const Runner& runner, vec2 velocity, const Cues& cues) {
  if (!runner.body.on_ground()) {
    const float share = ease(0, kJumpingPace * 0.7F, std::abs(velocity.y));
    return mix(tucked(), velocity.y > 0 ? rising() : falling(cues), share);
  }
  Pose pose =
      mix(standing(cues), running(cues), ease(0, 0.55F * kRunningPace, std::abs(velocity.x)));
  if (velocity.x < -1) {  // skidding
    pose.lean = 0.45F;
    pose.feet = {{{-0.42F, 0}, {0, 0}}};
  }
  const float stick = static_cast<float>(runner.input.stick.y) / Stick::kFull;
  pose.gaze -= 0.5F * stick;
  pose.lean += 0.1F * std::abs(static_cast<float>(runner.input.stick.x)) / Stick::kFull;
  return mix(pose, crouching(), 0.5F * ease(0.5F, 1, stick));
}

// Head first along the arc, then feet first to land.
Pose flying(vec2 velocity, const Cues& cues) {
  Pose pose{.hips = {0, 0.55F}, .stretch = 1.18F, .gaze = 0.5F, .turn = 0.8F};
  pose.lean = std::clamp(std::atan2(std::abs(velocity.x), velocity.y), 0.0F, 1.15F);
  const float ahead = kPi / 2 - pose.lean;
  pose.feet = {pose.hips - unit(ahead - 0.25F) * 0.55F, pose.hips - unit(ahead + 0.4F) * 0.45F};
  pose.hands = {reach_from(pose, ahead + 2.5F), reach_from(pose, ahead - 0.55F, 0.68F)};
  return mix(pose, falling(cues), ease(-4, -kJumpingPace, velocity.y));
}

Pose straining(float lean, const Cues& cues) {
  Pose pose{
      .hips = {-0.2F * std::abs(lean) - 0.08F, 0.37F}, .lean = lean, .turn = 0.85F, .eyes = 0.45F};
  step_out(pose, 2.2F * cues.stride, 0.17F);
  for (vec2& foot : pose.feet) foot.x += lean > 0 ? -0.42F : 0.1F;
  pose.hands = {{{kHalfWidth, 0.66F}, {kHalfWidth, 0.88F}}};
  return pose;
}

Pose winding(const Cues& cues) {
  const vec2 crank = unit(-7 * cues.clock);
  Pose pose{.hips = {-0.12F, 0.39F}, .lean = 0.25F + 0.15F * crank.x};
  pose.feet = {{{-0.35F, 0}, {0.2F, 0}}};
  pose.hands.fill(vec2{0.42F, 0.75F} + crank * 0.2F);
  return pose;
}

Pose wall_sliding() {
  return {.hips = {0.02F, 0.45F},
          .lean = -0.15F,
          .gaze = -0.2F,
          .turn = -0.6F,
          .feet = {{{0.3F, 0}, {kHalfWidth, 0.28F}}},
          .hands = {{{-0.52F, 0.85F}, {kHalfWidth, 1.35F}}}};
}

// The hands stay on the ledge while the body comes up past them.
Pose on_ledge(const Runner& runner, const Cues& cues) {
  const float ledge = std::clamp(-runner.climb.y.to_float(), 0.1F, 1.6F);
  const float over = ease(1.1F, 0.2F, ledge);
  const float sway = 0.05F * std::sin(cues.clock * 3);
  return {.lean = 0.05F + 0.75F * over,
          .stretch = 1.08F - 0.2F * over,
          .gaze = 0.45F,
          .turn = 0.85F,
          .feet = {{{-0.08F + sway, -0.03F}, {0.3F, 0.15F + 0.2F * over}}},
          .hands = {{{kHalfWidth, ledge + 0.04F}, {kHalfWidth + 0.16F, ledge + 0.04F}}}};
}

Pose on_ladder(const Runner& runner) {
  const float reach = 0.17F * std::sin(runner.body.position.y.to_float() * 4);
  return {.turn = 2.7F,
          .feet = {{{-0.17F, 0.12F - reach}, {0.17F, 0.12F + reach}}},
          .hands = {{{-0.36F, 1.25F + reach}, {0.36F, 1.25F - reach}}}};
}

Pose following_through() {
  return {.hips = {0.05F, 0.46F},
          .lean = 0.12F,
          .stretch = 1.12F,
          .gaze = 0.6F,
          .feet = {{{-0.3F, 0}, {0.3F, 0}}},
          .hands = {{{0.35F, 1.68F}, {0.75F, 1.35F}}}};
}

Pose reeling() {
  return {.hips = {0, 0.5F},
          .lean = -0.65F,
          .gaze = 0.3F,
          .turn = 0.4F,
          .eyes = 0,
          .feet = {{{0.2F, 0.08F}, {0.48F, 0.42F}}},
          .hands = {{{-0.8F, 0.8F}, {0.25F, 1.3F}}}};
}

Pose waiting(const Cues& cues) {
  return {.hips = {-0.08F, 0.13F},
          .lean = 0.12F,
          .stretch = 0.95F + 0.035F * std::sin(cues.clock * 1.5F),
          .gaze = -0.35F,
          .turn = 0.5F,
          .eyes = 0,
          .feet = {{{0.42F, 0}, {0.58F, 0.02F}}},
          .hands = {{{-0.42F, 0.1F}, {0.36F, 0.28F}}}};
}

// Flat out at an edge, or on one knee over a thin floor.
Pose lowering_a_hand(Kneel kneel) {
  if (kneel == Kneel::ThroughFloor) {
    return {.hips = {-0.25F, 0.27F},
            .lean = 0.9F,
            .gaze = -0.3F,
            .feet = {{{-0.62F, 0}, {-0.1F, 0}}},
            .hands = {{{-0.2F, 0.05F}, {0.2F, -0.4F}}}};
  }
  return {.hips = {-0.25F, 0.3F},
          .lean = 1.3F,
          .gaze = 0.1F,
          .feet = {{{-0.8F, 0.22F}, {-0.72F, 0}}},
          .hands = {{{0.05F, 0.04F}, {0.48F, -0.42F}}}};
}

Pose dangling(const Cues& cues) {
  const float sway = 0.07F * std::sin(cues.clock * 5);
  Pose pose{.stretch = 1.14F, .gaze = 0.55F, .hands = {{{-0.45F, 0.7F}, {0.45F, 0.7F}}}};
  pose.lean = 0.7F * std::atan2(cues.partner.x, std::max(cues.partner.y, 0.5F));
  const vec2 below = pose.on_spine(-0.42F);
  pose.feet = {below + vec2{-0.13F + sway, 0}, below + vec2{0.13F - sway, 0.05F}};
  return pose;
}

Pose riding() {
  return {.hips = {-0.22F, 0.3F},
          .lean = 0.25F,
          .stretch = 0.92F,
          .feet = {{{-0.12F, -0.14F}, {0.25F, -0.08F}}},
          .hands = {{{-0.62F, 0.75F}, {0.45F, 0.55F}}}};
}

Pose own_pose(const Runner& runner, vec2 velocity, const Cues& cues) {
  switch (runner.motion) {
    case Motion::Free: break;
    case Motion::Flying: return flying(velocity, cues);
    case Motion::Pushing: return straining(0.55F, cues);
    case Motion::Pulling: return straining(-0.4F, cues);
    case Motion::Winding: return winding(cues);
    case Motion::WallSliding: return wall_sliding();
    case Motion::OnLedge:
    case Motion::Mantling: return on_ledge(runner, cues);
    case Motion::OnLadder: return on_ladder(runner);
    case Motion::Fallen: return tucked();
    case Motion::Reeling: return reeling();
    case Motion::Downed: return lying_downed(cues);
    case Motion::Reviving: return helping_up(cues);
  }
  if (runner.hand.kneel != Kneel::No) return lowering_a_hand(runner.hand.kneel);
  return moving_freely(runner, velocity, cues);
}

// Towards the partner if they are near, and otherwise ahead.
void offer_hand(Pose& pose, const Cues& cues) {
  const float near = length(cues.partner);
  const vec2 way = near > 0.4F && near < 7 ? cues.partner / near : unit(0.2F);
  pose.hands[way.x < -0.1F ? 0 : 1] =
      pose.shoulders() + normalize(way + vec2{way.x < -0.1F ? -0.4F : 0.4F, 0.15F}) * 0.76F;
  pose.gaze = 0.6F * way.y;
}

Pose in_grip(Pose own, const State& state, bool leads, const Runner& runner, const Cues& cues) {
  switch (state.link.grip) {
    case Grip::Hanging: return leads ? lowering_a_hand(runner.hand.kneel) : dangling(cues);
    case Grip::Hauling: {
      const float risen = ease(2, 0.3F, std::abs(cues.partner.y));
      return leads ? mix(lowering_a_hand(runner.hand.kneel), straining(-0.45F, cues), risen)
                   : mix(dangling(cues), tucked(), risen);
    }
    case Grip::Carrying:
      if (!leads) return riding();
      own.lean += 0.22F;
      own.stretch *= 0.92F;
      return own;
    default: return own;
  }
}

Pose winding_up(Pose pose, const State& state, bool leads) {
  const float wound = ease(-0.4F, 0.9F, wind_up_progress(state).to_float());
  Pose wound_up = crouching();
  switch (state.link.wind_up) {
    case WindUp::None: return pose;
    case WindUp::Turn:
      pose.turn += 0.7F * wound;  // they look down the alley
      return pose;
    case WindUp::Leap: return mix(pose, wound_up, 0.8F * wound);
    case WindUp::Lift: return mix(pose, leads ? wound_up : tucked(), wound);
    case WindUp::Throw:
      wound_up.lean = -0.4F;
      wound_up.hands = {{{-0.5F, 1.1F}, {0.2F, 1.1F}}};
      break;
    case WindUp::Sling: wound_up.lean = -0.3F; break;
    case WindUp::Fling:
      wound_up = pose;
      wound_up.lean -= 0.35F;
      break;
  }
  wound_up.eyes = 0.5F;
  return mix(pose, leads ? wound_up : tucked(), wound);
}

}  // namespace

Pose mix(const Pose& from, const Pose& to, float share) {
  const auto blend = [&](auto Pose::*member) { return glm::mix(from.*member, to.*member, share); };
  const auto blend_pair = [&](std::array<vec2, 2> Pose::*pair) {
    return std::array{mix((from.*pair)[0], (to.*pair)[0], share),
                      mix((from.*pair)[1], (to.*pair)[1], share)};
  };
  return {blend(&Pose::hips),      blend(&Pose::lean),      blend(&Pose::stretch),
          blend(&Pose::gaze),      blend(&Pose::turn),      blend(&Pose::eyes),
          blend_pair(&Pose::feet), blend_pair(&Pose::hands)};
}

Pose mirrored(const Pose& pose) {
  constexpr vec2 kFlip{-1, 1};
  Pose flipped = pose;
  flipped.hips *= kFlip;
  flipped.lean = -pose.lean;
  flipped.turn = -pose.turn;
  flipped.feet = {pose.feet[1] * kFlip, pose.feet[0] * kFlip};
  flipped.hands = {pose.hands[1] * kFlip, pose.hands[0] * kFlip};
  return flipped;
}

float facing_of(const State& state, Seat seat) {
  const Runner& runner = state.runners[seat];
  const bool free = runner.motion == Motion::Free && runner.hand.kneel == Kneel::No &&
                    state.link.wind_up == WindUp::None && !runner.tool.is_aiming();
  const int way = free && runner.input.stick.x != 0 ? runner.input.stick.x : runner.facing;
  return way < 0 ? -1 : 1;
}

Pose pose_for(const State& state, Seat seat, const Cues& cues) {
  const Runner& runner = state.runners[seat];
  const bool unlinked = state.link.grip == Grip::None;
  const bool at_ease = runner.motion == Motion::Free && runner.hand.kneel == Kneel::No;
  if (runner.presence != Presence::Here && unlinked && at_ease && runner.body.on_ground()) {
    return waiting(cues);
  }

  const bool leads = runner.role == state.link.lead;
  Pose pose = own_pose(runner, velocity_of(runner.body) * vec2{facing_of(state, seat), 1}, cues);
  const bool offers = runner.hand.offered || runner.input.holds(Button::Hand);
  if (offers && !state.link.is_clasped() && (at_ease || runner.motion == Motion::Flying)) {
    offer_hand(pose, cues);
  }
  pose = winding_up(in_grip(pose, state, leads, runner, cues), state, leads);

  if (at_ease && unlinked) pose = mix(pose, following_through(), ease(0.05F, 0.45F, cues.heave));
  if (at_ease || runner.motion == Motion::Flying) pose = with_tool(pose, runner, cues);
  // Low through the corner, with the free arm flung out.
  pose.lean += 0.3F * cues.cornering;
  pose.hips.y *= 1 - 0.2F * cues.cornering;
  pose.hands[0] = mix(pose.hands[0], reach_from(pose, 2.5F, 0.65F), cues.cornering);
  pose.stretch *= 1 - 0.35F * cues.squash;
  pose.hips.y *= 1 - 0.4F * cues.squash;
  const bool blinks = std::fmod(cues.clock + 1.7F * static_cast<float>(runner.role), 3.7F) > 3.58F;
  if (blinks) pose.eyes = 0;
  return pose;
}

}  // namespace handfast::render
