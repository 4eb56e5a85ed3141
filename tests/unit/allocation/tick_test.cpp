#include <gtest/gtest.h>

#include <cstddef>
#include <cstdint>
#include <vector>

#include "client/bot/route.hpp"
#include "common/authoring/load_world.hpp"
#include "tests/bench/allocations.hpp"
#include "tests/kit/playthrough.hpp"
#include "tests/support/paths.hpp"

namespace handfast {
namespace {

// Copies of a state share these tables, so a tick that writes to one must first copy it.
bool remembers_the_same(const State& before, const State& after) {
  return after.parked.shares_rows_with(before.parked) &&
         after.devices.asleep.shares_rows_with(before.devices.asleep) &&
         after.undo.shares_rows_with(before.undo) &&
         after.sleeping_enemies.shares_rows_with(before.sleeping_enemies) &&
         after.times.shares_rows_with(before.times) && after.walked.shares_rows_with(before.walked);
}

TEST(Tick, AllocatesOnlyToChangeWhatTheRoomRemembers) {
  const auto world = load_world(test::source_path("assets/worlds/city"));
  ASSERT_TRUE(world) << world.error().message;
  const auto route = load_route(test::source_path("assets/worlds/city/routes/campaign.route"));
  ASSERT_TRUE(route) << route.error().message;
  Playthrough play{*world,
                   world->find_object(route->start)->id,
                   {make_route_pilot(*route, 1), make_route_pilot(*route, 1)}};
  const State first = play.state();

  // The first time through, the room's tables grow to their working size.
  State room = first;
  Events events;
  std::vector<TickInputs> played;
  while (!play.is_done() && room.tick < 3600 * kTicksPerSecond) {
    play.advance();
    played.push_back(play.inputs());
    events.clear();
    step(*world, room, played.back(), events);
  }
  ASSERT_TRUE(reached_goal(*route, *world, room));

  room = first;
  State before;
  std::size_t excused = 0;
  for (const TickInputs& inputs : played) {
    before = room;
    events.clear();
    const std::uint64_t counted = allocations();
    step(*world, room, inputs, events);
    if (allocations() == counted) continue;
    ASSERT_FALSE(remembers_the_same(before, room)) << "tick " << room.tick << " allocated";
    ++excused;
  }
  EXPECT_GT(excused, 0U) << "allocations are not being counted";
  EXPECT_LT(excused, played.size() / 200);
}

}  // namespace
}  // namespace handfast
