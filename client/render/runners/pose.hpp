#pragma once

#include <array>

#include "client/render/moment.hpp"

namespace handfast::render {

// How a runner holds their body, from their feet, with x forwards. Limbs are listed back, front.
struct Pose {
  vec2 hips{0, 0.42F};
  float lean = 0;      // radians forwards, about the hips
  float stretch = 1;   // of the body, which keeps its volume
  float gaze = 0;      // radians upwards
  float turn = 0.65F;  // of the face: 0 is to the camera, and pi is away from it
  float eyes = 1;      // 0 is shut
  std::array<vec2, 2> feet{{{-0.13F, 0}, {0.15F, 0}}};
  std::array<vec2, 2> hands{{{-0.33F, 0.55F}, {0.35F, 0.57F}}};

  // A point `height` up the spine from the hips.
  [[nodiscard]] vec2 on_spine(float height) const {
    return hips + unit(kPi / 2 - lean) * height * stretch;
  }
  [[nodiscard]] vec2 shoulders() const { return on_spine(0.48F); }
};

Pose mix(const Pose& from, const Pose& to, float share);
// Facing the other way. The limbs change places, so the first is still the one on the left.
Pose mirrored(const Pose& pose);

// What a pose depends on that the state does not hold.
struct Cues {
  float clock = 0;       // seconds
  float stride = 0;      // radians through the run cycle
  float squash = 0;      // from 0 to 1, after a landing
  float heave = 0;       // from 0 to 1, after launching the partner
  vec2 partner{};        // where their feet are, with x forwards
  vec2 aim{1, 0};        // the way that a tool points, of unit length and with x forwards
  float since_sent = 9;  // seconds since the last potion or shot
  float revival = 0;     // from 0 to 1, as a downed runner is helped up
  float cornering = 0;   // from 0 to 1, while turning into an alley
};

// The stick turns a free runner at once, ahead of their body.
float facing_of(const State& state, Seat seat);

Pose pose_for(const State& state, Seat seat, const Cues& cues);

}  // namespace handfast::render
