#pragma once

#include "client/render/frame.hpp"
#include "client/render/space.hpp"
#include "common/level/breeds.hpp"

namespace handfast::render {

// How an enemy holds itself in one frame. It follows from the state and the clock alone, so a
// rollback or a seek needs no settling.
struct Bearing {
  vec2 size{1};        // its breed's
  float facing = 1;    // -1 or 1
  float yaw = 0;       // about y, from looking along the street
  float progress = 0;  // of its act, from 0 to 1
  float swing = 0;     // of its gear: -1 is drawn back, 0 at rest and 1 struck
  float lean = 0;      // forwards
  float stretch = 1;
  float bob = 0;
  float stride = 0;  // from -1 to 1
  float scale = 1;   // it dwindles once beaten
  float eyes = 1;    // from 0, shut, to 1
  float clock = 0;   // its own, so that neighbours are out of step
  bool is_flashing = false;
  bool is_guarding = false;  // it has just turned a hit
  bool is_working = false;
  bool is_ally = false;

  [[nodiscard]] float head_radius() const { return std::min(0.19F * size.y, 0.55F); }
  [[nodiscard]] float neck() const { return size.y - 2.1F * head_radius(); }
};

// `x` is where it is drawn along its street.
Bearing bearing_of(const Object& object, const Enemy& enemy, const Frame& frame, float x,
                   float clock);

}  // namespace handfast::render
