#include "common/sim/triggers.hpp"

#include "common/sim/prop_shapes.hpp"
#include "common/sim/tuning/tools.hpp"

namespace handfast {

std::optional<Vec2> knot_of(const Object& bridge, const State& state) {
  if (bridge.kind != ObjectClass::Bridge || !bridge.flag(Property::Fragile)) return std::nullopt;
  const Device device = state.devices.get(bridge.id);
  if (device.broke_at != kNever || bridge_extent(bridge, device, state.tick) < 1_fx) {
    return std::nullopt;
  }
  return bridge.points[side_of(bridge) > 0 ? 0 : 1] - Vec2{{}, tuning::kKnotHeight};
}

std::optional<Vec2> trigger_of(const Object& object, const State& state) {
  const bool is_ready = (object.kind == ObjectClass::Target && !state.devices.get(object.id).on) ||
                        (object.kind == ObjectClass::Lever && object.flag(Property::Fragile));
  if (is_ready) return object.area.foot() - Vec2{{}, tuning::kTargetHeight};
  return knot_of(object, state);
}

std::optional<Box> kindling_of(const Object& object, const State& state) {
  if (const auto knot = knot_of(object, state)) return Box{*knot, *knot};
  const bool burns = object.kind == ObjectClass::Thicket ||
                     (object.kind == ObjectClass::Tree && object.flag(Property::Fragile));
  if (!burns) return std::nullopt;
  const Device device = state.devices.get(object.id);
  if (device.on || device.broke_at != kNever) return std::nullopt;
  return object.area;
}

}  // namespace handfast
