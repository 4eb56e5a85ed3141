#include "client/render/murals/skins.hpp"

#include <cstddef>

#include "client/render/budget.hpp"
#include "client/render/moment.hpp"
#include "client/render/murals/panels.hpp"
#include "common/level/art.hpp"
#include "common/sim/prop_shapes.hpp"
#include "common/sim/queries.hpp"

namespace handfast::render {
namespace {

// Just before their models' ornaments. A door's is still behind the masonry that it slides into.
constexpr float kCrateFront = 0.84F;
constexpr float kDoorFront = kStreetFront - 0.05F;
constexpr std::size_t kVerticesInColumn = 6;

Columns columns_under(const Decal& decal, const Street& street, auto&& station_of) {
  const auto [first, end] = columns_of(decal, street);
  Columns columns{first};
  for (int x = first; x <= end; ++x) columns.stations.push_back(station_of(static_cast<float>(x)));
  return columns;
}

vec2 slide_of(const Object& door, const State& state) {
  return upright(door_box(door, state.devices.get(door.id), state.tick).min - door.area.min);
}

}  // namespace

Wardrobe::Wardrobe(const World& world) : world_{world} {
  for (std::size_t id = 0; id < world.streets().size(); ++id) {
    const Art* art = world.streets()[id].art.get();
    if (art == nullptr) continue;
    for (const WornDecal& worn : art->worn) {
      const Object* object = world.find_object(worn.object);
      if (object == nullptr || object->street != id) continue;
      if (object->kind == ObjectClass::Crate || object->kind == ObjectClass::Door) {
        wearers_.push_back({object, art, &art->decals[worn.decal]});
      }
    }
  }
}

std::vector<Skin> Wardrobe::skins_in(const Frame& frame, const View& view,
                                     const Neighbourhood& neighbourhood) const {
  std::vector<Skin> skins;
  std::size_t columns = 0;
  for (const Wearer& wearer : wearers_) {
    if (columns * kVerticesInColumn >= kMostVertices) break;
    const Object& object = *wearer.object;
    const bool is_crate = object.kind == ObjectClass::Crate;
    const Place place = is_crate ? locate(world_, *frame.current, object) : object.place();
    if (neighbourhood.solidity_of(place.street) < 0.5F) continue;
    const vec2 home = upright(object.area.foot());
    Spot spot{place.street, home};
    if (is_crate) {
      spot = spot_between(world_, frame, object.id, locate(world_, earlier(frame), object), place);
    } else {
      spot.position +=
          mix(slide_of(object, earlier(frame)), slide_of(object, *frame.current), frame.between);
    }
    const Station foot = station_at(world_, spot);
    const float reach = length(upright(object.area.size())) + 1;
    if (!view.sees({foot.origin - reach, foot.origin + reach})) continue;

    // A crate stands straight, and a door follows the street's curve.
    const auto station_of = [&](float x) {
      const vec2 from_foot = vec2{x, 0} - home;
      return is_crate ? Station{foot.point({from_foot, 0}), foot.along}
                      : station_at(world_, spot.street, spot.position + from_foot);
    };
    skins.push_back({wearer.art, wearer.decal,
                     columns_under(*wearer.decal, world_.street(object.street), station_of),
                     is_crate ? kCrateFront : kDoorFront});
    columns += skins.back().columns.stations.size();
  }
  return skins;
}

}  // namespace handfast::render
