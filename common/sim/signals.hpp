#pragma once

#include <cstdint>
#include <optional>

#include "common/level/world.hpp"
#include "common/sim/state.hpp"

// What the players have signalled to each other, for the picture to show.

namespace handfast {

struct Mark {
  Place place;
  Fixed age;  // from 0 when it is made to 1 when it goes
};
std::optional<Mark> mark_of(const World& world, const State& state, const Runner& runner);

struct Countdown {
  int number = 0;  // 3, 2, 1, and then 0 for "go"
  Fixed age;       // of that number, from 0 to 1
};
std::optional<Countdown> countdown_of(const State& state);

// Whether this runner has asked to restart the section, and waits for the partner to ask too.
bool asks_to_restart(const State& state, const Runner& runner);

// Where Command::ReturnToPartner would take a runner now.
enum class WayBack : std::uint8_t { None, ToPartner, ToTheirCheckpoint };
WayBack way_back(const State& state, const Runner& runner);

}  // namespace handfast
