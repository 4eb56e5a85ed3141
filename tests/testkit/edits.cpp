#include "tests/testkit/edits.hpp"

#include <functional>
#include <string>
#include <utility>

#include "common/sim/movement.hpp"
#include "common/sim/queries.hpp"
#include "common/sim/systems/actor.hpp"
#include "common/sim/systems/crates.hpp"
#include "common/sim/systems/devices.hpp"
#include "common/sim/systems/respawning.hpp"
#include "common/sim/systems/streets.hpp"
#include "tests/testkit/testkit.hpp"

namespace handfast::test {
namespace {

using testkit::Failure;

constexpr Fixed kNearEnoughToStand = 0.01_fx;

void edit(const World& world, State& state, const std::function<void(const TickContext&)>& change) {
  State edited = state;
  Solids solids{world, edited};
  Events unheard;
  change({world, edited, solids, unheard, edited.tick});
  state = std::move(edited);
}

void check_room(const TickContext& tick, const Body& body, const Build& build,
                const std::string& name) {
  const Vec2 street = tick.world.street(body.street).size;
  if (body.position.x < Fixed{} || body.position.x > street.x || body.position.y > street.y) {
    throw Failure{"that would put " + name + " outside the street"};
  }
  tick.solids.gather(tick.state);
  if (tick.solids.is_inside(body.street, box_on(body.position, build.size), build.ignoring)) {
    throw Failure{"that would put " + name + " inside something solid"};
  }
}

}  // namespace

void put_runner(const World& world, State& state, Seat seat, Place feet) {
  edit(world, state, [&](const TickContext& tick) {
    Runner& runner = tick.state.runners[seat];
    interrupt(tick, runner, Motion::Free);
    runner.passage = {};
    runner.body = {.street = feet.street, .position = feet.position};
    wake_street(tick, feet.street);
    check_room(tick, runner.body, kRunnerBuild, "runner " + std::to_string(seat + 1));
    Mover{tick.solids, runner.body}.find_ground(kNearEnoughToStand);
  });
}

void put_object(const World& world, State& state, const Object& object, Place foot) {
  if (foot.street != object.street && !object.flag(Property::Global)) {
    throw Failure{"'" + object.name + "' is not global, so it stays on its own street"};
  }
  edit(world, state, [&](const TickContext& tick) {
    wake_street(tick, locate(world, tick.state, object).street);
    wake_street(tick, foot.street);
    const Body body{.street = foot.street, .position = foot.position};
    if (tick.state.crates.find(object.id) != nullptr) {
      check_room(tick, body, build_of(object), "'" + object.name + "'");
      put_crate(tick, object, foot);
    } else if (tick.state.enemies.find(object.id) != nullptr) {
      const Actor actor{tick, object, tick.state.enemies[object.id]};
      check_room(tick, body, actor.build(), "'" + object.name + "'");
      actor.self.body = body;
    } else {
      throw Failure{"only a crate, an enemy or an ally can be moved, and '" + object.name +
                    "' is none of them; draw it in the level"};
    }
  });
}

void set_switch(const World& world, State& state, const Object& object, bool is_on) {
  if (object.kind != ObjectClass::Flag && object.kind != ObjectClass::Lever) {
    throw Failure{"'" + object.name + "' is neither a flag nor a lever"};
  }
  edit(world, state, [&](const TickContext& tick) {
    wake_street(tick, object.street);
    switch_to(tick, object, is_on);
    if (tick.state.devices.get(object.id).on != is_on) {
      throw Failure{"a raised flag holds '" + object.name + "' on"};
    }
    wake_listeners(tick);
  });
}

}  // namespace handfast::test
