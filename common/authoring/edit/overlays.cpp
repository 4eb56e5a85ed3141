#include "common/authoring/edit/overlays.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "common/authoring/point_of.hpp"
#include "common/sim/prop_shapes.hpp"
#include "common/sim/tracks.hpp"
#include "common/sim/tuning.hpp"

namespace handfast::edit {
namespace {

constexpr Ticks kLookAhead = 600 * kTicksPerSecond;
// Things that were placed by eye to touch may overlap by this much.
constexpr Vec2 kGraze{0.05_fx, 0.05_fx};

Bounds bounds_from(Box box) { return {point_of(box.min), point_of(box.max)}; }

// Appends the parts of a block's edge that no edge of the street lies along.
void add_missing_parts(const Street& street, Vec2 from, Vec2 to, std::vector<Segment>& missing) {
  constexpr double kNear = 0.001;  // tiles
  const Point start = point_of(from);
  const double whole = length(point_of(to) - start);
  if (whole < kNear) return;
  const Point along = (point_of(to) - start) * (1 / whole);
  std::vector<std::pair<double, double>> kept{{whole, whole}};
  street.edge_grid.for_each_near(box_around(from, to), [&](std::uint32_t index) {
    const Point first = point_of(street.edges[index].from) - start;
    const Point last = point_of(street.edges[index].to) - start;
    const Point heading = (last - first) * (1 / length(last - first));
    const bool is_in_line = std::abs(cross(heading, first)) < kNear &&
                            std::abs(cross(heading, first - along * whole)) < kNear;
    if (is_in_line && dot(heading, along) > 0)
      kept.emplace_back(dot(first, along), dot(last, along));
  });
  std::ranges::sort(kept);
  double reached = 0;
  for (const auto& [begin, end] : kept) {
    const double until = std::min(begin, whole);
    if (until > reached + kNear)
      missing.push_back({start + along * reached, start + along * until});
    reached = std::max(reached, end);
  }
}

bool is_mover(const Object& object) {
  return object.kind == ObjectClass::Platform || object.kind == ObjectClass::Door ||
         object.kind == ObjectClass::ShiftingWall;
}

Box box_at(const Object& mover, Tick tick) {
  constexpr Device kRunning{.on = true, .since = 0};
  if (mover.kind == ObjectClass::Platform) return platform_box(mover, kRunning, tick);
  return mover.kind == ObjectClass::Door ? door_box(mover, kRunning, tick)
                                         : wall_box(mover, kRunning, tick);
}

Ticks period_of(const Object& mover) {
  if (follows_its_wires(mover)) return travel_time(mover);
  const Ticks pause = mover.ticks(Property::Pause);
  if (mover.kind == ObjectClass::ShiftingWall) return 2 * (mover.ticks(Property::Seconds) + pause);
  const std::int64_t speed = mover.number(Property::Speed).raw;
  const std::int64_t legs = mover.points.front() == mover.points.back() ? 1 : 2;
  const std::int64_t way = legs * track_of(mover).length() * kTicksPerSecond;
  return static_cast<Ticks>((way + speed - 1) / speed + legs * pause);
}

// All that a box of that size covers as its middle goes straight from one point to another.
Polyline smear(Point from, Point to, Point size) {
  if (from.x > to.x) std::swap(from, to);
  const Point down{size.x / 2, size.y / 2};
  const Point up{size.x / 2, -size.y / 2};
  if (from.y <= to.y) return {from - down, from + up, to + up, to + down, to - up, from - up};
  return {from - down, to - down, to + up, to + down, from + down, from - up};
}

// The middle of a platform, about once a tile along a track.
Polyline middles_along(std::span<const Vec2> tops, double height) {
  constexpr std::size_t kStride = 8;
  Polyline middles;
  for (std::size_t i = 0; i < tops.size() + kStride - 1; i += kStride) {
    middles.push_back(point_of(tops[std::min(i, tops.size() - 1)]) + Point{0, height / 2});
  }
  return middles;
}

Mover mover_of(const Object& object) {
  Mover mover{object.id, period_of(object)};
  const Point size = point_of(box_at(object, 0).size());
  const auto sweep = [&](const Polyline& path) {
    for (std::size_t i = 1; i < path.size(); ++i)
      mover.swept.push_back(smear(path[i - 1], path[i], size));
  };
  if (object.kind == ObjectClass::Platform) {
    mover.path = middles_along(object.points, size.y);
    if (object.branch) sweep(middles_along(object.branch->points, size.y));
  } else {
    mover.path = {point_of(object.area.centre()),
                  point_of(box_at(object, travel_time(object)).centre())};
  }
  sweep(mover.path);
  return mover;
}

Box range_of(const Object& mover) {
  if (mover.kind != ObjectClass::Platform)
    return box_around(mover.area, box_at(mover, travel_time(mover)));
  return grown(mover.area, box_at(mover, 0).size());
}

Box core_at(const Object& mover, Tick tick) { return grown(box_at(mover, tick), Vec2{} - kGraze); }

std::optional<Collision> against_terrain(const Street& street, const Object& platform) {
  const Ticks last = std::min(period_of(platform), kLookAhead);
  for (Tick tick = 0; tick <= last; ++tick) {
    const Box box = core_at(platform, tick);
    bool hits = false;
    street.block_grid.for_each_near(box, [&](std::uint32_t index) {
      const Polygon& shape = street.blocks[index].shape;
      hits = hits || (shape.is_closed() && overlaps(shape, box));
    });
    if (hits) return Collision{platform.id, kNoEntity, tick, bounds_from(box_at(platform, tick))};
  }
  return std::nullopt;
}

std::optional<Collision> between(const Object& platform, const Object& other) {
  if (!touches(range_of(platform), range_of(other))) return std::nullopt;
  // Periods are seldom whole ticks, so two movers may drift into each other long after they repeat.
  const bool comes_to_rest = follows_its_wires(other);
  const Ticks last =
      comes_to_rest ? std::min(period_of(platform) + period_of(other), kLookAhead) : kLookAhead;
  for (Tick tick = 0; tick <= last; ++tick) {
    if (overlaps(core_at(platform, tick), box_at(other, tick))) {
      return Collision{platform.id, other.id, tick, bounds_from(box_at(platform, tick))};
    }
  }
  return std::nullopt;
}

Polyline joints_of(const Rope& rope) {
  Polyline joints;
  for (std::size_t i = 0; i <= rope.segments; ++i) joints.push_back(point_of(rope.joints[i]));
  return joints;
}

}  // namespace

std::vector<Segment> cancelled_edges(const Street& street) {
  std::vector<Segment> missing;
  for (const Block& block : street.blocks) {
    for (std::size_t i = 0; i < block.shape.count; ++i) {
      if (!block.shape.is_solid(i)) continue;
      add_missing_parts(street, block.shape.edge_start(i), block.shape.edge_end(i), missing);
    }
  }
  return missing;
}

std::vector<Mover> movers_of(const World& world, StreetId street) {
  std::vector<Mover> movers;
  for (const Object& object : world.street(street).objects) {
    if (is_mover(object)) movers.push_back(mover_of(object));
  }
  return movers;
}

Bounds mover_at(const World& world, EntityId mover, Tick tick) {
  return bounds_from(box_at(world.object(mover), tick));
}

std::vector<Collision> collisions_of(const World& world, StreetId street) {
  std::vector<Collision> collisions;
  const std::vector<Object>& objects = world.street(street).objects;
  for (const Object& platform : objects) {
    if (platform.kind != ObjectClass::Platform) continue;
    if (const auto found = against_terrain(world.street(street), platform))
      collisions.push_back(*found);
    for (const Object& other : objects) {
      if (!is_mover(other) || (other.kind == ObjectClass::Platform && other.id <= platform.id))
        continue;
      if (const auto found = between(platform, other)) collisions.push_back(*found);
    }
  }
  return collisions;
}

BridgeRange range_of_bridge(const World& world, EntityId bridge) {
  const Object& object = world.object(bridge);
  BridgeRange range{joints_of(bridge_rope(object, {}))};
  range.lowest = range.at_rest;
  for (std::size_t joint = 1; joint + 1 < range.lowest.size(); ++joint) {
    State loaded;
    loaded.bridge_loads[bridge].weights[joint - 1] =
        tuning::kRiderWeight * static_cast<int>(kSeats);
    range.lowest[joint] = joints_of(bridge_rope(object, loaded))[joint];
  }
  return range;
}

}  // namespace handfast::edit
