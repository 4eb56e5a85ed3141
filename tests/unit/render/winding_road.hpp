#pragma once

#include "client/render/space.hpp"

namespace handfast::render {

constexpr double kRoadHeight = 20;
constexpr double kRoadFloor = 14;  // in each map

// Two level streets joined by a seam. The first runs east, then turns right round towards the
// camera; the second turns back the other way. `rise` lifts the second one's map.
inline World winding_road(Fixed rise = 3_fx) {
  const auto street = [](std::string name, PathSpec spec, Fixed base_height) {
    Street made{.name = std::move(name), .path = Path{std::move(spec)}, .base_height = base_height};
    made.size = {Fixed::from_int(static_cast<int>(made.path.length())),
                 Fixed::nearest(kRoadHeight)};
    const Box ground{{{}, Fixed::nearest(kRoadFloor) + base_height}, made.size};
    made.blocks.push_back({polygon_of(ground)});
    made.edges.push_back({ground.min, {ground.max.x, ground.min.y}});
    return made;
  };
  Street first = street("first", {{{0, 0}, {30, 0}, {60, 0}, {80, 20}, {60, 40}, {40, 40}}}, {});
  const PathPoint end = first.path.at(first.size.x.to_double());
  Street second = street(
      "second",
      {.nodes = {end.position, {15, 55}, {30, 80}, {90, 85}}, .start_heading = end.heading}, rise);
  first.next_name = second.name;
  first.objects.push_back(make_object(ObjectClass::Checkpoint, "start", box_on({4_fx, 14_fx}, {})));
  first.objects.back().set(Property::Start, 1);
  return World::assemble("winding", {first, second}).value();
}

// On the floor, `tiles` along the whole road.
inline Place along_road(const World& world, double tiles) {
  const Vec2 position{Fixed::nearest(tiles), Fixed::nearest(kRoadFloor)};
  const Street& first = world.street(0);
  return position.x < first.size.x ? Place{0, position} : Place{1, position + first.at_end->shift};
}

inline double road_length(const World& world) {
  return (world.street(0).size.x + world.street(1).size.x).to_double();
}

}  // namespace handfast::render
