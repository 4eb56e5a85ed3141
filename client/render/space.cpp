#include "client/render/space.hpp"

namespace handfast::render {

Station station_at(const World& world, StreetId street, vec2 position) {
  const Street* home = &world.street(street);
  const bool before = position.x < 0;
  const std::optional<Seam>& seam = before ? home->at_start : home->at_end;
  if (seam && (before || position.x > home->size.x.to_float())) {
    position += upright(seam->shift);
    home = &world.street(seam->to);
  }
  const PathPoint point = home->path.at(position.x);
  return {vec3{point.position.x, home->altitude(-position.y), point.position.y},
          vec3{point.heading.x, 0, point.heading.y}};
}

}  // namespace handfast::render
