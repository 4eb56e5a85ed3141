#pragma once

#include "common/level/limits.hpp"
#include "common/level/world.hpp"
#include "common/sim/state.hpp"

// Ways to walk what is close by. Adding a `shift` to the other thing's coordinates gives ours.

namespace handfast {

inline bool reaches_start(const Street& street, Box box) {
  return street.at_start && box.min.x <= Fixed{};
}
inline bool reaches_end(const Street& street, Box box) {
  return street.at_end && box.max.x >= street.size.x;
}

// Calls visit(street, shift) for this street, and for a neighbour that the region comes near.
inline void for_each_street_in(const World& world, StreetId id, Box region, auto&& visit) {
  constexpr Fixed kOverhang = Fixed::from_int(kSeamOverhang);
  const Street& street = world.street(id);
  visit(street, Vec2{});
  if (street.at_start && region.min.x <= kOverhang) {
    visit(world.street(street.at_start->to), -street.at_start->shift);
  }
  if (street.at_end && region.max.x >= street.size.x - kOverhang) {
    visit(world.street(street.at_end->to), -street.at_end->shift);
  }
}

// Calls visit(object, shift) for the objects placed in those streets.
inline void for_each_object_near(const World& world, StreetId id, Box region, auto&& visit) {
  for_each_street_in(world, id, region, [&](const Street& street, Vec2 shift) {
    for (const Object& object : street.objects) visit(object, shift);
  });
}

// Likewise, for one class.
inline void for_each_near(const World& world, ObjectClass kind, StreetId id, Box region,
                          auto&& visit) {
  for_each_street_in(world, id, region, [&](const Street& street, Vec2 shift) {
    street.for_each(kind, [&](const Object& object) { visit(object, shift); });
  });
}

inline void for_each_awake_street(const World& world, const State& state, auto&& visit) {
  for (const auto& row : state.awake) {
    visit(world.street(static_cast<StreetId>(row.id - kFirstStreetEntity)));
  }
}

inline void for_each_awake(const World& world, const State& state, ObjectClass kind, auto&& visit) {
  for_each_awake_street(world, state, [&](const Street& street) { street.for_each(kind, visit); });
}

inline void for_each_awake_object(const World& world, const State& state, auto&& visit) {
  for (const auto& row : state.awake) {
    const auto id = static_cast<StreetId>(row.id - kFirstStreetEntity);
    for (const Object& object : world.street(id).objects) visit(object);
  }
}

}  // namespace handfast
