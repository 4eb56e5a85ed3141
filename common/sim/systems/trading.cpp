#include "common/sim/systems/trading.hpp"

#include <algorithm>
#include <utility>

#include "common/level/breeds.hpp"
#include "common/sim/tuning/tools.hpp"

namespace handfast {
namespace {

void swap_roles(TickContext& tick) {
  const auto [alchemist, striker] = tick.runners();
  std::swap(alchemist->role, striker->role);
  std::swap(tick.controls[0], tick.controls[1]);
  tick.state.link.lead = other(tick.state.link.lead);
  for (auto& row : tick.state.enemies) row.value.quarry = other(row.value.quarry);
  // Trading must not be a way round the cooldown.
  const Tick sent_at = std::max(alchemist->tool.sent_at, striker->tool.sent_at);
  for (Runner* runner : tick.runners()) {
    runner->tool = {.potion = runner->tool.potion, .sent_at = sent_at};
  }
  tick.emit(tick.state.runner(Role::Alchemist), EventKind::Traded);
}

// What has been sent keeps its role through a trade, so one player could be both the bait and the
// striker of an enemy that takes two.
bool must_wait(const TickContext& tick) {
  const Spawned& spawned = tick.state.spawned;
  const auto takes_two = [&](const auto& row) {
    return breed_of(tick.world.object(row.id)).work.opening > 0;
  };
  return spawned.projectiles.size() + spawned.blasts.size() > 0 &&
         std::ranges::any_of(tick.state.enemies, takes_two);
}

}  // namespace

bool can_trade(const World& world, const State& state, const Runner& runner) {
  const Runner& partner = partner_of(state, runner);
  if (partner.presence != Presence::Empty && partner.checkpoint != runner.checkpoint) return false;
  const auto checkpoint =
      world.seen_from(runner.body.street, world.object(runner.checkpoint).place());
  if (!checkpoint || runner.motion != Motion::Free) return false;
  const Vec2 way = *checkpoint - runner.body.position;
  return abs(way.x) <= tuning::kTradeReach.x && abs(way.y) <= tuning::kTradeReach.y;
}

void trade_roles(TickContext& tick) {
  const auto asks = [&](const Runner* runner) {
    return tick.controls_of(*runner).command == Command::TradeRoles &&
           can_trade(tick.world, tick.state, *runner);
  };
  for (Runner* runner : tick.runners()) {
    Tick& offered_at = runner->tool.trade_offered_at;
    if (asks(runner)) {
      offered_at = tick.now;
    } else if (!within(tuning::kOfferTicks, offered_at, tick.now) ||
               !can_trade(tick.world, tick.state, *runner)) {
      offered_at = kNever;
    }
  }

  const auto runners = tick.runners();
  const auto offers = [](const Runner* runner) { return runner->tool.offers_trade(); };
  const auto consents = [&](const Runner* runner) {
    return offers(runner) || runner->presence != Presence::Here;
  };
  if (std::ranges::any_of(runners, offers) && std::ranges::all_of(runners, consents) &&
      !must_wait(tick)) {
    swap_roles(tick);
    return;
  }
  for (Runner* runner : runners) {
    if (asks(runner)) tick.emit(*runner, EventKind::OfferedTrade);
  }
}

}  // namespace handfast
