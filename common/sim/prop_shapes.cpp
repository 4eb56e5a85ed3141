#include "common/sim/prop_shapes.hpp"

#include <algorithm>

#include "common/sim/tuning.hpp"

namespace handfast {
namespace {

Fixed share_since(Tick moment, Ticks duration, Tick tick) {
  if (moment == kNever || tick < moment) return {};
  if (moment == kLongAgo) return 1_fx;
  return Fixed::ratio(std::min(tick - moment, duration), duration);
}

Vec2 along_track(const Object& platform, Ticks running) {
  const auto last = static_cast<std::int64_t>(platform.points.size()) - 1;
  const std::int64_t spacing = platform.spacing.raw;
  const std::int64_t length = spacing * last;
  const bool loops = platform.points.front() == platform.points.back();
  // In 64 bits until it is reduced: a room may run for months.
  std::int64_t distance = std::int64_t{running} * platform.number(Property::Speed).raw /
                          kTicksPerSecond % (loops ? length : 2 * length);
  if (distance > length) distance = 2 * length - distance;
  const std::int64_t index = std::min(distance / spacing, last - 1);
  return lerp(platform.points[index], platform.points[index + 1],
              Fixed::ratio(distance - index * spacing, spacing));
}

Fixed bridge_length(const Object& bridge) {
  return rope_length(bridge.points[0], bridge.points[1], bridge.number(Property::Hang));
}

}  // namespace

bool is_wired(const Object& prop) {
  return std::ranges::any_of(prop.wires,
                             [](const Wire& wire) { return wire.port == Property::WiredTo; });
}

Ticks travel_time(const Object& prop) {
  return prop.kind == ObjectClass::Bridge ? tuning::kBridgeExtendTicks
                                          : prop.ticks(Property::Seconds);
}

Ticks travelled(const Object& prop, const Device& device, Tick tick) {
  const Ticks elapsed = tick > device.since ? tick - device.since : 0;
  if (prop.kind == ObjectClass::Platform) return device.run + (device.on ? elapsed : 0);
  const Ticks whole_way = travel_time(prop);
  if (prop.kind == ObjectClass::Bridge && !is_wired(prop)) return whole_way;
  return std::min(whole_way,
                  device.on ? device.run + elapsed : device.run - std::min(device.run, elapsed));
}

Box platform_box(const Object& platform, const Device& device, Tick tick) {
  const Vec2 size{platform.number(Property::Width), platform.number(Property::Height)};
  const Vec2 top = along_track(platform, travelled(platform, device, tick));
  return box_on(top + Vec2{{}, size.y}, size);
}

Box door_box(const Object& door, const Device& device, Tick tick) {
  Vec2 slide{door.number(Property::SlideX), door.number(Property::SlideY)};
  if (slide == Vec2{}) slide.y = -door.area.size().y;
  return door.area + slide * Fixed::ratio(travelled(door, device, tick), travel_time(door));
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
  const std::int32_t inner_joints = bridge.whole(Property::Segments) - 1;
  BridgeLoad load = state.bridge_loads.get(bridge.id);
  for (Fixed& weight : load.weights) weight += Fixed::ratio(1, inner_joints);
  return hang_rope(bridge.points[0], bridge.points[1], bridge_length(bridge),
                   std::span{load.weights}.first(inner_joints));
}

Fixed bridge_extent(const Object& bridge, const Device& device, Tick tick) {
  return Fixed::ratio(travelled(bridge, device, tick), travel_time(bridge));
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
