#include "common/sim/systems/stone.hpp"

#include <algorithm>
#include <optional>

#include "common/sim/enemy_shapes.hpp"
#include "common/sim/flight.hpp"
#include "common/sim/movement.hpp"
#include "common/sim/nearby.hpp"
#include "common/sim/outcrop.hpp"
#include "common/sim/prop_shapes.hpp"
#include "common/sim/tuning/tools.hpp"

namespace handfast {
namespace {

// Near a corner it leans out of an inner one, and over an outer one.
Vec2 heading_from(const Solids& solids, StreetId street, const Touch& touch) {
  constexpr Fixed kClearance = 0.1_fx;
  constexpr Fixed kInnerCorner = 0.6_fx;
  constexpr Fixed kOuterCorner = 0.2_fx;
  constexpr Ignoring kOnlyWalls{.crates = true};
  const Vec2 above = touch.point + touch.normal * kClearance;
  Vec2 heading = touch.normal;
  for (const int side : {-1, 1}) {
    const Vec2 along = Vec2{-touch.normal.y, touch.normal.x} * side;
    if (const auto wall = trace(solids, {street, above}, along * kInnerCorner, kOnlyWalls)) {
      heading += wall->normal;
    } else if (!trace(solids, {street, above + along * kOuterCorner},
                      touch.normal * -(kClearance + kInnerCorner))) {
      heading += along;
    }
  }
  return is_within(heading, 0.25_fx) ? touch.normal : with_length(heading, 1_fx);
}

const Object* masonry_at(const World& world, StreetId street, Vec2 point) {
  // A rectangle drawn along the tiles ends exactly at the surface, and the point is just outside.
  const Box spot = grown({point, point}, {0.05_fx, 0.05_fx});
  const Object* found = nullptr;
  for_each_object_near(world, street, spot, [&](const Object& object, Vec2 shift) {
    if (object.kind == ObjectClass::Masonry && touches(object.area + shift, spot)) found = &object;
  });
  return found;
}

struct Census {
  int standing = 0;
  EntityId oldest = kNoEntity;
};

// Of the stone on one piece of masonry, or with none of all of it.
Census count_stone(const TickContext& tick, EntityId masonry = kNoEntity) {
  Census census;
  Tick earliest = kNever;
  for (const auto& [id, outcrop] : tick.state.spawned.outcrops) {
    if (!is_standing(outcrop, tick.now)) continue;
    if (masonry != kNoEntity && outcrop.masonry != masonry) continue;
    if (census.standing++ > 0 && outcrop.began_at >= earliest) continue;
    earliest = outcrop.began_at;
    census.oldest = id;
  }
  return census;
}

// The oldest gives way to the new, but not to what would fall with it.
bool make_room(const TickContext& tick, Census census, int most, bool is_built_on_stone) {
  if (census.standing < most) return true;
  if (!is_built_on_stone) break_stone(tick, census.oldest);
  return !is_built_on_stone;
}

bool has_body_in(const TickContext& tick, StreetId street, const Polygon& shape) {
  const auto is_in = [&](const Body& body, Box box) {
    const auto corner = tick.world.seen_from(street, {body.street, box.min});
    return corner && overlaps(shape, box + (*corner - box.min));
  };
  const auto is_runner_in = [&](const Runner& runner) {
    return is_in(runner.body, runner_box(runner.body));
  };
  const auto is_crate_in = [&](const auto& row) {
    return is_in(row.value.body, crate_box(tick.world.object(row.id), row.value.body));
  };
  return std::ranges::any_of(tick.state.runners, is_runner_in) ||
         std::ranges::any_of(tick.state.crates, is_crate_in) ||
         enemy_overlaps(tick.world, tick.state, street, shape);
}

bool has_projectile_in(const TickContext& tick, StreetId street, const Polygon& shape) {
  return std::ranges::any_of(tick.state.spawned.projectiles, [&](const auto& row) {
    const auto point = tick.world.seen_from(street, place_at(row.value, tick.now));
    return point && overlaps(shape, Box{*point, *point});
  });
}

bool is_rammed(const TickContext& tick, StreetId street, const Polygon& shape) {
  bool rammed = false;
  tick.solids.for_each_piece(street, bounds_of(shape), [&](const Piece& piece, Vec2 shift) {
    rammed = rammed ||
             (piece.motion != Vec2{} && piece.is_closed() && overlaps(shape, piece.bounds + shift));
  });
  return rammed;
}

void announce(const TickContext& tick, EntityId id, const Outcrop& outcrop, EventKind kind) {
  const Vec2 middle = outcrop.root + outcrop.heading * outcrop.growth / Outcrop::kFullGrowth;
  tick.events.push_back({id, kind, 1, tick.now, {outcrop.street, middle}});
}

void grow(const TickContext& tick, EntityId id, Outcrop& outcrop) {
  if (const auto shape = outcrop_shape(id, outcrop)) {
    // A body is inside only if it was put there, as at a gate.
    if (has_body_in(tick, outcrop.street, *shape) || is_rammed(tick, outcrop.street, *shape)) {
      break_stone(tick, id);
      return;
    }
  }
  if (outcrop.growth == Outcrop::kFullGrowth) return;
  Outcrop larger = outcrop;
  ++larger.growth;
  const auto shape = outcrop_shape(id, larger);
  if (!shape || has_body_in(tick, outcrop.street, *shape) ||
      has_projectile_in(tick, outcrop.street, *shape)) {
    return;
  }
  outcrop = larger;
  if (outcrop.growth == 1) announce(tick, id, outcrop, EventKind::StoneGrew);
}

}  // namespace

void plant_stone(const TickContext& tick, EntityId id, StreetId street, const Touch& touch) {
  Table<Outcrop>& outcrops = tick.state.spawned.outcrops;
  Outcrop outcrop{.street = street, .root = touch.point, .began_at = tick.now};
  if (const Outcrop* base = outcrops.find(touch.owner)) {
    if (!is_standing(*base, tick.now)) return;
    outcrop.crumbles_at = base->crumbles_at;
    outcrop.masonry = base->masonry;
    outcrop.built_on = touch.owner;
  } else if (const Object* found = masonry_at(tick.world, street, touch.point);
             found != nullptr && touch.owner == kTerrainEntity) {
    outcrop.crumbles_at = tick.now + found->ticks(Property::Seconds);
    outcrop.masonry = found->id;
  }
  const Object* masonry = tick.world.find_object(outcrop.masonry);
  if (masonry == nullptr) return;

  const bool is_built = outcrop.built_on != kNoEntity;
  if (!make_room(tick, count_stone(tick, masonry->id), masonry->whole(Property::Pieces),
                 is_built) ||
      !make_room(tick, count_stone(tick), tuning::kMostOutcrops, is_built)) {
    return;
  }
  outcrop.heading = heading_from(tick.solids, street, touch);
  outcrops[id] = outcrop;
}

void break_stone(const TickContext& tick, EntityId id) {
  Table<Outcrop>& outcrops = tick.state.spawned.outcrops;
  if (!is_standing(outcrops.get(id), tick.now)) return;
  outcrops[id].crumbles_at = tick.now;
  for (const auto& row : outcrops) {
    if (row.value.built_on == id) break_stone(tick, row.id);
  }
}

bool break_stone_in(const TickContext& tick, StreetId street, Box box) {
  bool broke = false;
  tick.solids.for_each_piece(street, box, [&](const Piece& piece, Vec2 shift) {
    if (!is_spawned(piece.owner) || !piece.holds_part_of(box - shift)) return;
    break_stone(tick, piece.owner);
    broke = true;
  });
  return broke;
}

void tend_stone(const TickContext& tick) {
  Table<Outcrop>& outcrops = tick.state.spawned.outcrops;
  for (auto& [id, outcrop] : outcrops) {
    if (is_standing(outcrop, tick.now)) grow(tick, id, outcrop);
  }
  for (const auto& [id, outcrop] : outcrops) {
    if (outcrop.growth == 0) continue;
    if (outcrop.crumbles_at == tick.now) announce(tick, id, outcrop, EventKind::StoneCrumbled);
    if (outcrop.crumbles_at == tick.now + tuning::kCrackTicks) {
      announce(tick, id, outcrop, EventKind::StoneCracked);
    }
  }
  outcrops.erase_if(
      [&](const auto& row) { return row.value.crumbles_at + tuning::kRubbleTicks <= tick.now; });
}

}  // namespace handfast
