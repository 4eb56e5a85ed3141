#include "common/sim/systems/pushing.hpp"

#include "common/sim/movement.hpp"
#include "common/sim/prop_shapes.hpp"
#include "common/sim/queries.hpp"
#include "common/sim/systems/controls.hpp"
#include "common/sim/systems/devices.hpp"
#include "common/sim/systems/running.hpp"

namespace handfast {
namespace {

constexpr Fixed kTouching = 0.12_fx;
constexpr Fixed kPullReach = 0.5_fx;  // a crate slides on a little when a push ends

bool can_work(const State& state, const Runner& runner) {
  const Motion motion = runner.motion;
  const Link& link = state.link;
  return runner.body.on_ground() && runner.hand.kneel == Kneel::No &&
         (link.grip == Grip::None || link.grip == Grip::Joined) &&
         (link.wind_up == WindUp::None || link.wind_up == WindUp::Turn) &&
         (motion == Motion::Free || motion == Motion::Pushing || motion == Motion::Pulling ||
          motion == Motion::Winding);
}

// The one test behind both the action and its prompt.
const Object* pushable_beside(const Solids& solids, const State& state, const Runner& runner,
                              int side, Fixed reach = kTouching) {
  if (side == 0 || !can_work(state, runner)) return nullptr;
  // Above the feet, which a slope may touch first.
  const Box hands = box_on(runner.body.position - Vec2{{}, tuning::kRunnerStep},
                           tuning::kRunnerSize - Vec2{{}, tuning::kRunnerStep});
  const Hit hit = solids.sweep(runner.body.street, hands, Axis::X, reach * side);
  const Object* prop = solids.world().find_object(hit.owner);
  if (prop == nullptr) return nullptr;
  const bool can_topple = prop->kind == ObjectClass::Tree && side_of(*prop) == side;
  return prop->kind == ObjectClass::Crate || can_topple ? prop : nullptr;
}

const Object* pullable(const Solids& solids, const State& state, const Runner& runner) {
  if (state.link.grip != Grip::None) return nullptr;
  // A lever has the first claim on the button, unless the crate is already in hand.
  if (runner.motion != Motion::Pulling &&
      object_within_reach(solids.world(), runner, ObjectClass::Lever) != nullptr) {
    return nullptr;
  }
  const Object* prop = pushable_beside(solids, state, runner, runner.facing, kPullReach);
  return prop != nullptr && prop->kind == ObjectClass::Crate ? prop : nullptr;
}

void take_hold(const TickContext& tick, Runner& runner) {
  const int side = sign(steering(tick, runner));
  const bool uses = tick.controls_of(runner).holds(Button::Use);
  const Object* winch = uses ? winch_to_turn(tick.world, tick.state, runner) : nullptr;
  const Object* pulled =
      uses && side != runner.facing ? pullable(tick.solids, tick.state, runner) : nullptr;
  const Object* pushed = pushable_beside(tick.solids, tick.state, runner, side);

  if (winch != nullptr) {
    tick.set_motion(runner, Motion::Winding, winch->id);
  } else if (pulled != nullptr) {
    tick.set_motion(runner, Motion::Pulling, pulled->id);
  } else if (pushed != nullptr) {
    tick.set_motion(runner, Motion::Pushing, pushed->id);
    runner.facing = static_cast<std::int8_t>(side);
  } else if (runner.motion == Motion::Pushing || runner.motion == Motion::Pulling ||
             runner.motion == Motion::Winding) {
    tick.set_motion(runner, Motion::Free);
  }
}

bool works_on(const Runner& runner, EntityId prop) {
  return runner.holding == prop &&
         (runner.motion == Motion::Pushing || runner.motion == Motion::Pulling);
}

}  // namespace

void take_hold_of_props(const TickContext& tick) {
  for (Runner* runner : tick.runners()) take_hold(tick, *runner);
}

const Object* winch_to_turn(const World& world, const State& state, const Runner& runner) {
  if (state.link.grip != Grip::None || !can_work(state, runner)) return nullptr;
  const Object* winch = object_within_reach(world, runner, ObjectClass::Winch);
  const bool has_handle =
      winch != nullptr && winch->choice<WorkedBy>(Property::WorkedBy) != WorkedBy::Crate;
  return has_handle ? winch : nullptr;
}

int push_on(const TickContext& tick, EntityId prop) {
  int push = 0;
  for (const Runner* runner : tick.runners()) {
    if (works_on(*runner, prop)) push += sign(steering(tick, *runner));
  }
  // Hand in hand, only the one in front can touch it, but both lean in.
  return tick.state.link.grip == Grip::Joined ? 2 * sign(push) : push;
}

void apply_pushes(const TickContext& tick) {
  for (auto& [id, crate] : tick.state.crates) {
    Body& body = crate.body;
    apply_gravity(body);
    if (!body.on_ground()) continue;
    const int push = push_on(tick, id);
    const int spare = std::abs(push) - (tick.world.object(id).flag(Property::Heavy) ? 2 : 1);
    if (spare < 0) {
      const Fixed friction = footing_of(body).friction * tuning::kCrateFriction;
      body.velocity.x = approach(body.velocity.x, {}, friction);
    } else {
      const Fixed speed = spare > 0 ? tuning::kPushSpeedWithHelp : tuning::kPushSpeed;
      body.velocity.x = approach(body.velocity.x, speed * sign(push), tuning::kCrateAcceleration);
    }
  }
}

void keep_up_with_crate(const TickContext& tick, Runner& runner) {
  const Crate* crate = tick.state.crates.find(runner.holding);
  if (crate == nullptr || !works_on(runner, runner.holding)) return;
  const Fixed speed = crate->body.velocity.x;
  // A pusher leans a little faster than the crate goes, and the crate stops the rest. A puller is
  // moved by the crate itself, which shoves whoever is in its way.
  const bool pushes = runner.motion == Motion::Pushing;
  runner.body.velocity.x =
      pushes ? speed + tuning::kCrateAcceleration * 3 * runner.facing : Fixed{};
}

void prompt_pushing(const Solids& solids, const State& state, const Runner& runner,
                    Prompts& prompts) {
  if (runner.motion != Motion::Free) return;
  if (const Object* prop = pushable_beside(solids, state, runner, runner.facing)) {
    prompts.push_back({Action::Push, locate(solids.world(), state, *prop)});
  }
  if (const Object* crate = pullable(solids, state, runner)) {
    prompts.push_back({Action::Pull, locate(solids.world(), state, *crate)});
  }
}

}  // namespace handfast
