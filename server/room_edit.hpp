#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/level/world.hpp"
#include "common/sim/state.hpp"

namespace handfast {

// A change that a test makes to a room between two ticks, through the rules' own functions.
struct RoomEdit {
  enum class Kind : std::uint8_t { PlaceRunner, PlaceObject, SetSwitch };

  Kind kind{};
  Seat seat = 0;
  std::string object;  // a crate, an enemy or an ally to place; a flag or a lever to set
  double x = 0;
  double y = 0;
  std::string street;  // empty for the one that it is on
  bool is_on = true;
};

// It refuses to leave a state that play could not reach.
[[nodiscard]] Result<State> edited(const World& world, State state, const RoomEdit& edit);

// The error gives the nearest name.
[[nodiscard]] Result<const Object*> object_named(const World& world, std::string_view name);

}  // namespace handfast
