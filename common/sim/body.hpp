#pragma once

#include "common/level/ids.hpp"
#include "common/level/terrain.hpp"
#include "common/sim/fields.hpp"

namespace handfast {

constexpr Range kAnyPosition = either_way(12'000_fx);
constexpr Range kAnyVelocity = either_way(4_fx);
constexpr Range kAnyOffset = either_way(64_fx);

// An upright box that moves through the solids.
struct Body {
  StreetId street = 0;
  Vec2 position;                // the middle of its bottom edge
  Vec2 velocity;                // tiles a tick; on the ground, relative to it
  EntityId ground = kNoEntity;  // what it stands on
  Material floor = Material::Stone;

  [[nodiscard]] constexpr Place place() const { return {street, position}; }
  [[nodiscard]] constexpr bool on_ground() const { return ground != kNoEntity; }

  static constexpr void fields(auto&& visit) {
    visit(1, "street", &Body::street, up_to(kMaxStreets - 1));
    visit(2, "position", &Body::position, kAnyPosition);
    visit(4, "velocity", &Body::velocity, kAnyVelocity);
    visit(6, "ground", &Body::ground, kAnyEntity);
    visit(7, "floor", &Body::floor, up_to(Material::Ice));
  }
};
static_assert(lists_every_member<Body>());

}  // namespace handfast
