#include "common/sim/prop_shapes.hpp"

#include <algorithm>
#include <cstdint>

#include "common/level/bridges.hpp"
#include "common/sim/tracks.hpp"
#include "common/sim/tuning.hpp"
#include "common/sim/tuning/story.hpp"

namespace handfast {
namespace {

// Most props are at one end of their travel, and a division is slow.
Fixed share_of(std::int64_t part, std::int64_t whole) {
  if (part == 0) return {};
  return part == whole ? 1_fx : Fixed::ratio(part, whole);
}

Fixed share_since(Tick moment, Ticks duration, Tick tick) {
  if (moment == kNever || tick < moment) return {};
  if (moment == kLongAgo) return 1_fx;
  return share_of(std::min(tick - moment, duration), duration);
}

}  // namespace

bool is_wired(const Object& prop) {
  return std::ranges::any_of(prop.wires,
                             [](const Wire& wire) { return wire.port == Property::WiredTo; });
}

bool follows_its_wires(const Object& prop) {
  return prop.kind == ObjectClass::Door || prop.kind == ObjectClass::Bridge ||
         (prop.kind == ObjectClass::ShiftingWall && is_wired(prop));
}

Ticks travel_time(const Object& prop) {
  if (prop.kind == ObjectClass::Bridge) return tuning::kBridgeExtendTicks;
  return prop.ticks(Property::Delay) + prop.ticks(Property::Seconds);
}

Ticks travelled(const Object& prop, const Device& device, Tick tick) {
  const Ticks elapsed = tick > device.since ? tick - device.since : 0;
  if (prop.kind == ObjectClass::Platform) return device.run + (device.on ? elapsed : 0);
  const Ticks whole_way = travel_time(prop);
  if (prop.kind == ObjectClass::Bridge && !is_wired(prop)) return whole_way;
  return std::min(whole_way,
                  device.on ? device.run + elapsed : device.run - std::min(device.run, elapsed));
}

bool is_at_rest(const Object& prop, const Device& device, Tick tick) {
  if (!follows_its_wires(prop)) return !device.on;
  if (prop.kind == ObjectClass::Bridge && !is_wired(prop)) return true;
  return travelled(prop, device, tick) == (device.on ? travel_time(prop) : 0);
}

Box platform_box(const Object& platform, const Device& device, Tick tick) {
  const Vec2 size{platform.number(Property::Width), platform.number(Property::Height)};
  const Vec2 top = platform_top(platform, device.diverted, travelled(platform, device, tick));
  return box_on(top + Vec2{{}, size.y}, size);
}

Box door_box(const Object& door, const Device& device, Tick tick) {
  Vec2 slide{door.number(Property::SlideX), door.number(Property::SlideY)};
  if (slide == Vec2{}) slide.y = -door.area.size().y;
  return door.area + slide * share_of(travelled(door, device, tick), travel_time(door));
}

Ticks wall_ticks_slid(const Object& wall, const Device& device, Tick tick) {
  const Ticks delay = wall.ticks(Property::Delay);
  const Ticks slide = wall.ticks(Property::Seconds);
  if (is_wired(wall)) return std::max(travelled(wall, device, tick), delay) - delay;
  if (!device.on || tick < device.since + delay) return 0;

  const Ticks leg = slide + wall.ticks(Property::Pause);
  const Ticks spent = (tick - device.since - delay) % (2 * leg);
  return spent < leg ? std::min(spent, slide) : slide - std::min(spent - leg, slide);
}

Fixed wall_travel(const Object& wall, const Device& device, Tick tick) {
  // Smoothstep, in whole numbers so that a slow wall does not judder.
  const std::int64_t whole = wall.ticks(Property::Seconds);
  const std::int64_t part = wall_ticks_slid(wall, device, tick);
  return share_of(part * part * (3 * whole - 2 * part), whole * whole * whole);
}

Box wall_box(const Object& wall, const Device& device, Tick tick) {
  const Vec2 slide{wall.number(Property::SlideX), wall.number(Property::SlideY)};
  return wall.area + slide * wall_travel(wall, device, tick);
}

std::optional<Box> crate_stop_box(const Object& object) {
  if (object.kind == ObjectClass::Kerb) {
    Box box = object.area;
    box.min.y = std::min(box.min.y, box.max.y - tuning::kLeastKerbHeight);
    return box;
  }
  if (object.choice<WorkedBy>(Property::WorkedBy) == WorkedBy::Hand) return std::nullopt;
  return box_on(object.area.foot(), tuning::kDrumSize);
}

int side_of(const Object& prop) { return prop.whole(Property::Side) == 0 ? 1 : -1; }

Fixed tree_fall(const Device& device, Tick tick) {
  const Fixed time = share_since(device.broke_at, tuning::kTreeFallTicks, tick);
  return time * time;
}

Edge fallen_trunk(const Object& tree) {
  const Vec2 foot = tree.area.foot();
  const Box trunk = box_around(foot, foot + Vec2{tree.area.size().y * side_of(tree), {}});
  return {.from = trunk.min, .to = trunk.max, .one_way = true};
}

Rope bridge_rope(const Object& bridge, const State& state) {
  const BridgeLoad* load = state.bridge_loads.find(bridge.id);
  if (load == nullptr) return bridge.resting ? *bridge.resting : hang_bridge(bridge, {});

  Fixed riders;
  for (const Fixed weight : load->weights) riders += weight / tuning::kRiderWeight;
  const Fixed sag = bridge.number(Property::Stretch) * std::min(riders, tuning::kMostStretchWeight);
  return hang_bridge(bridge, load->weights, sag);
}

Fixed bridge_extent(const Object& bridge, const Device& device, Tick tick) {
  return share_of(travelled(bridge, device, tick), travel_time(bridge));
}

Fixed bridge_swing(const Device& device, Tick tick) {
  const Fixed time = share_since(device.broke_at, tuning::kBridgeSwingTicks, tick);
  return time * time;
}

std::optional<Box> ladder_box(const Object& object, const State& state) {
  if (object.kind == ObjectClass::Ladder) return object.area;
  if (object.kind != ObjectClass::Bridge) return std::nullopt;
  if (bridge_swing(state.devices.get(object.id), state.tick) < 1_fx) return std::nullopt;
  const int side = side_of(object);
  const Vec2 anchor = object.points[side > 0 ? 1 : 0];
  return box_around(anchor, anchor + Vec2{Fixed::from_int(-side), bridge_length(object)});
}

Box crate_box(const Object& crate, const Body& body) {
  return box_on(body.position, crate.area.size());
}

}  // namespace handfast
