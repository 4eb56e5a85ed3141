#include "common/sim/systems/stances.hpp"

#include "common/sim/movement.hpp"
#include "common/sim/queries.hpp"
#include "common/sim/systems/jumping.hpp"
#include "common/sim/systems/runners.hpp"
#include "common/sim/tuning/keeping.hpp"

namespace handfast {
namespace {

struct KneelSpot {
  Kneel kneel = Kneel::No;
  std::int8_t side = 0;
};

bool has_edge_towards(const Solids& solids, const Body& body, int side) {
  constexpr Fixed kStride = 0.25_fx;
  // The hand must get there too, so a drop behind a wall does not count.
  const Box hand = box_on(body.position - Vec2{{}, tuning::kRunnerStep}, {0.02_fx, 0.02_fx});
  const Fixed room = abs(solids.sweep(body.street, hand, Axis::X, 2_fx * side).distance);
  for (Fixed aside = kStride; aside <= std::min(tuning::kKneelSearch, room - kStride);
       aside += kStride) {
    if (!has_floor_at(solids, body, aside * side)) return true;
  }
  return false;
}

KneelSpot kneel_spot(const Solids& solids, const State& state, const Runner& runner) {
  if (!runner.body.on_ground()) return {};
  const auto partner = offset_between(solids.world(), runner.body, partner_of(state, runner).body);
  const bool is_thin = stands_on_thin_floor(solids, runner);
  const bool is_aside = partner && abs(partner->x) > tuning::kLoweredHand.x / 2;
  const int towards = is_aside ? sign(partner->x) : runner.facing;
  if (has_edge_towards(solids, runner.body, towards)) {
    return {Kneel::OverEdge, static_cast<std::int8_t>(towards)};
  }
  if (is_thin) return {Kneel::ThroughFloor, runner.facing};
  if (has_edge_towards(solids, runner.body, -towards)) {
    return {Kneel::OverEdge, static_cast<std::int8_t>(-towards)};
  }
  return {};
}

bool is_partner_below(const World& world, const State& state, const Runner& runner) {
  constexpr Box kBelow{{-8_fx, 1.25_fx}, {8_fx, 12_fx}};
  const Runner& partner = partner_of(state, runner);
  const auto offset = offset_between(world, runner.body, partner.body);
  return offset && partner.motion != Motion::Fallen && touches(kBelow, {*offset, *offset});
}

// The assist answers a hand that the partner holds out while either is in the air, and holds on
// until both are standing again.
bool catches_unasked(const TickContext& tick, const Runner& runner) {
  const Runner& partner = partner_of(tick.state, runner);
  if (!runner.input.assists.auto_catch || !tick.controls_of(partner).holds(Button::Hand)) {
    return false;
  }
  const Link& link = tick.state.link;
  const bool both_stand = runner.body.on_ground() && partner.body.on_ground();
  if (link.grip != Grip::None) return link.is_catch && !(both_stand && link.grip == Grip::Joined);
  const auto offset = offset_between(tick.world, runner.body, partner.body);
  return !both_stand && runner.motion != Motion::Downed && runner.motion != Motion::Fallen &&
         offset && is_within(*offset, tuning::kAutoCatchReach);
}

void update_offer(const TickContext& tick, Runner& runner) {
  const Controls& controls = tick.controls_of(runner);
  const bool holds = controls.holds(Button::Hand) || catches_unasked(tick, runner);
  Hand& hand = runner.hand;
  if (holds) {
    hand.released_at = kNever;
  } else if (controls.presses(Button::Hand) || (hand.offered && hand.released_at == kNever)) {
    hand.released_at = tick.now;
  }
  hand.offered = holds || within(tuning::kStanceOutlasts, hand.released_at, tick.now);
}

void update_kneel(const TickContext& tick, Runner& runner) {
  const Stick stick = tick.controls_of(runner).stick;
  const bool means_to =
      is_down(stick) || (stick.x == 0 && is_partner_below(tick.world, tick.state, runner));
  if (!runner.hand.offered || !means_to || !has_free_hands(tick.state, runner) ||
      !try_kneel(tick, runner)) {
    runner.hand.kneel = Kneel::No;
  }
}

}  // namespace

void update_stances(const TickContext& tick) {
  for (Runner* runner : tick.runners()) {
    update_offer(tick, *runner);
    if (tick.state.link.grip == Grip::None) update_kneel(tick, *runner);
  }
}

bool try_kneel(const TickContext& tick, Runner& runner) {
  const KneelSpot spot = kneel_spot(tick.solids, tick.state, runner);
  if (spot.kneel == Kneel::No) return false;
  runner.hand.kneel = spot.kneel;
  runner.facing = spot.side;
  return true;
}

void shuffle_to_edge(const TickContext& tick, Runner& runner) {
  const Fixed stride = tuning::kKneelShuffle * runner.facing;
  const bool goes_on =
      runner.hand.kneel == Kneel::OverEdge && has_floor_at(tick.solids, runner.body, stride);
  runner.body.velocity.x = goes_on ? stride : Fixed{};
}

Vec2 lowered_hand(const Runner& runner) {
  const int side = runner.hand.kneel == Kneel::OverEdge ? runner.facing : 0;
  return {tuning::kLoweredHand.x * side, tuning::kLoweredHand.y};
}

bool has_floor_at(const Solids& solids, const Body& body, Fixed aside) {
  // From high enough to be above a slope that rises that way.
  const Fixed above = tuning::kRunnerStep + abs(aside) * tuning::kRunnerSteepest;
  const Box toe = box_on(body.position + Vec2{aside, -above}, {0.02_fx, 0.02_fx});
  return solids.sweep(body.street, toe, Axis::Y, above + tuning::kKneelDrop).is_blocked();
}

void prompt_lowering(const Solids& solids, const State& state, const Runner& runner,
                     Prompts& prompts) {
  if (runner.hand.offered || !has_free_hands(state, runner)) return;
  if (is_partner_below(solids.world(), state, runner) &&
      kneel_spot(solids, state, runner).kneel != Kneel::No) {
    prompts.push_back({Action::LowerHand, runner.body.place()});
  }
}

}  // namespace handfast
