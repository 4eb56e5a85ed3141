#include "common/sim/movement.hpp"

namespace handfast {

Hit probe(const Solids& solids, const Body& body, Axis axis, Fixed distance) {
  return solids.sweep(body.street, runner_box(body), axis, distance);
}

Hit Mover::sweep(Axis axis, Fixed distance, Vec2 from) const {
  return solids_.sweep(body_.street, box_on(body_.position + from, build_.size), axis, distance,
                       build_.ignoring);
}

// At speed, a slope rises further in one tick than a bump does.
Fixed Mover::step_for(Fixed distance) const {
  return std::max(build_.step, abs(distance) * build_.steepest + 0.01_fx);
}

void Mover::move() {
  Vec2& velocity = body_.velocity;
  velocity = {limit(velocity.x, tuning::kTopSpeed), limit(velocity.y, tuning::kTopSpeed)};
  const Fixed step = step_for(velocity.x);
  if (velocity.y < Fixed{}) body_.ground = kNoEntity;
  if (!go_across(velocity.x)) velocity.x = {};
  if (body_.on_ground()) keep_to_ground(step);
  if (body_.on_ground()) return;
  if (velocity.y < Fixed{}) {
    rise();
  } else {
    fall();
  }
}

void Mover::walk(Fixed distance) {
  if (distance == Fixed{}) return;
  go_across(distance);
  if (body_.on_ground()) keep_to_ground(step_for(distance));
}

bool Mover::shift(Vec2 offset) {
  // Up before across, and across before down: that way round clears a ledge.
  Vec2 moved;
  if (offset.y < Fixed{}) moved.y = sweep(Axis::Y, offset.y).distance;
  if (offset.x != Fixed{}) moved.x = sweep(Axis::X, offset.x, moved).distance;
  if (offset.y > Fixed{}) moved.y = sweep(Axis::Y, offset.y, moved).distance;
  body_.position += moved;
  return moved == offset;
}

void Mover::find_ground(Fixed depth) {
  const Hit floor = sweep(Axis::Y, depth);
  body_.ground = kNoEntity;
  if (!floor.is_floor(build_.steepest)) return;
  body_.position.y += floor.distance;
  stand_on(floor);
}

void Mover::keep_to_ground(Fixed step) {
  find_ground(step);
  if (body_.on_ground()) return;
  // A thin floor that is slightly higher has no side to bump into and be stepped over.
  const Vec2 lift{{}, sweep(Axis::Y, -step).distance};
  const Hit floor = sweep(Axis::Y, -lift.y, lift);
  if (!floor.is_floor(build_.steepest)) return;
  body_.position.y += lift.y + floor.distance;
  stand_on(floor);
}

bool Mover::go_across(Fixed distance) {
  if (distance == Fixed{}) return true;
  const Hit level = sweep(Axis::X, distance);
  Vec2 moved{level.distance, {}};
  // A jump that is still rising clears a bump by itself, and should not be lifted.
  if (moved.x != distance && (body_.velocity.y >= Fixed{} || level.is_floor(build_.steepest))) {
    Vec2 over{{}, sweep(Axis::Y, -step_for(distance)).distance};
    over.x = sweep(Axis::X, distance, over).distance;
    const Hit floor = sweep(Axis::Y, -over.y, over);
    over.y += floor.distance;
    const bool has_footing = !floor.is_blocked() || floor.is_floor(build_.steepest);
    if (abs(over.x) > abs(moved.x) && has_footing) moved = over;
  }
  body_.position += moved;
  return moved.x == distance;
}

void Mover::rise() {
  const Fixed wanted = body_.velocity.y;
  const Fixed room = sweep(Axis::Y, wanted).distance;
  if (room != wanted) {
    // A head that only clips a corner slips round it, though never against the body's own way.
    constexpr Fixed kTry = 0.0625_fx;
    for (Fixed aside = kTry; aside <= build_.corner_correction; aside += kTry) {
      for (const Fixed offset : {aside, -aside}) {
        if (sign(offset) == -sign(body_.velocity.x)) continue;
        if (sweep(Axis::X, offset).distance != offset) continue;
        if (sweep(Axis::Y, wanted, {offset, {}}).distance != wanted) continue;
        body_.position += {offset, wanted};
        return;
      }
    }
    body_.velocity.y = {};
  }
  body_.position.y += room;
}

void Mover::fall() {
  const Hit below = sweep(Axis::Y, body_.velocity.y);
  body_.position.y += below.distance;
  if (!below.is_blocked()) return;
  if (!below.is_floor(build_.steepest)) {
    // Too steep to stand on: slide down it, unless wedged against something else.
    const Vec2 along = below.edge.to - below.edge.from;
    const Fixed rest = body_.velocity.y - below.distance;
    const Fixed aside = product(rest, along.x) / along.y + Fixed::from_raw(2) * sign(along.y);
    const Vec2 before = body_.position;
    shift({aside, rest});
    if (rest == Fixed{} || body_.position.y != before.y) return;
  }
  stand_on(below);
}

void Mover::stand_on(const Hit& floor) {
  body_.ground = floor.owner;
  body_.floor = floor.edge.surface.material;
  body_.velocity.y = {};
}

}  // namespace handfast
