#include "common/level/districts.hpp"

#include <optional>

namespace handfast {
namespace {

Fixed start_of(const Object& district) { return district.area.foot().x; }

const Object* last_district(const Street& street, std::optional<Fixed> up_to) {
  const Object* last = nullptr;
  street.for_each(ObjectClass::District, [&](const Object& district) {
    if (up_to && start_of(district) > *up_to) return;
    if (last == nullptr || start_of(district) >= start_of(*last)) last = &district;
  });
  return last;
}

const Object* first_district(const Street& street) {
  const Object* first = nullptr;
  street.for_each(ObjectClass::District, [&](const Object& district) {
    if (first == nullptr || start_of(district) < start_of(*first)) first = &district;
  });
  return first;
}

}  // namespace

const Object* district_at(const World& world, Place place) {
  const Street& home = world.street(place.street);
  if (const Object* passed = last_district(home, place.position.x)) return passed;
  for (const Street* street = &home; street->at_start;) {
    street = &world.street(street->at_start->to);
    if (const Object* earlier = last_district(*street, std::nullopt)) return earlier;
    if (street == &home) break;  // the streets make a ring
  }
  return first_district(home);
}

}  // namespace handfast
