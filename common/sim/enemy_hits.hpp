#pragma once

#include <memory_resource>
#include <optional>
#include <vector>

#include "common/level/hitbox.hpp"
#include "common/sim/tick.hpp"

// How shots, potions and damage effects meet enemies. Damage is in health: a shot deals 1.
// The queries change nothing, so previews call them too. They see across seams, and never find an
// ally, a beaten enemy or a part that ignores.

namespace handfast {

struct EnemyHit {
  EntityId enemy = kNoEntity;
  Response response = Response::Hurt;
  Fixed share;  // of the move that lies before the touch, from 0 to 1
  Place place;  // of the ball's centre at the touch, in the street that it set out from
  Vec2 normal;  // of unit length, out of the enemy
};

// The first touch of a ball that a runner has sent. After a bounce, `except` keeps the rest of that
// tick's move from hitting another body of the same enemy.
std::optional<EnemyHit> sweep_enemies(const World& world, const State& state, Place from, Vec2 move,
                                      Fixed radius, Role sender, EntityId except = kNoEntity);

// Deals what the response lets through, and gives the hit its one cue.
void land_hit(const TickContext& tick, const EnemyHit& hit, Fixed damage);

struct Exposure {
  EntityId enemy = kNoEntity;
  Response response = Response::Hurt;  // of the part that faces the centre
  Fixed distance;                      // to the nearest point of its shape, and 0 inside it
  Place place;                         // of that point
};

// One for each enemy within the radius, however many bodies it has, in order of id.
std::pmr::vector<Exposure> enemies_around(
    const World& world, const State& state, Place centre, Fixed radius, Role sender,
    std::pmr::memory_resource* memory = std::pmr::new_delete_resource());

// One tick's share of a damage effect. Nothing is rounded, so shares add up to their total. Only
// the first of a run of ticks has a cue.
void scorch(const TickContext& tick, const Exposure& exposure, Fixed damage);

}  // namespace handfast
