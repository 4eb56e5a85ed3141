#include "common/sim/systems/reaching.hpp"

#include "common/sim/movement.hpp"
#include "common/sim/queries.hpp"
#include "common/sim/systems/hanging.hpp"
#include "common/sim/systems/joined.hpp"
#include "common/sim/systems/link.hpp"
#include "common/sim/systems/running.hpp"
#include "common/sim/systems/stances.hpp"

namespace handfast {
namespace {

bool can_take_hands(const Runner& runner) {
  const Motion motion = runner.motion;
  return motion == Motion::Free || motion == Motion::Flying || motion == Motion::WallSliding ||
         motion == Motion::OnLedge || motion == Motion::Pushing;
}

// Where a runner's reach is measured from, relative to their feet.
Vec2 reach_origin(const Runner& runner) {
  if (runner.hand.kneel == Kneel::No) return {{}, -tuning::kShoulderHeight};
  return lowered_hand(runner);
}

// From one runner's reach to the other's, if both are able to take hands.
std::optional<Vec2> gap_between_hands(const World& world, const State& state) {
  const Runner& from = state.runner(Role::Alchemist);
  const Runner& to = state.runner(Role::Striker);
  if (state.link.grip != Grip::None || !can_take_hands(from) || !can_take_hands(to) ||
      within(tuning::kRelinkTicks, state.link.since, state.tick)) {
    return std::nullopt;
  }
  const auto offset = offset_between(world, from.body, to.body);
  if (!offset) return std::nullopt;
  return *offset + reach_origin(to) - reach_origin(from);
}

// A lowered hand stretches further down than it hangs.
Vec2 less_stretch(const State& state, Vec2 gap) {
  const Runner& upper = state.runner(gap.y > Fixed{} ? Role::Alchemist : Role::Striker);
  if (upper.hand.kneel == Kneel::No) return gap;
  return {gap.x, approach(gap.y, {}, tuning::kLoweredReach)};
}

// The one test behind both the action and its prompt.
bool are_within_reach(const Solids& solids, const State& state) {
  const auto gap = gap_between_hands(solids.world(), state);
  if (!gap || !is_within(less_stretch(state, *gap), tuning::kReach)) return false;
  const Runner& from = state.runner(Role::Alchemist);
  return is_way_clear(solids, {from.body.street, from.body.position + reach_origin(from)}, *gap);
}

void note_catch_attempt(const TickContext& tick) {
  const auto gap = gap_between_hands(tick.world, tick.state);
  if (!gap || !is_within(*gap, tuning::kCatchAttempt)) return;
  for (Runner* runner : tick.runners()) {
    if (runner->body.on_ground()) continue;
    if (!runner->hand.tried_catch) tick.emit(*runner, EventKind::TriedCatch);
    runner->hand.tried_catch = true;
    return;
  }
}

// Whoever is better placed to hold the other: on the ground, then higher, then to the left.
Role choose_lead(const TickContext& tick) {
  const auto [alchemist, striker] = tick.runners();
  if (alchemist->body.on_ground() != striker->body.on_ground()) {
    return alchemist->body.on_ground() ? Role::Alchemist : Role::Striker;
  }
  const Vec2 offset = offset_between(tick.world, alchemist->body, striker->body).value_or(Vec2{});
  const Fixed tie_break = offset.y != Fixed{} ? offset.y : offset.x;
  return tie_break >= Fixed{} ? Role::Alchemist : Role::Striker;
}

}  // namespace

bool is_way_clear(const Solids& solids, Place from, Vec2 way) {
  const Box hand = grown({from.position, from.position}, {0.01_fx, 0.01_fx});
  const auto is_open = [&](Vec2 start, Axis axis, Fixed distance) {
    return !solids.sweep(from.street, hand + start, axis, distance, {.thin_floors = true})
                .is_blocked();
  };
  if (solids.is_inside(from.street, hand)) return false;
  return (is_open({}, Axis::X, way.x) && is_open({way.x, {}}, Axis::Y, way.y)) ||
         (is_open({}, Axis::Y, way.y) && is_open({{}, way.y}, Axis::X, way.x));
}

std::optional<Fixed> share_of_reach(const World& world, const State& state) {
  const auto gap = gap_between_hands(world, state);
  if (!gap) return std::nullopt;
  return length(less_stretch(state, *gap)) / tuning::kReach;
}

void begin_reach(const TickContext& tick) {
  const auto [alchemist, striker] = tick.runners();
  if (!alchemist->hand.offered || !striker->hand.offered) return;
  note_catch_attempt(tick);
  if (!are_within_reach(tick.solids, tick.state)) return;

  tick.state.link = {.grip = Grip::Reaching,
                     .since = tick.now,
                     .lead = choose_lead(tick),
                     .is_catch = !alchemist->body.on_ground() || !striker->body.on_ground()};
  Runner& lead = tick.lead();
  const Vec2 offset = offset_between(tick.world, lead.body, tick.follower().body).value_or(Vec2{});
  if (offset.y < tuning::kShoulderHeight) {
    lead.hand.kneel = Kneel::No;
  } else if (lead.hand.kneel == Kneel::No) {
    try_kneel(tick, lead);
  }
  tick.follower().hand.kneel = Kneel::No;
  for (Runner* runner : tick.runners()) {
    if (runner->motion != Motion::Flying) tick.set_motion(*runner, Motion::Free);
    runner->jump.rising = false;
    runner->climb = {};
  }
  tick.emit(lead, EventKind::Reached);
}

void apply_reach_forces(const TickContext& tick, Vec2 offset) {
  Runner& lead = tick.lead();
  Body& follower = tick.follower().body;
  const Ticks spent = std::clamp<Ticks>(tick.now - tick.state.link.since, 1, tuning::kReachTicks);
  const Ticks left = tuning::kReachTicks - spent + 1;
  const Fixed firmness = Fixed::ratio(spent, tuning::kReachTicks);

  if (lead.hand.kneel != Kneel::No) {
    shuffle_to_edge(tick, lead);
    apply_gravity(lead.body);
    apply_gravity(follower);
    const Vec2 needed = (hanging_offset(lead) - offset) / left;
    follower.velocity = lerp(follower.velocity, needed, firmness);
    return;
  }

  steer_pair(tick);
  const Vec2 wanted{tuning::kLinkedSpacing * side_of_follower(tick, offset), {}};
  const Vec2 closing = follower.velocity - lead.body.velocity;
  const Vec2 change = ((wanted - offset) / left - closing) * firmness;
  // Feet on the ground are not pulled off it, nor sideways by someone in the air.
  if (lead.body.on_ground() != follower.on_ground()) {
    (lead.body.on_ground() ? follower.velocity : lead.body.velocity) +=
        lead.body.on_ground() ? change : -change;
    return;
  }
  const Vec2 half{change.x / 2, follower.on_ground() ? Fixed{} : change.y / 2};
  follower.velocity += half;
  lead.body.velocity -= half;
}

void clasp_when_due(const TickContext& tick) {
  if (within(tuning::kReachTicks, tick.state.link.since, tick.now)) return;
  Runner& lead = tick.lead();
  set_grip(tick, lead.hand.kneel == Kneel::No ? Grip::Joined : Grip::Hanging);
  for (Runner* runner : tick.runners()) {
    if (runner->motion == Motion::Flying) tick.set_motion(*runner, Motion::Free);
    runner->hand.tried_catch = false;
  }
  tick.emit(lead, EventKind::Clasped);
  if (tick.state.link.is_catch) tick.emit(lead, EventKind::Caught);
}

void prompt_hands(const Solids& solids, const State& state, const Runner& runner,
                  Prompts& prompts) {
  const Place partner = partner_of(state, runner).body.place();
  const bool has_partner = partner_of(state, runner).presence != Presence::Empty;
  if (state.link.is_clasped()) {
    if (can_let_go(state.link)) prompts.push_back({Action::LetGo, partner});
  } else if (has_partner && !runner.hand.offered && are_within_reach(solids, state)) {
    prompts.push_back({Action::TakeHand, partner});
  }
}

}  // namespace handfast
