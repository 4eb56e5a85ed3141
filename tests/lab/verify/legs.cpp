#include "tests/lab/verify/legs.hpp"

#include <string>
#include <utility>

#include "client/bot/report.hpp"
#include "client/bot/route_recorder.hpp"
#include "common/sim/save/codec.hpp"
#include "tests/kit/playthrough.hpp"

namespace handfast {
namespace {

constexpr Ticks kLongestLeg = 300 * kTicksPerSecond;
constexpr Ticks kMischief = 30 * kTicksPerSecond;

Error stuck(const World& world, const Playthrough& play) {
  std::string text = play.is_done() ? "the steps do not reach the goal" : "the bots are stuck";
  for (Seat seat = 0; seat < kSeats; ++seat) {
    text +=
        "; " + whereabouts(world, play.state().runners[seat]) + ": " + play.pilot(seat).activity();
  }
  return {text};
}

// The next leg shows what this one left undone.
Result<> finish(const World& world, const Route& route, std::size_t leg, State from) {
  return walk_through(world, legs_of(route, leg, leg + 2), std::move(from)).outcome;
}

}  // namespace

Walkthrough walk_through(const World& world, const Route& route, State from) {
  Route once = route;
  once.retries = 0;
  const Tick began_at = from.tick;
  Walkthrough walk{.beginnings = {from}};
  Playthrough play{world, std::move(from), {make_route_pilot(once, 1), make_route_pilot(once, 1)}};
  while (!play.is_done() || !reached_goal(once, world, play.state())) {
    if (play.state().tick - walk.beginnings.back().tick > kLongestLeg) {
      walk.outcome = fail(stuck(world, play));
      break;
    }
    play.advance();
    if (play.pilot(0).leg() >= walk.beginnings.size()) walk.beginnings.push_back(play.state());
  }
  walk.ticks = play.state().tick - began_at;
  return walk;
}

Result<> finish_after_mischief(const World& world, const Route& route, std::size_t leg,
                               const State& beginning, std::uint64_t seed) {
  Playthrough play{world, beginning, Playthrough::wanderers(seed)};
  const auto is_in_section = [&](const State& state) {
    return state.progress.checkpoint == beginning.progress.checkpoint;
  };
  State restarted = after_restart(world, beginning);
  for (Ticks tick = 1; tick <= kMischief && is_in_section(play.state()); ++tick) {
    play.advance();
    if (tick % (2 * kTicksPerSecond) != 0) continue;
    State later = after_restart(world, play.state());
    if (is_in_section(later)) restarted = std::move(later);
  }
  return finish(world, route, leg, std::move(restarted));
}

Result<> finish_after_save(const World& world, const Route& route, std::size_t leg,
                           const State& beginning) {
  return decode_save(encode_save(take_save(world, beginning))).and_then([&](const Save& save) {
    return finish(world, route, leg, restore(world, save).state);
  });
}

}  // namespace handfast
