// Turns the props of a state into the pieces that Solids' queries see.

#include "common/sim/nearby.hpp"
#include "common/sim/outcrop.hpp"
#include "common/sim/prop_shapes.hpp"
#include "common/sim/solids.hpp"
#include "common/sim/tuning.hpp"

namespace handfast {
namespace {

Polygon top_of(Box box) { return one_sided_line(box.min, {box.max.x, box.min.y}); }

void set_motion(Piece& piece, Vec2 motion) {
  piece.motion = motion;
  piece.rise = std::max(-motion.y, Fixed{});
}

void place_crate(Piece& piece, const Object& crate, const Body& body) {
  piece.street = body.street;
  piece.bounds = crate_box(crate, body);
  piece.shape = polygon_of(piece.bounds);
  piece.rests_on = body.ground;
}

}  // namespace

// NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): storage_ is raw memory
Solids::Solids(const World& world, const State& state) : world_{world} {
  pieces_.reserve(kUsualPieces);
  gather(state);
}

void Solids::gather(const State& state) {
  pieces_.clear();
  for_each_awake_object(world_, state, [&](const Object& prop) { add_prop(prop, state); });
  for (const auto& [id, crate] : state.crates) {
    place_crate(pieces_.emplace_back(Piece{.owner = id, .is_crate = true}), world_.object(id),
                crate.body);
  }
  for (const auto& [id, outcrop] : state.spawned.outcrops) {
    if (!is_standing(outcrop, state.tick)) continue;
    if (const auto shape = outcrop_shape(id, outcrop)) {
      pieces_.push_back({id, outcrop.street, *shape, bounds_of(*shape)});
    }
  }
}

void Solids::move_crate(EntityId id, const Body& body, Vec2 motion) {
  Piece& piece = *std::ranges::find(pieces_, id, &Piece::owner);
  place_crate(piece, world_.object(id), body);
  set_motion(piece, motion);
}

void Solids::add_prop(const Object& prop, const State& state) {
  const auto add_mover = [&](auto&& box_at) {
    const Device device = state.devices.get(prop.id);
    const Box box = box_at(prop, device, state.tick);
    Piece& piece = add(prop, prop.flag(Property::OneWay) ? top_of(box) : polygon_of(box));
    set_motion(piece, box.min - box_at(prop, device, state.tick - 1).min);
  };

  switch (prop.kind) {
    case ObjectClass::Platform: add_mover(platform_box); break;
    case ObjectClass::Door: add_mover(door_box); break;
    case ObjectClass::ShiftingWall: add_mover(wall_box); break;
    case ObjectClass::LightLedge:
      if (state.devices.get(prop.id).on) add(prop, top_of(prop.area));
      break;
    case ObjectClass::Kerb:
    case ObjectClass::Winch:
      if (const auto box = crate_stop_box(prop))
        add(prop, polygon_of(*box)).stops_only_crates = true;
      break;
    case ObjectClass::Ladder: add(prop, top_of(prop.area)); break;
    case ObjectClass::Bridge: add_bridge(prop, state); break;
    case ObjectClass::Thicket:
      if (!state.devices.get(prop.id).on) add(prop, polygon_of(prop.area));
      break;
    case ObjectClass::Tree: {
      const Device device = state.devices.get(prop.id);
      const Edge trunk = fallen_trunk(prop);
      if (device.broke_at == kNever) add(prop, polygon_of(prop.area));
      if (tree_fall(device, state.tick) == 1_fx) add(prop, one_sided_line(trunk.from, trunk.to));
      break;
    }
    default: break;
  }
}

void Solids::add_bridge(const Object& bridge, const State& state) {
  const Device device = state.devices.get(bridge.id);
  if (device.broke_at != kNever) {
    if (const auto ladder = ladder_box(bridge, state)) add(bridge, top_of(*ladder));
    return;
  }

  const Rope rope = bridge_rope(bridge, state);
  const auto count = static_cast<std::int64_t>(rope.segments);
  const Fixed out = bridge_extent(bridge, device, state.tick) * count;
  const bool from_right = side_of(bridge) > 0;
  for (std::int64_t i = 0; i < count && Fixed::from_int(i) < out; ++i) {
    const Vec2 near = rope.joints[from_right ? count - i : i];
    const Vec2 far = lerp(near, rope.joints[from_right ? count - i - 1 : i + 1],
                          std::min(out - Fixed::from_int(i), 1_fx));
    add(bridge, from_right ? one_sided_line(far, near) : one_sided_line(near, far)).rise =
        tuning::kBridgeRise * (1_fx + bridge.number(Property::Stretch));
  }
}

Piece& Solids::add(const Object& owner, const Polygon& shape) {
  const Surface surface{owner.choice<Material>(Property::Material), owner.flag(Property::Rough)};
  return pieces_.emplace_back(Piece{owner.id, owner.street, shape, bounds_of(shape), surface});
}

}  // namespace handfast
