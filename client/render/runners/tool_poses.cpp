#include "client/render/runners/tool_poses.hpp"

namespace handfast::render {
namespace {

constexpr float kFollowThrough = 0.3F;  // seconds

// The flask is drawn back, and the other hand points the way.
Pose aiming_potion(Pose pose, vec2 aim) {
  pose.lean -= 0.12F + 0.2F * aim.y;
  pose.hands = {pose.shoulders() + vec2{-0.68F, 0.55F - 0.3F * aim.y},
                pose.shoulders() + aim * 0.62F + vec2{0.1F, 0}};
  return pose;
}

Pose throwing_potion(Pose pose, vec2 aim) {
  pose.lean += 0.35F - 0.3F * aim.y;
  pose.stretch *= 1.1F;
  pose.hands = {pose.shoulders() + vec2{-0.5F, -0.3F},
                pose.shoulders() + aim * 0.75F + vec2{0.12F, 0}};
  return pose;
}

// On one leg, with the other drawn back.
Pose aiming_kick(Pose pose, bool planted) {
  pose.lean += 0.2F;
  if (planted) pose.feet = {{{-0.55F, 0.38F}, {0.1F, 0}}};
  pose.hands = {pose.shoulders() + vec2{-0.55F, 0.12F}, pose.shoulders() + vec2{0.52F, -0.05F}};
  return pose;
}

Pose kicking(Pose pose, vec2 aim) {
  pose.lean = -0.5F - 0.2F * aim.y;
  pose.hips += vec2{0.08F, 0.06F};
  pose.stretch *= 1.06F;
  pose.feet = {{{-0.08F, 0}, pose.hips + normalize(aim + vec2{0.7F, 0}) * 0.72F}};
  pose.hands = {pose.shoulders() + vec2{-0.55F, -0.2F}, pose.shoulders() + vec2{0.3F, 0.45F}};
  return pose;
}

}  // namespace

Pose with_tool(Pose pose, const Runner& runner, const Cues& cues) {
  const bool kicks = runner.role == Role::Striker;
  // The button shows at once, even while the tool is not ready.
  if (runner.tool.is_aiming() || runner.input.holds(Button::Tool)) {
    const bool planted = std::abs(velocity_of(runner.body).x) < 1;
    pose = kicks ? aiming_kick(pose, planted) : aiming_potion(pose, cues.aim);
    pose.gaze = 0.7F * cues.aim.y;
    pose.eyes = 0.6F;
  }
  if (cues.since_sent >= kFollowThrough) return pose;
  const Pose sent = kicks ? kicking(pose, cues.aim) : throwing_potion(pose, cues.aim);
  return mix(pose, sent, ease(kFollowThrough, 0.4F * kFollowThrough, cues.since_sent));
}

// On their back, with one hand up for the partner to take.
Pose lying_downed(const Cues& cues) {
  const float beckon = 0.08F * std::sin(cues.clock * 4);
  const Pose lying{.hips = {0.25F, 0.24F},
                   .lean = -1.38F,
                   .stretch = 0.97F + 0.03F * std::sin(cues.clock * 3),
                   .gaze = 0.5F,
                   .turn = 0.3F,
                   .eyes = 0.1F,
                   .feet = {{{0.72F, 0.02F}, {0.62F, 0.22F}}},
                   .hands = {{{-0.35F, 0.06F}, {beckon, 0.85F}}}};
  const Pose sitting{.hips = {0, 0.25F},
                     .lean = 0.1F,
                     .gaze = 0.4F,
                     .feet = {{{0.25F, 0}, {0.42F, 0}}},
                     .hands = {{{-0.4F, 0.15F}, {0.5F, 0.85F}}}};
  return mix(lying, sitting, ease(0.1F, 1, cues.revival));
}

// Bent over the partner, and then leaning back with their weight.
Pose helping_up(const Cues& cues) {
  const float hauled = ease(0.15F, 0.9F, cues.revival);
  return {.hips = {-0.15F - 0.08F * hauled, 0.32F + 0.08F * hauled},
          .lean = glm::mix(0.75F, -0.35F, hauled),
          .gaze = -0.3F,
          .eyes = 1 - 0.5F * hauled,
          .feet = {{{-0.42F, 0}, {0.22F, 0}}},
          .hands = {{{-0.55F, 0.6F + 0.3F * hauled}, {0.6F, 0.6F + 0.2F * hauled}}}};
}

}  // namespace handfast::render
