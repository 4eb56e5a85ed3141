#pragma once

#include <optional>

#include "common/level/breeds.hpp"
#include "common/level/world.hpp"
#include "common/sim/state.hpp"

// Where an enemy and its deed are, in its own street. The rules and the picture both ask here.

namespace handfast {

// Between the street's directions and those of an enemy that faces right, either way.
constexpr Vec2 as_facing(const Enemy& enemy, Vec2 way) {
  return {enemy.facing < 0 ? -way.x : way.x, way.y};
}

// What meets the solids.
Box enemy_box(const Object& object, const Enemy& enemy);
// Whether an enemy's or an ally's box overlaps the shape, across a seam if need be.
bool enemy_overlaps(const World& world, const State& state, StreetId street, const Polygon& shape);

Box reach_box(const Object& object, const Enemy& enemy);
// Where the deed that it is winding up or doing will hurt, or has its end. Nothing if it is
// harmless.
std::optional<Box> danger_box(const Object& object, const Enemy& enemy);

// 0 for an act that has no set length.
Ticks act_length(const Breed& breed, Act act);

// Its wires have yet to rouse or to free it.
bool is_dormant(const State& state, const Object& object);

}  // namespace handfast
