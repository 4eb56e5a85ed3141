#include "common/sim/systems/passing.hpp"

#include <algorithm>
#include <cstddef>

#include "common/sim/crossing.hpp"
#include "common/sim/movement.hpp"
#include "common/sim/queries.hpp"
#include "common/sim/systems/alleys.hpp"
#include "common/sim/systems/crates.hpp"
#include "common/sim/systems/gates.hpp"
#include "common/sim/systems/placing.hpp"
#include "common/sim/systems/streets.hpp"

namespace handfast {
namespace {

// An end with no seam is a wall, and nothing may arrive in it.
void put_within_ends(const World& world, Body& body, Place place, Fixed width) {
  const Street& street = world.street(place.street);
  body.street = place.street;
  body.position = place.position;
  if (!street.at_start) body.position.x = std::max(body.position.x, width / 2);
  if (!street.at_end) body.position.x = std::min(body.position.x, street.size.x - width / 2);
}

// In the air, or on a crate that has gone ahead to the street below.
bool falls_into(const State& state, const Runner& runner, const Way& drop) {
  const Crate* crate = state.crates.find(runner.body.ground);
  return can_pass(runner) &&
         (!runner.body.on_ground() || (crate != nullptr && crate->body.street == drop.to));
}

// Linked runners drop together or not at all, so one may dangle in a drop from the other's hand.
void drop_runner(const TickContext& tick, Runner& runner, const Way& drop) {
  if (!falls_into(tick.state, runner, drop)) return;
  const auto send = [&](Runner& who, Vec2 from) {
    pass_runner(tick, who, drop, from + drop.shift());
    tick.emit(who, EventKind::Dropped);
  };
  if (tick.state.link.grip != Grip::None) {
    Runner& partner = tick.state.runner(other(runner.role));
    const auto offset = offset_between(tick.world, runner.body, partner.body);
    if (!offset || !falls_into(tick.state, partner, drop)) return;
    send(partner, runner.body.position + *offset);
  }
  send(runner, runner.body.position);
}

void drop_crates(const TickContext& tick) {
  // By index, since waking a street adds rows.
  for (std::size_t i = 0; i < tick.state.crates.size(); ++i) {
    const auto row = *(tick.state.crates.begin() + static_cast<std::ptrdiff_t>(i));
    const Body& body = row.value.body;
    const Way* drop = body.on_ground() ? nullptr : drop_at(tick.world, body.place());
    if (drop == nullptr) continue;
    pass_crate(tick, row.id, {drop->to, body.position + drop->shift()});
    for (Runner* rider : tick.runners()) {
      if (rider->body.ground == row.id && rider->body.street == body.street) {
        drop_runner(tick, *rider, *drop);
      }
    }
  }
}

}  // namespace

void cross_streets(const TickContext& tick) {
  take_turns(tick);
  pass_gates(tick);
  drop_crates(tick);
  for (Runner* runner : tick.runners()) {
    if (const Way* drop = drop_at(tick.world, runner->body.place())) {
      drop_runner(tick, *runner, *drop);
    }
  }
  for (Runner* runner : tick.runners()) cross_seam(tick.world, runner->body);
  for (auto& row : tick.state.crates) cross_seam(tick.world, row.value.body);
}

bool can_pass(const Runner& runner) {
  const Motion motion = runner.motion;
  return motion != Motion::Fallen && motion != Motion::OnLedge && motion != Motion::Mantling &&
         motion != Motion::OnLadder && motion != Motion::Winding;
}

void pass_runner(const TickContext& tick, Runner& runner, const Way& way, Vec2 to) {
  wake_street(tick, way.to);
  Body& body = runner.body;
  const Place from = body.place();
  put_within_ends(tick.world, body, {way.to, to}, tuning::kRunnerSize.x);
  if (tick.solids.is_inside(body.street, runner_box(body))) {
    find_room(tick, body, kRunnerBuild);
  } else if (body.on_ground()) {
    Mover{tick.solids, body}.find_ground(tuning::kRunnerStep);
  }
  runner.passage = {tick.now,    way.kind,      from.street,    from.position,
                    body.street, body.position, body.velocity.x};
}

void pass_crate(const TickContext& tick, EntityId crate, Place to) {
  wake_street(tick, to.street);
  const Build build = build_of(tick.world.object(crate));
  Body& body = tick.state.crates[crate].body;
  put_within_ends(tick.world, body, to, build.size.x);
  find_room(tick, body, build);
  tick.solids.move_crate(crate, body, {});
}

}  // namespace handfast
