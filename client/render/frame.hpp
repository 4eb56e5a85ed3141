#pragma once

#include <array>
#include <functional>
#include <span>

#include "common/sim/events.hpp"
#include "common/sim/state.hpp"

namespace handfast::render {

// In tiles, along the street and downwards.
struct Nudge {
  float x = 0;
  float y = 0;
};

// All that one picture is drawn from.
struct Frame {
  const State* previous = nullptr;
  const State* current = nullptr;
  float between = 1;  // how far from previous to current
  // Added to an entity's position, to hide a correction. May be empty.
  std::function<Nudge(EntityId)> smoothing;
  std::span<const Event> fresh_events;
  std::array<bool, kSeats> followed{true, true};  // whom the camera must keep in view
  float seconds = 0;                              // since the last frame
  bool cut = false;      // time jumped, as after a seek: settle the camera and scarves at once
  bool foresees = true;  // whether to show what the rules will do next, which a replay may not ask
};

}  // namespace handfast::render
