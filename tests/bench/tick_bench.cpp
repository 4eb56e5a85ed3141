// What a tick and a rollback cost. The bots' inputs are recorded first, so only step() is timed.
// HANDFAST_ROUTE names the route to play, in its world's routes folder.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "client/bot/route.hpp"
#include "common/authoring/load_world.hpp"
#include "tests/bench/allocations.hpp"
#include "tests/kit/playthrough.hpp"
#include "tests/kit/scene_props.hpp"
#include "tests/kit/scene_world.hpp"
#include "tests/support/paths.hpp"

namespace handfast {
namespace {

constexpr std::size_t kBusyTicks = std::size_t{5} * kTicksPerSecond;
constexpr std::size_t kRollbackTicks = 40;
constexpr std::size_t kLongestRoute = std::size_t{3600} * kTicksPerSecond;

// Some play that can be run again.
struct Stretch {
  State first;
  std::vector<TickInputs> inputs;
};

Stretch record(Playthrough play, std::size_t most) {
  Stretch stretch{play.state(), {}};
  while (stretch.inputs.size() < most && !play.is_done()) {
    play.advance();
    stretch.inputs.push_back(play.inputs());
  }
  return stretch;
}

// A room as a server or a client has it: its tables keep their memory from tick to tick.
struct Rerun {
  const World& world;
  State state;
  Events events;
  std::uint64_t ticks_that_allocated = 0;

