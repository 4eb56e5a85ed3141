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

// The longest that an event shows for.
constexpr Ticks kEventsShowFor = 120;

// An earlier run, shown beside this one. Only the runners and the link of its states are read.
struct Ghosts {
  const State* previous = nullptr;
  const State* current = nullptr;  // null if there are none
  float opacity = 1;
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
  // Those of the last kEventsShowFor ticks, up to the current one. Particles are drawn from these.
  std::span<const Event> recent_events;
  bool sweeps = true;      // or else the camera cuts where it would sweep into an alley
  bool shakes = true;      // whether blows and falls may shake the picture
  bool may_split = false;  // into a pane each, when two followed runners part
  Ghosts ghosts;
  float finale = 0;  // from 0 to 1: how far the camera has drawn back for the ending
};

}  // namespace handfast::render
