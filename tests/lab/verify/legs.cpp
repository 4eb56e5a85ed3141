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
constexpr std::uint64_t kSpells = 10;  // of random play
constexpr Ticks kSpell = 3 * kTicksPerSecond;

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
  const auto is_in_section = [&](const State& state) {
    return state.progress.checkpoint == beginning.progress.checkpoint;
  };
  // A spell that ends in another section is taken back.
  State upset = beginning;
  for (std::uint64_t spell = 0; spell < kSpells; ++spell) {
    Playthrough play{world, upset, Playthrough::wanderers(seed * kSpells + spell)};
    for (Ticks tick = 0; tick < kSpell && is_in_section(play.state()); ++tick) play.advance();
    if (is_in_section(after_restart(world, play.state()))) upset = play.state();
  }
  return finish(world, route, leg, after_restart(world, std::move(upset)));
}

Result<> finish_after_save(const World& world, const Route& route, std::size_t leg,
                           const State& beginning) {
  return decode_save(encode_save(take_save(world, beginning))).and_then([&](const Save& save) {
    return finish(world, route, leg, restore(world, save).state);
  });
}

}  // namespace handfast
