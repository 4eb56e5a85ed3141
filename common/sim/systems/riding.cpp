#include "common/sim/systems/riding.hpp"

#include <array>
#include <cstddef>
#include <optional>

#include "common/sim/stack_list.hpp"
#include "common/sim/systems/crates.hpp"
#include "common/sim/systems/jumping.hpp"
#include "common/sim/systems/respawning.hpp"
#include "common/sim/systems/stone.hpp"

namespace handfast {
namespace {

// A thin floor has no inside to be squeezed out of, so one that rose past the feet lifts them.
void stay_on_thin_floors(const Solids& solids, Body& body, const Build& build) {
  if (build.ignoring.thin_floors) return;
  const Box box = box_on(body.position, build.size);
  Fixed rise;
  solids.for_each_piece(body.street, box, [&](const Piece& piece, Vec2) {
    if (!piece.is_closed()) rise = std::max(rise, piece.rise);
  });
  if (rise == Fixed{}) return;
  const Box soles = box_on(body.position - Vec2{{}, rise}, {build.size.x, 0.01_fx});
  const Hit floor = solids.sweep(body.street, soles, Axis::Y, rise, build.ignoring);
  if (floor.is_blocked() && floor.edge.one_way && floor.owner != kTerrainEntity) {
    Mover{solids, body, build}.shift({{}, floor.distance - rise});
  }
}

bool squeeze_out(const Solids& solids, Body& body, const Build& build) {
  const Box box = box_on(body.position, build.size);
  std::optional<Box> intruders;
  Vec2 motion;
  solids.for_each_piece(body.street, box, [&](const Piece& piece, Vec2 shift) {
    if (piece.is_ignored(build.ignoring) || !piece.holds_part_of(box - shift)) return;
    const Box bounds = piece.bounds + shift;
    intruders = box_around(intruders.value_or(bounds), bounds);
    motion += piece.motion;
  });
  if (!intruders) return true;

  // Only the nearer way out on each axis, so that nothing slips through a door.
  const auto nearer = [](Fixed back, Fixed on, Fixed bias) {
    return abs(back) < abs(on) || (abs(back) == abs(on) && bias <= Fixed{}) ? back : on;
  };
  const Vec2 across{nearer(intruders->min.x - box.max.x, intruders->max.x - box.min.x, motion.x),
                    {}};
  const Vec2 along{{},
                   nearer(intruders->min.y - box.max.y, intruders->max.y - box.min.y, motion.y)};
  const bool across_first = abs(across.x) < abs(along.y);
  for (const Vec2 way : {across_first ? across : along, across_first ? along : across}) {
    if (!is_within(way, tuning::kNudge)) continue;
    Body moved = body;
    Mover mover{solids, moved, build};
    mover.walk(way.x);
    mover.shift({{}, way.y});
    if (solids.is_inside(moved.street, box_on(moved.position, build.size), build.ignoring))
      continue;
    body = moved;
    return true;
  }
  return false;
}

// Most bodies touch nothing that could lift or squeeze them, and one search tells.
bool is_left_alone(const Solids& solids, const Body& body, const Build& build) {
  const Box box = box_on(body.position, build.size);
  bool alone = true;
  solids.for_each_piece(body.street, box, [&](const Piece& piece, Vec2 shift) {
    const bool may_lift = !piece.is_closed() && piece.rise > Fixed{};
    if (may_lift || (!piece.is_ignored(build.ignoring) && piece.holds_part_of(box - shift)))
      alone = false;
  });
  return alone;
}

Build build_of(const Runner& runner, Tick now) {
  Build build = kRunnerBuild;
  build.ignoring.thin_floors = is_dropping(runner, now) || runner.motion == Motion::OnLadder;
  return build;
}

// Gathering alone would forget how crates have moved on this tick.
void gather_again(const TickContext& tick) {
  StackList<Vec2, kUsualCrates> motions;
  for (const auto& row : tick.state.crates) motions.add() = tick.solids.motion_of(row.id);
  tick.solids.gather(tick.state);
  const Vec2* motion = motions.begin();
  for (const auto& [id, crate] : tick.state.crates)
    tick.solids.move_crate(id, crate.body, *motion++);
}

}  // namespace

bool ride_out(const Solids& solids, Body& body, const Build& build, EntityId support) {
  if (const Vec2 motion = solids.motion_of(support); motion != Vec2{}) {
    Build passenger = build;
    passenger.ignoring.support = support;
    Mover{solids, body, passenger}.shift(motion);
  }
  if (is_left_alone(solids, body, build)) return true;
  stay_on_thin_floors(solids, body, build);
  return squeeze_out(solids, body, build);
}

bool burst_out(const TickContext& tick, Body& body, const Build& build) {
  const Box room = grown(box_on(body.position, build.size), {tuning::kNudge, tuning::kNudge});
  if (break_stone_in(tick, body.street, room)) gather_again(tick);
  return squeeze_out(tick.solids, body, build);
}

void carry_and_squeeze_runners(const TickContext& tick) {
  std::array<Runner*, kSeats> pinched{};
  for (Runner* runner : tick.runners()) {
    const bool clings = runner->motion == Motion::OnLedge || runner->motion == Motion::Mantling;
    const EntityId support = clings ? runner->holding : runner->body.ground;
    if (!ride_out(tick.solids, runner->body, build_of(*runner, tick.now), support)) {
      pinched[static_cast<std::size_t>(runner->role)] = runner;
    }
  }
  // Afterwards, since a knock-out may wake a street, which forgets how crates have moved.
  for (Runner* runner : pinched) {
    if (runner != nullptr && !burst_out(tick, runner->body, build_of(*runner, tick.now))) {
      knock_out(tick, *runner);
    }
  }
}

}  // namespace handfast
