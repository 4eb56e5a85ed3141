#include "client/render/space.hpp"

namespace handfast::render {

namespace {

// Floats are finest near 0, and a plan may be drawn millions of tiles from there.
PlanPoint origin_of(const World& world) {
  constexpr double kStep = 4096;
  const std::vector<PlanPoint>& nodes = world.street(0).path.spec().nodes;
  if (nodes.empty()) return {};
  return PlanPoint{std::trunc(nodes[0].x / kStep), std::trunc(nodes[0].y / kStep)} * kStep;
}

}  // namespace

Station station_at(const World& world, StreetId street, vec2 position) {
  const Street* home = &world.street(street);
  const bool before = position.x < 0;
  const std::optional<Seam>& seam = before ? home->at_start : home->at_end;
  if (seam && (before || position.x > home->size.x.to_float())) {
    position += upright(seam->shift);
    home = &world.street(seam->to);
  }
  const PathPoint point = home->path.at(position.x);
  const PlanPoint place = point.position - origin_of(world);
  return {vec3{place.x, home->altitude(-position.y), place.y},
          vec3{point.heading.x, 0, point.heading.y}};
}

}  // namespace handfast::render
