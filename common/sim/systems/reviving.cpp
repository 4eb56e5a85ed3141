#include "common/sim/systems/reviving.hpp"

#include <algorithm>
#include <cstdint>

#include "common/sim/queries.hpp"
#include "common/sim/systems/enemies.hpp"
#include "common/sim/systems/reaching.hpp"
#include "common/sim/systems/respawning.hpp"
#include "common/sim/systems/runners.hpp"
#include "common/sim/tuning.hpp"
#include "common/sim/tuning/enemies.hpp"

namespace handfast {
namespace {

bool is_down(const Runner& runner) { return runner.motion == Motion::Downed; }

// The one test behind both the action and its prompt.
bool can_revive(const Solids& solids, const State& state, const Runner& helper) {
  const Runner& partner = partner_of(state, helper);
  if (!is_down(partner) || !helper.body.on_ground() || !has_free_hands(state, helper)) return false;
  const auto way = offset_between(solids.world(), helper.body, partner.body);
  const Place shoulder{helper.body.street,
                       helper.body.position - Vec2{{}, tuning::kShoulderHeight}};
  return way && is_within(*way, tuning::kReach) && is_way_clear(solids, shoulder, *way);
}

void begin_reviving(const TickContext& tick, Runner& helper, Vec2 way) {
  interrupt(tick, helper, Motion::Reviving);
  if (way.x != Fixed{}) helper.facing = static_cast<std::int8_t>(sign(way.x));
  tick.emit(helper, EventKind::BeganReviving);
}

void revive(const TickContext& tick, Runner& runner) {
  interrupt(tick, runner, Motion::Free);
  runner.wounds = tuning::kHealth - tuning::kRevivedHealth;
  runner.hurt_at = tick.now;  // so that what downed them cannot do so again at once
  tick.emit(runner, EventKind::Revived);
}

void help(const TickContext& tick, Runner& helper) {
  Runner& partner = tick.state.runner(other(helper.role));
  const auto way = offset_between(tick.world, helper.body, partner.body);
  if (helper.motion != Motion::Reviving) {
    if (way && helper.hand.offered && can_revive(tick.solids, tick.state, helper)) {
      begin_reviving(tick, helper, *way);
    }
    return;
  }
  const bool holds = is_down(partner) && way && is_within(*way, tuning::kSlipDistance);
  if (holds && within(tuning::kReviveTicks, helper.motion_since, tick.now)) return;
  interrupt(tick, helper, Motion::Free);
  if (holds) revive(tick, partner);
}

Ticks patience_for(const World& world, const Runner& runner, const Runner& partner) {
  if (partner.presence == Presence::Empty || is_down(partner)) return tuning::kForsakenTicks;
  const auto way = offset_between(world, runner.body, partner.body);
  const bool can_come =
      partner.presence == Presence::Here && way && is_within(*way, tuning::kEarshot);
  return can_come ? tuning::kDownedTicks : tuning::kUnheardTicks;
}

}  // namespace

void tend_the_downed(const TickContext& tick) {
  for (Runner* runner : tick.runners()) help(tick, *runner);

  const auto runners = tick.runners();
  const bool is_rout = is_down(*runners[0]) && is_down(*runners[1]);
  for (Runner* runner : runners) {
    const Runner& partner = partner_of(tick.state, *runner);
    if (!is_down(*runner) || partner.motion == Motion::Reviving ||
        ticks_left_downed(tick.world, tick.state, *runner) > 0) {
      continue;
    }
    knock_out(tick, *runner);
    if (is_rout) knock_out(tick, tick.state.runner(partner.role));
    if (is_rout || partner.presence == Presence::Empty) reset_local_enemies(tick);
  }
}

Fixed revive_progress(const State& state) {
  for (const Runner& runner : state.runners) {
    if (runner.motion != Motion::Reviving) continue;
    return Fixed::ratio(std::min(state.tick - runner.motion_since, tuning::kReviveTicks),
                        tuning::kReviveTicks);
  }
  return {};
}

Ticks ticks_left_downed(const World& world, const State& state, const Runner& runner) {
  if (!is_down(runner)) return 0;
  const Runner& partner = partner_of(state, runner);
  const Tick since =
      std::max(runner.motion_since, is_down(partner) ? partner.motion_since : kNever);
  const Ticks patience = patience_for(world, runner, partner);
  return patience - std::min(state.tick - since, patience);
}

void prompt_reviving(const Solids& solids, const State& state, const Runner& runner,
                     Prompts& prompts) {
  if (can_revive(solids, state, runner)) {
    prompts.push_back({Action::Revive, partner_of(state, runner).body.place()});
  }
}

}  // namespace handfast
