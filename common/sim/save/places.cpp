#include "common/sim/save/places.hpp"

#include <algorithm>

#include "common/level/ways.hpp"
#include "common/sim/tuning.hpp"

namespace handfast {
namespace {

bool is_landmark(const Object& object) {
  return object.kind == ObjectClass::Checkpoint || is_way(object.kind);
}

// A street's base height is that of its bottom edge, so rows added on top move nothing.
Vec2 corner_of(const Street& street, bool at_end) {
  return {at_end ? street.size.x : Fixed{}, street.size.y};
}

Place kept_within(const World& world, Place place) {
  constexpr Fixed kHighest = -1000_fx;
  const Vec2 size = world.street(place.street).size;
  Vec2& at = place.position;
  at = {std::clamp(at.x, Fixed{}, size.x - Fixed::from_raw(1)),
        std::clamp(at.y, kHighest, size.y + tuning::kFallDepth)};
  return place;
}

}  // namespace

SavedPlace describe(const World& world, Place place) {
  constexpr Fixed kOutOfSight = 20'000_fx;
  const Street& street = world.street(place.street);
  const Fixed x = place.position.x;
  const Fixed to_start = street.at_start ? x : kOutOfSight;
  const Fixed to_end = street.at_end ? street.size.x - x : kOutOfSight;
  SavedPlace told{.street = street.name, .is_near_end = to_end < to_start};
  told.from_corner = place.position - corner_of(street, told.is_near_end);

  Fixed nearest = std::min(to_start, to_end);
  for (const Object& object : street.objects) {
    const Vec2 offset = place.position - object.area.foot();
    if (!is_landmark(object) || abs(offset.x) >= nearest) continue;
    nearest = abs(offset.x);
    told.landmark = object.name;
    told.from_landmark = offset;
  }
  return told;
}

std::optional<Place> find_place(const World& world, const SavedPlace& place) {
  const Object* landmark = world.find_object(place.landmark);
  if (landmark != nullptr && is_landmark(*landmark)) {
    return kept_within(world, {landmark->street, landmark->area.foot() + place.from_landmark});
  }
  const auto street = world.find_street(place.street);
  if (!street) return std::nullopt;
  const Vec2 corner = corner_of(world.street(*street), place.is_near_end);
  return kept_within(world, {*street, corner + place.from_corner});
}

}  // namespace handfast
