#include "common/sim/systems/wind_ups.hpp"

#include "common/sim/queries.hpp"
#include "common/sim/systems/controls.hpp"
#include "common/sim/systems/devices.hpp"
#include "common/sim/systems/hanging.hpp"
#include "common/sim/systems/jumping.hpp"
#include "common/sim/systems/link.hpp"
#include "common/sim/systems/running.hpp"

namespace handfast {
namespace {

// Each of these tests is behind both an action and its prompt.

bool is_side_by_side(const State& state) {
  const Link& link = state.link;
  // A wind-up outlasts a reach, so one that is asked for a little early can already start.
  const bool is_about_to_be = link.grip == Grip::Reaching && !link.is_catch &&
                              state.runner(link.lead).hand.kneel == Kneel::No &&
                              !state.rules.unannounced;
  return link.grip == Grip::Joined || is_about_to_be;
}

bool stands_for_both(const State& state, const Runner& runner) {
  return is_side_by_side(state) ||
         (state.link.grip == Grip::Carrying && runner.role == state.link.lead);
}

bool can_throw(const State& state, const Runner& runner) {
  return stands_for_both(state, runner) && runner.body.on_ground();
}

bool can_lift(const World& world, const State& state, const Runner& runner) {
  return state.link.grip == Grip::Joined && runner.body.on_ground() &&
         abs(runner.body.velocity.x) < tuning::kSlingLeastSpeed &&
         object_within_reach(world, runner, ObjectClass::Lever) == nullptr;
}

const Object* post_to_sling_from(const World& world, const State& state, const Runner& runner) {
  if (state.link.grip != Grip::Joined) return nullptr;
  if (abs(runner.body.velocity.x) < tuning::kSlingLeastSpeed) return nullptr;
  return object_within_reach(world, runner, ObjectClass::Post);
}

int aimed_side(Stick aim, int facing) { return aim.x != 0 ? sign(aim.x) : facing; }

// What one runner asks for.
struct Request {
  WindUp move = WindUp::None;
  Vec2 launch;
  EntityId post = kNoEntity;
};

Request request_of(const TickContext& tick, const Runner& runner) {
  const Controls& controls = tick.controls_of(runner);
  const State& state = tick.state;
  if (controls.presses(Button::Throw) && state.link.grip == Grip::Hanging) {
    const Fixed speed = tuning::kFling.x + swing_speed(tick);
    return {WindUp::Fling,
            {speed * aimed_side(controls.stick, tick.lead().facing), tuning::kFling.y}};
  }
  if (controls.presses(Button::Throw) && can_throw(state, runner)) {
    return {WindUp::Throw, throw_velocity(controls.stick, runner.facing)};
  }
  if (controls.holds(Button::Use) || controls.presses(Button::Use)) {
    if (const Object* post = post_to_sling_from(tick.world, state, runner)) {
      const Fixed speed = runner.body.velocity.x;
      return {WindUp::Sling,
              {tuning::kSling.x * sign(speed) + speed * tuning::kSlingGain, tuning::kSling.y},
              post->id};
    }
  }
  if (controls.presses(Button::Use) && can_lift(tick.world, state, runner)) return {WindUp::Lift};
  if (stands_for_both(state, runner) && wants_jump(runner, tick.now) &&
      can_jump(runner, tick.now)) {
    return {WindUp::Leap};
  }
  return {};
}

void announce(const TickContext& tick, Runner& runner, const Request& request) {
  Link& link = tick.state.link;
  link.locked_steer = steering(tick, runner);
  link.wind_up = request.move;
  link.wind_up_since = tick.now;
  link.launch = request.launch;
  if (request.move != WindUp::Fling) link.lead = runner.role;
  for (Runner* either : tick.runners()) {
    either->jump.pressed_at = kNever;
    tick.set_motion(*either, Motion::Free);
  }
  runner.holding = request.post;
  tick.emit(runner, EventKind::WoundUp);
}

void launch(const TickContext& tick, Vec2 velocity, EventKind kind) {
  Runner& lead = tick.lead();
  Runner& flier = tick.follower();
  flier.body.velocity = velocity + tick.solids.motion_of(lead.body.ground);
  flier.body.ground = kNoEntity;
  flier.jump = {.boost = {flier.body.velocity.x, {}}};
  flier.facing = static_cast<std::int8_t>(velocity.x < Fixed{} ? -1 : 1);
  tick.set_motion(flier, Motion::Flying);
  lead.holding = kNoEntity;
  tick.emit(lead, kind);
  tick.state.link = {.since = tick.now};
}

}  // namespace

void begin_wind_up(const TickContext& tick) {
  const auto [alchemist, striker] = tick.runners();
  if (tick.state.link.grip == Grip::Carrying &&
      (tick.controls_of(*alchemist).presses(Button::Use) ||
       tick.controls_of(*striker).presses(Button::Use))) {
    set_grip(tick, Grip::Joined);
    return;
  }

  const Request first = request_of(tick, *alchemist);
  const Request second = request_of(tick, *striker);
  if (first.move == WindUp::None && second.move == WindUp::None) return;
  // If both ask on the same tick, the one on the left wins, and on the same spot the alchemist.
  const Vec2 offset = offset_between(tick.world, alchemist->body, striker->body).value_or(Vec2{});
  if (second.move == WindUp::None || (first.move != WindUp::None && offset.x >= Fixed{})) {
    announce(tick, *alchemist, first);
  } else {
    announce(tick, *striker, second);
  }
}

Ticks wind_up_ticks_left(const TickContext& tick) {
  if (tick.state.rules.unannounced) return 0;
  return tuning::kWindUpTicks -
         std::min(tick.now - tick.state.link.wind_up_since, tuning::kWindUpTicks);
}

void finish_wind_up_when_due(const TickContext& tick) {
  Link& link = tick.state.link;
  if (link.wind_up == WindUp::None || wind_up_ticks_left(tick) > 0) return;
  const Link wound = link;
  link = {.grip = wound.grip, .since = wound.since, .lead = wound.lead};
  switch (wound.wind_up) {
    case WindUp::Throw: launch(tick, wound.launch, EventKind::Threw); break;
    case WindUp::Sling: launch(tick, wound.launch, EventKind::Slung); break;
    case WindUp::Fling: launch(tick, wound.launch, EventKind::Flung); break;
    case WindUp::Lift:
      set_grip(tick, Grip::Carrying);
      tick.emit(tick.lead(), EventKind::Lifted);
      break;
    case WindUp::Leap:
      // Even if they have run out of floor: they asked in time.
      for (Runner* runner : tick.runners()) take_off(tick, *runner, tuning::kLeapSpeed);
      tick.emit(tick.lead(), EventKind::Leapt);
      break;
    case WindUp::Turn:  // it ends at the mouth, in alleys.cpp
    case WindUp::None: break;
  }
}

void swing_round_post(const TickContext& tick, Vec2 offset) {
  Body& lead = tick.lead().body;
  Body& follower = tick.follower().body;
  const Object* post = tick.world.find_object(tick.lead().holding);
  const auto foot =
      post != nullptr ? tick.world.seen_from(lead.street, post->place()) : std::nullopt;
  const Fixed to_post = foot.value_or(lead.position).x - lead.position.x;
  const Fixed ahead = tuning::kLinkedSpacing * sign(tick.state.link.launch.x);
  lead.velocity.x = limit(to_post / 4, tuning::kArmPull);
  follower.velocity.x = (to_post + ahead - offset.x) / (wind_up_ticks_left(tick) + 1);
  follower.velocity.y = limit(-offset.y, tuning::kArmPull);
  apply_gravity(lead);
}

Vec2 throw_velocity(Stick aim, int facing) {
  const int across = std::abs(aim.x);
  const int up = std::max(-aim.y, 0);
  Vec2 velocity = tuning::kThrowArc;
  if (is_down(aim)) {
    velocity = tuning::kThrowGentle;
  } else if (across < up) {
    velocity = lerp(tuning::kThrowUp, tuning::kThrowArc, Fixed::ratio(across, up));
  } else if (across > up) {
    velocity = lerp(tuning::kThrowFar, tuning::kThrowArc, Fixed::ratio(up, across));
  }
  return {velocity.x * aimed_side(aim, facing), velocity.y};
}

void prompt_wind_ups(const Solids& solids, const State& state, const Runner& runner,
                     Prompts& prompts) {
  if (state.link.wind_up != WindUp::None) return;
  const Place partner = partner_of(state, runner).body.place();
  if (const Object* post = post_to_sling_from(solids.world(), state, runner)) {
    prompts.push_back({Action::Sling, post->place()});
  }
  if (can_throw(state, runner) || state.link.grip == Grip::Hanging) {
    prompts.push_back({Action::Throw, partner});
  }
  if (can_lift(solids.world(), state, runner)) prompts.push_back({Action::Carry, partner});
  if (state.link.grip == Grip::Carrying) prompts.push_back({Action::PutDown, partner});
}

}  // namespace handfast
