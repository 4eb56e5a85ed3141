#pragma once

#include <optional>

#include "common/level/world.hpp"
#include "common/sim/state.hpp"

// What the story shows now, and what it has come to. State::story has the district that the pair
// is in, and whether the game was ever finished.

namespace handfast {

// Its words are object->text(Property::Wording).
struct Showing {
  const Object* object = nullptr;
  Tick since = kNever;
};

// One at a time. It shows for line_ticks(), and may have a Property::Speaker.
std::optional<Showing> line_of(const World& world, const State& state);
Ticks line_ticks(const Object& line);

// The latest that is meant for this runner.
std::optional<Showing> hint_for(const World& world, const State& state, const Runner& runner);

// Only in the room that came to it, and until a restart. A finished save does not show it again.
std::optional<Showing> ending_of(const World& world, const State& state);

// For one of World::districts(), whose Object::subject is its first checkpoint. Clocks run while a
// player is there, and stop for good when the game is finished.
DistrictTime district_time(const State& state, EntityId district);
Ticks total_time(const World& world, const State& state);

struct KeepsakeCount {
  int found = 0;
  int total = 0;
};

// In one of World::districts(), or in the whole world. Each one's Device is on once it is found.
KeepsakeCount count_keepsakes(const World& world, const State& state,
                              EntityId district = kNoEntity);
Box keepsake_box(const Object& keepsake);

bool has_walked(const State& state, StreetId street);

// Whether a runner who is in play overlaps a box of this street, across a seam if need be.
bool is_within_area(const World& world, const Runner& runner, StreetId street, Box area);

}  // namespace handfast
