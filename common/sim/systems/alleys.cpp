#include "common/sim/systems/alleys.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "common/sim/queries.hpp"
#include "common/sim/systems/controls.hpp"
#include "common/sim/systems/jumping.hpp"
#include "common/sim/systems/link.hpp"
#include "common/sim/systems/passing.hpp"
#include "common/sim/systems/stances.hpp"
#include "common/sim/systems/wind_ups.hpp"
#include "common/sim/tuning.hpp"
#include "common/sim/tuning/ways.hpp"

namespace handfast {
namespace {

// A mouth as someone who heads for it sees it.
struct Approach {
  const Way* alley = nullptr;
  int heading = 0;
  Fixed distance;  // to its near side; negative once past that
};

Fixed near_side(Box mouth, int heading) { return heading > 0 ? mouth.min.x : mouth.max.x; }
Fixed far_side(Box mouth, int heading) { return near_side(mouth, -heading); }

bool is_level_with(Box mouth, Fixed feet, Fixed slack) {
  return feet >= mouth.min.y - slack && feet <= mouth.max.y + tuning::kRunnerStep + slack;
}

const Object* pushed_crate(const World& world, const State& state, const Runner& runner) {
  const Crate* crate = state.crates.find(runner.holding);
  const bool pushes = runner.motion == Motion::Pushing && crate != nullptr &&
                      crate->body.street == runner.body.street;
  return pushes ? &world.object(runner.holding) : nullptr;
}

// The nearest mouth that a runner has not left more than `slack` behind, above or below.
std::optional<Approach> approach_of(const World& world, const State& state, const Runner& runner,
                                    int heading, Fixed slack = {}) {
  const Vec2 feet = runner.body.position;
  // A pusher gets no nearer than the crate's length.
  const Object* crate = pushed_crate(world, state, runner);
  const Fixed ahead = crate != nullptr ? crate->area.size().x : Fixed{};
  std::optional<Approach> nearest;
  for (const Way& way : world.street(runner.body.street).ways) {
    if (way.kind != ObjectClass::Alley || !way.takes(heading)) continue;
    if ((feet.x - far_side(way.area, heading)) * heading > slack) continue;
    if (!is_level_with(way.area, feet.y, slack)) continue;
    const Fixed distance = (near_side(way.area, heading) - feet.x) * heading - ahead;
    if (!nearest || abs(distance) < abs(nearest->distance)) nearest = {&way, heading, distance};
  }
  return nearest;
}

bool is_a_pair(const Link& link) {
  return link.grip == Grip::Joined || link.grip == Grip::Carrying;
}

// Of a pair. A rider is no further on than whoever carries them.
Runner& foremost(const TickContext& tick, int heading) {
  const auto offset = offset_between(tick.world, tick.lead().body, tick.follower().body);
  const bool follower_is_ahead =
      tick.state.link.grip == Grip::Joined && offset && offset->x * heading > Fixed{};
  return follower_is_ahead ? tick.follower() : tick.lead();
}

// From this street to just beyond the other mouth, for whoever is hindmost at `feet`.
Vec2 shift_for(const Approach& approach, Vec2 feet) {
  const Way& alley = *approach.alley;
  const Fixed x = far_side(alley.far, approach.heading) + tuning::kIntoAlley * approach.heading;
  const Fixed sunk = std::max(feet.y - alley.area.max.y, Fixed{});
  return {x - feet.x, alley.shift().y - sunk};
}

void turn_in(const TickContext& tick, Runner& runner, const Way& alley, Vec2 to) {
  if (const Object* crate = pushed_crate(tick.world, tick.state, runner)) {
    const Vec2 ahead = tick.state.crates[crate->id].body.position - runner.body.position;
    pass_crate(tick, crate->id, {alley.to, to + ahead});
  }
  pass_runner(tick, runner, alley, to);
}

void end_turn(Link& link) { link = {.grip = link.grip, .since = link.since, .lead = link.lead}; }

void turn_pair(const TickContext& tick) {
  Link& link = tick.state.link;
  const int heading = sign(link.launch.x);
  Runner& first = foremost(tick, heading);
  Runner& second = tick.state.runner(other(first.role));
  const auto approach = approach_of(tick.world, tick.state, first, heading, tuning::kPastMouth);
  const auto behind = offset_between(tick.world, first.body, second.body);
  if (!approach || !behind || !is_a_pair(link) ||
      !within(tuning::kTurnTimeout, link.wind_up_since, tick.now)) {
    end_turn(link);
    return;
  }
  if (approach->distance > tuning::kAtMouth) return;

  const Vec2 feet = first.body.position;
  if (wind_up_ticks_left(tick) > 0) {
    // They set off too near to be in time, and wait at the edge rather than fall.
    if (!first.body.on_ground() || has_floor_at(tick.solids, first.body, 0.5_fx * heading)) return;
    link.locked_steer = first.body.velocity.x = second.body.velocity.x = {};
    return;
  }
  const Vec2 shift =
      shift_for(*approach, {feet.x + behind->x, std::max(feet.y, feet.y + behind->y)});
  turn_in(tick, first, *approach->alley, feet + shift);
  turn_in(tick, second, *approach->alley, feet + *behind + shift);
  tick.emit(tick.lead(), EventKind::Turned);
  end_turn(link);
}

// It is the runner's own move, so it needs no announcing.
std::optional<Approach> way_to_partner(const TickContext& tick, const Runner& runner) {
  if (!runner.hand.offered || !can_pass(runner) || runner.motion == Motion::Downed) return {};
  const int heading = sign(tick.controls_of(runner).stick.x);
  const auto approach = approach_of(tick.world, tick.state, runner, heading);
  if (!approach || approach->distance > tuning::kAtMouth) return {};
  if (partner_of(tick.state, runner).body.street != approach->alley->to) return {};
  return approach;
}

bool runs_at_gap(const TickContext& tick, const Runner& runner) {
  const Body& body = runner.body;
  const int heading = sign(body.velocity.x);
  if (!body.on_ground() || runner.motion != Motion::Free ||
      abs(body.velocity.x) < tuning::kLeastLeapSpeed || sign(steering(tick, runner)) != heading ||
      is_down(tick.controls_of(runner).stick)) {
    return false;
  }
  const Vec2 next = body.position + Vec2{body.velocity.x, {}};
  const auto is_here = [&](const Way& way) {
    return way.kind == ObjectClass::Alley &&
           touches(grown(way.area, {tuning::kAtMouth, tuning::kRunnerStep}), {next, next});
  };
  return std::ranges::any_of(tick.world.street(body.street).ways, is_here) &&
         !has_floor_at(tick.solids, body, body.velocity.x);
}

}  // namespace

void announce_turn(const TickContext& tick) {
  Link& link = tick.state.link;
  if (!is_a_pair(link) || link.wind_up != WindUp::None) return;
  // The stance outlasts its button here too, so it is not the stick of one who is letting go.
  const Fixed steer =
      steering(tick, is_slipping(tick.state, tick.lead()) ? tick.follower() : tick.lead());
  const int heading = sign(steer);
  const Runner& first = foremost(tick, heading);
  const auto approach = approach_of(tick.world, tick.state, first, heading);
  const Ticks notice = tick.state.rules.unannounced ? 0 : tuning::kWindUpTicks;
  const Fixed speed = std::max(first.body.velocity.x * heading, Fixed{});
  if (!approach || approach->distance > tuning::kAtMouth + speed * notice) return;
  link.wind_up = WindUp::Turn;
  link.wind_up_since = tick.now;
  link.locked_steer = steer;
  link.launch = {1_fx * heading, {}};
}

void leap_gaps(const TickContext& tick) {
  const Link& link = tick.state.link;
  if (link.wind_up != WindUp::None) return;
  const auto runners = tick.runners();
  const std::array leaps{runs_at_gap(tick, *runners[0]), runs_at_gap(tick, *runners[1])};
  const bool together = is_a_pair(link) && (leaps[0] || leaps[1]);
  for (std::size_t i = 0; i < runners.size(); ++i) {
    if (!leaps[i] && !together) continue;
    take_off(tick, *runners[i], together ? tuning::kLeapSpeed : tuning::kGapLeapSpeed);
    if (!together) tick.emit(*runners[i], EventKind::Jumped);
  }
  if (together) tick.emit(tick.lead(), EventKind::Leapt);
}

void take_turns(const TickContext& tick) {
  if (tick.state.link.wind_up == WindUp::Turn) turn_pair(tick);
  if (tick.state.link.grip != Grip::None) return;
  const auto runners = tick.runners();
  const std::array ways{way_to_partner(tick, *runners[0]), way_to_partner(tick, *runners[1])};
  if (!ways[0] && !ways[1]) return;
  // If each goes for the other at once, only the alchemist does: they would just change places.
  const std::size_t who = ways[0] ? 0 : 1;
  Runner& runner = *runners[who];
  const Vec2 feet = runner.body.position;
  turn_in(tick, runner, *ways[who]->alley, feet + shift_for(*ways[who], feet));
  tick.emit(runner, EventKind::Turned);
}

void prompt_alleys(const Solids& solids, const State& state, const Runner& runner,
                   Prompts& prompts) {
  if (state.link.wind_up != WindUp::None) return;
  const auto approach = approach_of(solids.world(), state, runner, runner.facing);
  if (!approach || approach->distance > tuning::kAlleyPromptReach) return;
  prompts.push_back({Action::TurnIn, {runner.body.street, approach->alley->area.foot()}});
}

}  // namespace handfast
