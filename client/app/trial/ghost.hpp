#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/level/world.hpp"
#include "common/sim/state.hpp"

// A run as it looked. It holds no inputs and names its streets, so it is drawn the same after the
// rules or the maps have changed.

namespace handfast::app {

struct Posture {
  std::uint32_t street = 0;  // an index into Ghost::streets
  Vec2 position;
  Vec2 velocity;
  Motion motion = Motion::Free;
  Kneel kneel = Kneel::No;
  bool on_ground = false;
  bool faces_left = false;
  bool offers_hand = false;

  bool operator==(const Posture&) const = default;
};

struct Keyframe {
  Ticks at = 0;                         // since the start
  std::array<Posture, kSeats> runners;  // by role
  Grip grip = Grip::None;
  Role lead = Role::Alchemist;
  WindUp wind_up = WindUp::None;

  bool operator==(const Keyframe&) const = default;
};

struct Ghost {
  static constexpr Ticks kPitch = 2;  // the least between keyframes
  // A longer run keeps its time, and its ghost fades here.
  static constexpr Ticks kLongest = 60 * 60 * kTicksPerSecond;

  Ticks time = 0;
  std::vector<std::string> streets;
  std::vector<Keyframe> keyframes;  // in order

  // Adds a keyframe, if one is due.
  void record(const World& world, const State& state, Ticks at);

  bool operator==(const Ghost&) const = default;
};

// A state with only the runners and their link, to be drawn. Nothing if the world no longer has a
// street that they were on.
[[nodiscard]] std::optional<State> ghost_at(const Ghost& ghost, const World& world, Ticks at);

}  // namespace handfast::app
