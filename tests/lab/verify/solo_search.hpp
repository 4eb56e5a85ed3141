#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/level/world.hpp"
#include "common/sim/state.hpp"

namespace handfast {

struct SoloSearch {
  State from;  // the other runner stands where this has them
  Role role = Role::Alchemist;
  StreetId street = 0;
  Box goal;  // for its feet to stand or hang in
  std::uint64_t ticks = 0;
  std::uint64_t seed = 1;
};

struct SoloFinding {
  std::size_t places = 0;  // different footholds that it reached
  std::uint64_t ticks = 0;
  Place nearest;                     // of those, to the goal
  std::vector<Place> footholds;      // along the way that it found
  std::optional<std::string> route;  // that way
};

// Keeps a state for each foothold reached, and plays at random from those that are new or near the
// goal. Finding no way is evidence that there is none, not proof.
SoloFinding search_alone(const World& world, const SoloSearch& search);

}  // namespace handfast
