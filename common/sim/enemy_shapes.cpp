#include "common/sim/enemy_shapes.hpp"

#include <algorithm>

#include "common/sim/systems/devices.hpp"
#include "common/sim/tuning/enemies.hpp"

namespace handfast {

Box enemy_box(const Object& object, const Enemy& enemy) {
  return box_on(enemy.body.position, breed_of(object).size);
}

bool enemy_overlaps(const World& world, const State& state, StreetId street, const Polygon& shape) {
  return std::ranges::any_of(state.enemies, [&](const auto& row) {
    const auto feet = world.seen_from(street, row.value.body.place());
    return feet && overlaps(shape, box_on(*feet, breed_of(world.object(row.id)).size));
  });
}

Box reach_box(const Object& object, const Enemy& enemy) {
  const Box reach = breed_of(object).work.reach;
  return box_around(as_facing(enemy, reach.min), as_facing(enemy, reach.max)) + enemy.body.position;
}

std::optional<Box> danger_box(const Object& object, const Enemy& enemy) {
  if (enemy.act != Act::WindingUp && enemy.act != Act::Striking) return std::nullopt;
  const Deed deed = breed_of(object).work.deed;
  if (deed == Deed::Strike) return reach_box(object, enemy);
  if (deed != Deed::Dive) return std::nullopt;
  return enemy_box(object, enemy) + (enemy.act == Act::WindingUp ? enemy.aim : Vec2{});
}

Ticks act_length(const Breed& breed, Act act) {
  switch (act) {
    case Act::Turning: return breed.turn;
    case Act::WindingUp: return breed.work.wind_up;
    case Act::Striking: return breed.work.lasts;
    case Act::Recovering: return breed.work.recovery;
    case Act::Open: return breed.work.opening;
    case Act::Beaten: return tuning::kBeatenTicks;
    default: return 0;
  }
}

bool is_dormant(const State& state, const Object& object) {
  const bool is_wired = std::ranges::count(object.wires, Property::WiredTo, &Wire::port) > 0;
  return is_wired && !is_powered(state, object);
}

}  // namespace handfast
