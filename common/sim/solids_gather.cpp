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
Solids::Solids(const World& world, const State& state, Effort* effort)
    : world_{world}, effort_{effort} {
  pieces_.reserve(kUsualPieces);
  gather(state);
}

void Solids::gather(const State& state) {
  if (is_spent()) return;
  pieces_.clear();
  movers_ = {add_movers(state, ObjectClass::Platform, platform_box),
             add_movers(state, ObjectClass::Door, door_box),
             add_movers(state, ObjectClass::ShiftingWall, wall_box)};
  for_each_awake_street(world_, state, [&](const Street& street) { add_fixtures(street, state); });
  crates_ = add_crates(state);
  for (const auto& [id, outcrop] : state.spawned.outcrops) {
    if (!is_standing(outcrop, state.tick)) continue;
    if (const auto shape = outcrop_shape(id, outcrop)) {
      pieces_.push_back({id, outcrop.street, *shape, bounds_of(*shape)});
    }
  }
  index_.clear();
  for (const Piece& piece : pieces_) add_to_index(piece);
  spend(4 * kEffortOfPiece * (pieces_.size() + state.awake.size()));
}

// A few systems compare each thing with every other. That seldom happens, so it is charged in full
// only where it could take seconds.
void Solids::spend_on_what_is_awake(const State& state) const {
  if (effort_ == nullptr) return;
  std::uint64_t things = state.awake.size() + state.crates.size() + state.enemies.size() +
                         state.devices.awake.size() + state.figures.size();
  for_each_awake_street(world_, state,
                        [&](const Street& street) { things += street.objects.size(); });
  spend(16 * things + things * things / 64 * (1 + things / 4096));
}

void Solids::move_crate(EntityId id, const Body& body, Vec2 motion) {
  if (is_spent()) return;  // it may not have been gathered
  Piece& piece = pieces_[static_cast<std::size_t>(find_in(crates_, id) - pieces_.data())];
  place_crate(piece, world_.object(id), body);
  set_motion(piece, motion);
  add_to_index(piece);
}

Solids::Run Solids::add_movers(const State& state, ObjectClass kind,
                               Box (*box_at)(const Object&, const Device&, Tick)) {
  const std::size_t first = pieces_.size();
  for_each_awake(world_, state, kind, [&](const Object& mover) {
    const Device device = state.devices.get(mover.id);
    const Box box = box_at(mover, device, state.tick);
    Piece& piece = add(mover, mover.flag(Property::OneWay) ? top_of(box) : polygon_of(box));
    set_motion(piece, box.min - box_at(mover, device, state.tick - 1).min);
  });
  return {first, pieces_.size() - first};
}

Solids::Run Solids::add_crates(const State& state) {
  const std::size_t first = pieces_.size();
  for (const auto& [id, crate] : state.crates) {
    Piece& piece = pieces_.emplace_back();
    piece.owner = id;
    piece.is_crate = true;
    place_crate(piece, world_.object(id), crate.body);
  }
  return {first, state.crates.size()};
}

void Solids::add_fixtures(const Street& street, const State& state) {
  const auto is_on = [&](const Object& object) { return state.devices.get(object.id).on; };
  const auto add_crate_stop = [&](const Object& object) {
    if (const auto box = crate_stop_box(object))
      add(object, polygon_of(*box)).stops_only_crates = true;
  };
  street.for_each(ObjectClass::Ladder,
                  [&](const Object& ladder) { add(ladder, top_of(ladder.area)); });
  street.for_each(ObjectClass::Bridge, [&](const Object& bridge) { add_bridge(bridge, state); });
  street.for_each(ObjectClass::Kerb, add_crate_stop);
  street.for_each(ObjectClass::Winch, add_crate_stop);
  street.for_each(ObjectClass::LightLedge, [&](const Object& ledge) {
    if (is_on(ledge)) add(ledge, top_of(ledge.area));
  });
  street.for_each(ObjectClass::Thicket, [&](const Object& thicket) {
    if (!is_on(thicket)) add(thicket, polygon_of(thicket.area));
  });
  street.for_each(ObjectClass::Tree, [&](const Object& tree) {
    const Device device = state.devices.get(tree.id);
    const Edge trunk = fallen_trunk(tree);
    if (device.broke_at == kNever) add(tree, polygon_of(tree.area));
    if (tree_fall(device, state.tick) == 1_fx) add(tree, one_sided_line(trunk.from, trunk.to));
  });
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
    Vec2 far = rope.joints[from_right ? count - i - 1 : i + 1];
    if (const Fixed share = out - Fixed::from_int(i); share < 1_fx) far = lerp(near, far, share);
    add(bridge, from_right ? one_sided_line(far, near) : one_sided_line(near, far)).rise =
        tuning::kBridgeRise * (1_fx + bridge.number(Property::Stretch));
  }
}

Piece& Solids::add(const Object& owner, const Polygon& shape) {
  Piece& piece = pieces_.emplace_back();
  piece.owner = owner.id;
  piece.street = owner.street;
  piece.shape = shape;
  piece.bounds = bounds_of(shape);
  piece.surface = {owner.choice<Material>(Property::Material), owner.flag(Property::Rough)};
  return piece;
}

}  // namespace handfast
