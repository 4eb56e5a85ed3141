#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "client/audio/mixer.hpp"
#include "common/level/world.hpp"
#include "common/sim/state.hpp"

namespace handfast::audio {

struct Cue {
  std::string_view effect;  // a file in effects/, less its extension
  Placing placing;
};

// What the players hear of a game, and from which side.
class Ear {
 public:
  static constexpr float kEarshot = 40;  // tiles

  // `events` must be new ones. `listeners` are the runners that the picture follows.
  [[nodiscard]] std::vector<Cue> listen(const World& world, const State& state,
                                        std::span<const Event> events,
                                        std::array<bool, kSeats> listeners);

 private:
  // Steps and scrapes go by distance, so they keep time with the legs at any frame rate.
  struct Gait {
    std::optional<Place> place;
    Tick tick = kNever;
    float travelled = 0;  // since the last sound
    unsigned strides = 0;

    [[nodiscard]] std::string_view advance(const World& world, const State& state,
                                           const Runner& runner);
  };

  std::array<Gait, kSeats> gaits_;
  std::optional<int> count_;  // the countdown's last number
};

}  // namespace handfast::audio
