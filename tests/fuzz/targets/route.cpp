// A route, which bots then play in the yard.

#include "client/bot/route.hpp"

#include <set>

#include "client/bot/route_recorder.hpp"
#include "tests/fuzz/files.hpp"
#include "tests/fuzz/parts.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/fuzz/worlds.hpp"
#include "tests/kit/playthrough.hpp"
#include "tests/support/paths.hpp"

namespace handfast::fuzz {
namespace {

void run(ByteView input) {
  constexpr Ticks kTicks = 16;
  const auto whole = parse_route(text_of(input), "fuzzed.route");
  if (!is_accepted(whole) || !is_accepted(check_route(*whole, yard()))) return;
  const auto last_leg =
      legs_between(*whole, whole->legs.empty() ? "" : whole->legs.back().checkpoint, "");
  const Route& route = is_accepted(last_leg) && input.size() % 2 == 0 ? *last_leg : *whole;

  Playthrough game{yard(),
                   yard().find_object(route.start)->id,
                   {make_route_pilot(route, input.size()), make_route_pilot(route, input.size())}};
  for (Ticks tick = 0; tick < kTicks && !game.is_done(); ++tick) game.advance();
  static_cast<void>(game.pilot(0).activity());
  static_cast<void>(reached_goal(route, yard(), game.state()));
}

Bytes recorded_route() {
  const State opening = after_restart(yard(), initial_state(yard(), yard().start()));
  RouteRecorder recorder{yard(), opening};
  Playthrough game{yard(), opening, Playthrough::wanderers(1)};
  for (int tick = 0; tick < 60; ++tick) {
    game.advance();
    recorder.add(game.inputs().seats);
  }
  return bytes_of(recorder.text(game.state()));
}

// Few ticks are played, so each kind of step also gets a route that begins with it.
void add_lone_steps(const Route& route, std::set<std::string>& kinds, std::vector<Bytes>& all) {
  for (const Script& script : route.scripts) {
    for (const std::vector<RouteStep>& steps : script) {
      for (const RouteStep& step : steps) {
        const std::string kind = std::to_string(static_cast<int>(step.verb)) + " " +
                                 (step.verb == Verb::WaitFor ? step.text.substr(0, 16) : "");
        if (!kinds.insert(kind).second) continue;
        all.push_back(bytes_of("version: 1\nstart: " + route.start + "\ngoal: both past " +
                               route.start + " + 2\nboth: " + step.text + "\n"));
      }
    }
  }
}

std::vector<Bytes> seeds() {
  std::vector<Bytes> all{recorded_route(),
                         bytes_of("version: 1\nstart: start\nretries: 2\ngoal: both past start\n"
                                  "both: jump\nleg: drill_start\nboth: steer left\n")};
  std::set<std::string> kinds;
  for (const auto& file : files_in(test::source_path("assets/worlds/yard/routes"))) {
    all.push_back(bytes_in(file));
    add_lone_steps(must(load_route(file)), kinds, all);
  }
  return all;
}

}  // namespace

const Target route_target{"route", run, seeds, true};

}  // namespace handfast::fuzz