  void play(const Stretch& stretch) {
    state = stretch.first;
    for (const TickInputs& inputs : stretch.inputs) {
      const std::uint64_t before = allocations();
      events.clear();
      step(world, state, inputs, events);
      if (allocations() != before) ++ticks_that_allocated;
    }
  }
};

// The slowest run of so many ticks. Each is timed at its best, in passes that lie further apart
// than a spell of noise lasts, so that noise does not choose.
Stretch busiest(const World& world, const Stretch& whole, std::size_t ticks) {
  using Clock = std::chrono::steady_clock;
  constexpr int kPasses = 7;
  Rerun room{world, whole.first, {}};
  std::vector<Stretch> parts;
  for (std::size_t at = 0; at + ticks <= whole.inputs.size(); at += ticks) {
    const auto inputs = std::span{whole.inputs}.subspan(at, ticks);
    parts.push_back({room.state, {inputs.begin(), inputs.end()}});
    room.play(parts.back());
  }
  if (parts.empty()) return whole;

  std::vector<Clock::duration> best(parts.size(), Clock::duration::max());
  for (int pass = 0; pass < kPasses; ++pass) {
    for (std::size_t part = 0; part < parts.size(); ++part) {
      const auto began = Clock::now();
      room.play(parts[part]);
      best[part] = std::min(best[part], Clock::now() - began);
    }
  }
  return parts[static_cast<std::size_t>(std::ranges::max_element(best) - best.begin())];
}

void measure(benchmark::State& run, const World& world, const Stretch& stretch) {
  using benchmark::Counter;
  Rerun room{world, {}, {}};
  room.play(stretch);
  run.counters["ticks_that_allocate_when_new"] =
      static_cast<double>(std::exchange(room.ticks_that_allocated, 0));
  for ([[maybe_unused]] const auto each : run) room.play(stretch);

  const auto ticks = static_cast<double>(stretch.inputs.size());
  run.counters["ticks"] = ticks;
  run.counters["a_tick"] = {ticks, Counter::kIsIterationInvariantRate | Counter::kInvert};
  run.counters["ticks_that_allocate"] = {static_cast<double>(room.ticks_that_allocated),
                                         Counter::kAvgIterations};
  run.SetLabel("from " + world.street(stretch.first.runners[0].body.street).name);
}

struct PlayedRoute {
  World world;
  Stretch whole;
};

Result<PlayedRoute> play_route() {
  const char* asked = std::getenv("HANDFAST_ROUTE");
  const std::filesystem::path path =
      asked != nullptr ? std::filesystem::absolute(asked)
                       : test::source_path("assets/worlds/city/routes/campaign.route");
  const auto route = load_route(path);
  if (!route) return fail(route.error());
  auto world = load_world(path.parent_path().parent_path());
  if (!world) return fail(world.error());
  if (auto fits = check_route(*route, *world); !fits) return fail(fits.error());

  Stretch whole = record({*world,
                          world->find_object(route->start)->id,
                          {make_route_pilot(*route, 1), make_route_pilot(*route, 1)}},
                         kLongestRoute);
  if (whole.inputs.size() == kLongestRoute) return fail("the route does not end within an hour");
  return PlayedRoute{std::move(*world), std::move(whole)};
}

// With no length, it is all of the route.
template <std::size_t Length>
void measure_route(benchmark::State& run) {
  static const Result<PlayedRoute> played = play_route();
  if (!played) {
    run.SkipWithError(played.error().message.c_str());
    return;
  }
  static const Stretch stretch =
      Length == 0 ? played->whole : busiest(played->world, played->whole, Length);
  measure(run, played->world, stretch);
}

// One street made of like blocks. A block has as much as a busy street, and all of it is awake.
World crowded_street(int blocks) {
  using enum ObjectClass;
  const Picture block{"................................................................",
                      "................................................................",
                      "................................................................",
                      "....................===.........................................",
                      "..........C.....................................................",
                      "..........C...C.............C.....C.............................",
                      "########################################........################",
                      "################################################################"};
  SceneLayout layout{.picture = Picture(block.size())};
  for (int number = 0; number < blocks; ++number) {
    for (std::size_t row = 0; row < block.size(); ++row) layout.picture[row] += block[row];
    const auto x = static_cast<double>(block[0].size()) * number;
    const auto name = [&](const char* part) { return part + std::to_string(number); };
    layout.objects.insert(
        layout.objects.end(),
        {Prop::in(Plate, name("plate"), rectangle(x + 9.5, 5.75, 2, 0.25)),
         Prop::at(Lever, name("lever"), x + 6, 6),
         Prop::at(Timer, name("timer"), x + 7, 6).wired(name("lever")),
         Prop::in(Door, name("door"), rectangle(x + 18, 3, 1, 3)).wired(name("plate")),
         Prop::in(Ladder, name("ladder"), rectangle(x + 23, 3, 1, 3)),
         Prop::platform(name("lift"), point(x + 31, 4), point(x + 31, 1)),
         Prop::bridge(name("bridge"), point(x + 40, 6), point(x + 48, 6)),
         Prop::in(ShiftingWall, name("wall"), rectangle(x + 50, 0, 2, 2))
             .with(Property::SlideX, 4_fx),
         Prop::in(LightLedge, name("ledge"), rectangle(x + 36, 3, 3, 0.5)),
         Prop::in(Trigger, name("trigger"), rectangle(x + 24, 2, 3, 4)),
         Prop::in(Hint, name("hint"), rectangle(x + 8, 2, 9, 4)),
         Prop::at(Enemy, name("guard"), x + 56, 6), Prop::at(Checkpoint, name("post"), x + 62, 6),
         Prop::at(Lamp, name("lamp"), x + 1, 6)});
  }
  layout.picture[5].replace(2, 2, "12");
  return world_from(layout).value();
}

void tick_among_objects(benchmark::State& run) {
  const World world = crowded_street(static_cast<int>(run.range(0)));
  measure(run, world, record({world, world.start(), Playthrough::wanderers(1)}, 4 * kBusyTicks));
  run.counters["objects"] = static_cast<double>(world.street(0).objects.size());
}

void tick_of_a_route(benchmark::State& run) { measure_route<0>(run); }
void tick_of_its_busiest_seconds(benchmark::State& run) { measure_route<kBusyTicks>(run); }
void tick_rollback_at_its_slowest(benchmark::State& run) { measure_route<kRollbackTicks>(run); }

BENCHMARK(tick_of_a_route)->Unit(benchmark::kMillisecond);
BENCHMARK(tick_of_its_busiest_seconds)->Unit(benchmark::kMillisecond);
BENCHMARK(tick_rollback_at_its_slowest)->Unit(benchmark::kMillisecond);
BENCHMARK(tick_among_objects)->Arg(1)->Arg(10)->Arg(20)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace handfast
