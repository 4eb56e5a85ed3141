// Turns the props of a state into the pieces that Solids' queries see.

#include <algorithm>

#include "common/sim/awake_devices.hpp"
#include "common/sim/nearby.hpp"
#include "common/sim/outcrop.hpp"
#include "common/sim/prop_shapes.hpp"
#include "common/sim/solids.hpp"
#include "common/sim/tuning.hpp"

namespace handfast {
namespace {

void make_line(Piece& piece, Vec2 from, Vec2 to) {
  piece.form = Piece::Form::Line;
  piece.from = from;
  piece.to = to;
  piece.bounds = box_around(from, to);
}

void make_top_of(Piece& piece, Box box) { make_line(piece, box.min, {box.max.x, box.min.y}); }

void set_motion(Piece& piece, Vec2 motion) {
  piece.motion = motion;
  piece.rise = std::max(-motion.y, Fixed{});
}

Box mover_box(const Object& mover, const Device& device, Tick tick) {
  if (mover.kind == ObjectClass::Platform) return platform_box(mover, device, tick);
  if (mover.kind == ObjectClass::Door) return door_box(mover, device, tick);
  return wall_box(mover, device, tick);
}

void place_mover(Piece& piece, const Object& mover, const Device& device, Tick tick) {
  piece.bounds = mover_box(mover, device, tick);
  if (mover.flag(Property::OneWay)) make_top_of(piece, piece.bounds);
}

void place_crate(Piece& piece, const Object& crate, const Body& body) {
  piece.street = body.street;
  piece.bounds = crate_box(crate, body);
  piece.rests_on = body.ground;
}

// Calls visit(left end, right end) for each that is out, from the anchor that the bridge keeps.
void for_each_plank(const Object& bridge, const Device& device, const State& state, auto&& visit) {
  const Rope rope = bridge_rope(bridge, state);
  const auto count = static_cast<std::int64_t>(rope.segments);
  const Fixed out = bridge_extent(bridge, device, state.tick) * count;
  const bool from_right = side_of(bridge) > 0;
  for (std::int64_t i = 0; i < count && Fixed::from_int(i) < out; ++i) {
    const Vec2 near = rope.joints[from_right ? count - i : i];
    Vec2 far = rope.joints[from_right ? count - i - 1 : i + 1];
    if (const Fixed share = out - Fixed::from_int(i); share < 1_fx) far = lerp(near, far, share);
    visit(from_right ? far : near, from_right ? near : far);
  }
}

}  // namespace

Solids::Solids(const World& world, const State& state, Effort* effort)
    : world_{world}, effort_{effort} {
  gather(state);
}

void Solids::gather(const State& state) {
  if (is_spent()) return;
  pieces_.clear();
  is_changing_shape_ = false;
  movers_ = {add_movers(state, ObjectClass::Platform), add_movers(state, ObjectClass::Door),
             add_movers(state, ObjectClass::ShiftingWall)};
  crates_ = add_crates(state);
  bridges_ = add_bridges(state);
  for_each_awake_street(world_, state, [&](const Street& street) { add_fixtures(street, state); });
  for_each_awake_device(world_, state, ObjectClass::LightLedge,
                        [&](const Object& ledge, const Device& device) {
                          if (device.on) make_top_of(add(ledge), ledge.area);
                        });
  add_outcrops(state);
  index_.clear();
  for (const Piece& piece : pieces_) add_to_index(piece);
  spend(4 * kEffortOfPiece * (pieces_.size() + state.awake.size()));
}

void Solids::advance(const State& state) {
  if (is_changing_shape_ || is_spent()) {
    gather(state);
    return;
  }
  // The movers come first.
  for (std::size_t i = 0; i < crates_.first; ++i) {
    Piece& piece = pieces_[i];
    if (!piece.is_under_way) continue;
    const Object& mover = world_.object(piece.owner);
    const Vec2 before = piece.bounds.min;
    place_mover(piece, mover, awake_device(state, mover), state.tick);
    set_motion(piece, piece.bounds.min - before);
    add_to_index(piece);
  }
}

// A few systems compare each thing with every other. That seldom happens, so it is charged in full
// only where it could take seconds.
void Solids::spend_on_what_is_awake(const State& state) const {
  if (effort_ == nullptr) return;
  std::uint64_t things = state.awake.size() + state.crates.size() + state.enemies.size() +
                         state.devices.awake.size() + state.figures.size();
  std::uint64_t inert = 0;
  for_each_awake_street(world_, state, [&](const Street& street) {
    things += street.objects.size();
    for (const ObjectClass kind : {ObjectClass::Lamp, ObjectClass::Lantern, ObjectClass::Marker}) {
      inert += street.index.of_class(kind).size();
    }
  });
  things -= inert;
  spend(16 * (things + inert) + things * things / 64 * (1 + things / 4096));
}

void Solids::move_crate(EntityId id, const Body& body, Vec2 motion) {
  if (is_spent()) return;  // it may not have been gathered
  Piece& piece = pieces_[find_in(crates_, id)];
  place_crate(piece, world_.object(id), body);
  set_motion(piece, motion);
  add_to_index(piece);
}

void Solids::rehang_bridge(const Object& bridge, const State& state) {
  const Device device = awake_device(state, bridge);
  if (is_spent() || device.broke_at != kNever) return;
  std::size_t next = find_in(bridges_, bridge.id);
  for_each_plank(bridge, device, state, [&](Vec2 left, Vec2 right) {
    Piece& piece = pieces_[next++];
    make_line(piece, left, right);
    add_to_index(piece);
  });
}

Solids::Run Solids::add_movers(const State& state, ObjectClass kind) {
  const std::size_t first = pieces_.size();
  for_each_awake_device(world_, state, kind, [&](const Object& mover, const Device& device) {
    Piece& piece = add(mover);
    place_mover(piece, mover, device, state.tick);
    piece.is_under_way = !is_at_rest(mover, device, state.tick - 1);
    if (piece.is_under_way) {
      set_motion(piece, piece.bounds.min - mover_box(mover, device, state.tick - 1).min);
    }
  });
  return {first, pieces_.size()};
}

Solids::Run Solids::add_crates(const State& state) {
  const std::size_t first = pieces_.size();
  for (const auto& [id, crate] : state.crates) {
    Piece& piece = pieces_.add();
    piece.owner = id;
    piece.is_crate = true;
    place_crate(piece, world_.object(id), crate.body);
  }
  return {first, pieces_.size()};
}

Solids::Run Solids::add_bridges(const State& state) {
  const std::size_t first = pieces_.size();
  for_each_awake_device(
      world_, state, ObjectClass::Bridge, [&](const Object& bridge, const Device& device) {
        if (device.broke_at == kNever) {
          const Fixed rise = tuning::kBridgeRise * (1_fx + bridge.number(Property::Stretch));
          for_each_plank(bridge, device, state, [&](Vec2 left, Vec2 right) {
            Piece& piece = add(bridge);
            make_line(piece, left, right);
            piece.rise = rise;
          });
          if (!is_at_rest(bridge, device, state.tick)) is_changing_shape_ = true;
        } else if (const auto ladder = ladder_box(bridge, state)) {
          make_top_of(add(bridge), *ladder);
        } else {
          is_changing_shape_ = true;  // it is swinging down
        }
      });
  return {first, pieces_.size()};
}

void Solids::add_fixtures(const Street& street, const State& state) {
  const auto add_crate_stop = [&](const Object& object) {
    if (const auto box = crate_stop_box(object)) {
      Piece& piece = add(object);
      piece.bounds = *box;
      piece.stops_only_crates = true;
    }
  };
  street.for_each(ObjectClass::Ladder,
                  [&](const Object& ladder) { make_top_of(add(ladder), ladder.area); });
  street.for_each(ObjectClass::Kerb, add_crate_stop);
  street.for_each(ObjectClass::Winch, add_crate_stop);
  street.for_each(ObjectClass::Thicket, [&](const Object& thicket) {
    if (!awake_device(state, thicket).on) add(thicket).bounds = thicket.area;
  });
  street.for_each(ObjectClass::Tree, [&](const Object& tree) {
    const Device device = awake_device(state, tree);
    if (device.broke_at == kNever) {
      add(tree).bounds = tree.area;
    } else if (tree_fall(device, state.tick) == 1_fx) {
      const Edge trunk = fallen_trunk(tree);
      make_line(add(tree), trunk.from, trunk.to);
    } else {
      is_changing_shape_ = true;
    }
  });
}

void Solids::add_outcrops(const State& state) {
  outlines_.clear();
  const std::size_t first = pieces_.size();
  for (const auto& [id, outcrop] : state.spawned.outcrops) {
    const bool stands = is_standing(outcrop, state.tick);
    if (stands != is_standing(outcrop, state.tick + 1)) is_changing_shape_ = true;
    if (const auto shape = stands ? outcrop_shape(id, outcrop) : std::nullopt) {
      outlines_.add() = *shape;
      pieces_.add() = {.owner = id,
                       .street = outcrop.street,
                       .bounds = bounds_of(*shape),
                       .form = Piece::Form::Outline};
    }
  }
  // Only now, since adding one may move the others.
  for (std::size_t i = 0; i < outlines_.size(); ++i) pieces_[first + i].outline = &outlines_[i];
}

Piece& Solids::add(const Object& owner) {
  Piece& piece = pieces_.add();
  piece.owner = owner.id;
  piece.street = owner.street;
  piece.surface = {owner.choice<Material>(Property::Material), owner.flag(Property::Rough)};
  return piece;
}

// Things in two streets touch only if one of them reaches the seam. A piece that does is found by
// every search, and a search that does looks in the other street too.
void Solids::add_to_index(const Piece& piece) {
  const Street& street = world_.street(piece.street);
  const auto number = static_cast<std::size_t>(&piece - pieces_.begin());
  if (reaches_start(street, piece.bounds) || reaches_end(street, piece.bounds)) {
    index_.add_everywhere(number);
  } else {
    index_.add(number, PieceIndex::columns_of(piece.street, piece.bounds));
  }
}

}  // namespace handfast
