#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "client/bot/route.hpp"
#include "common/sim/queries.hpp"
#include "tests/kit/playthrough.hpp"
#include "tests/kit/scene.hpp"
#include "tests/scenes/yard.hpp"

namespace handfast {
namespace {

using testing::HasSubstr;

Playthrough start(const World& world, const Route& route) {
  return {world,
          world.find_object(route.start)->id,
          {make_route_pilot(route, 1), make_route_pilot(route, 1)}};
}

std::string whereabouts(const Playthrough& play) {
  std::string text;
  for (Seat seat = 0; seat < kSeats; ++seat) {
    const Body& body = play.state().runners[seat].body;
    text += "\n" + play.pilot(seat).activity() + ", on " + yard().street(body.street).name +
            " at " + std::to_string(body.position.x.to_double()) + ", " +
            std::to_string(body.position.y.to_double());
  }
  return text;
}

class YardRoute : public testing::TestWithParam<const char*> {};

TEST_P(YardRoute, ReachesItsGoal) {
  const auto route = load_route(yard_folder() / "routes" / (std::string{GetParam()} + ".route"));
  ASSERT_TRUE(route) << route.error().message;
  const auto checked = check_route(*route, yard());
  ASSERT_TRUE(checked) << checked.error().message;
  Playthrough play = start(yard(), *route);
  EXPECT_FALSE(reached_goal(*route, yard(), play.state()));
  while (!play.is_done() && play.state().tick < 150 * kTicksPerSecond) play.advance();
  EXPECT_TRUE(play.is_done() && reached_goal(*route, yard(), play.state())) << whereabouts(play);
}

INSTANTIATE_TEST_SUITE_P(Each, YardRoute,
                         testing::Values("first-street", "parkour", "props", "bridges", "alleys",
                                         "seven-streets", "regroup", "potions", "enemies",
                                         "story"));

// Evidence, not proof: runs at the wall with every timing of a jump, then at random.
TEST(FirstStreet, OneRunnerAloneCannotClimbItsWall) {
  const World& world = yard();
  const Fixed top = world.find_object("wall_top")->area.foot().y;
  Fixed highest = 1000_fx;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    State state = initial_state(world, world.find_object("before_wall")->id);
    const auto wanderer = make_wanderer(seed);
    TickInputs inputs{.presence = {Presence::Here, Presence::Empty}};
    Events events;
    for (Ticks tick = 0; tick < 600; ++tick) {
      Intent intent{{Stick::kFull, -Stick::kFull}, tick >= seed ? bit(Button::Jump) : Buttons{}};
      if (tick > 150) intent = wanderer->decide(world, state, 0);
      inputs.seats[0] = next_input(inputs.seats[0], intent);
      step(world, state, inputs, events);
      if (state.runners[0].body.position.x > 30_fx)
        highest = std::min(highest, state.runners[0].body.position.y);
    }
  }
  EXPECT_GT(highest, top + 3_fx);
  EXPECT_LT(highest, top + 4_fx);
}

std::string error_in(std::string_view text) {
  const auto route = parse_route(text, "a.route");
  if (!route) return route.error().message;
  const auto checked = check_route(*route, yard());
  return checked ? "" : checked.error().message;
}

TEST(RouteFile, MistakesNameTheirLineAndCause) {
  const std::string head = "start: start\ngoal: both past finish\n";
  EXPECT_EQ(error_in(head), "");
  EXPECT_THAT(error_in(head + "both: jump, fly"), HasSubstr("a.route:3: expected a step"));
  EXPECT_THAT(error_in(head + "\nboth: run to moon"),
              HasSubstr(":4: the world has no object named 'moon'"));
  EXPECT_THAT(error_in(head + "both: wait for me in attic"), HasSubstr("no street named 'attic'"));
  EXPECT_THAT(error_in(head + "both: wait 3"), HasSubstr("expected 's' or 'ticks'"));
  EXPECT_THAT(error_in(head + "both: wait -1 s"), HasSubstr("from 0 to 3600 s"));
  EXPECT_THAT(error_in(head + "both: run to finish + 1e9"), HasSubstr("up to 10000 tiles"));
  EXPECT_THAT(error_in(head + "both: jump high"), HasSubstr("but found 'high'"));
  EXPECT_THAT(error_in(head + "jump"), HasSubstr("a label and a colon"));
  EXPECT_THAT(error_in(head + "version: 2"),
              HasSubstr("version 1, which this build reads, but found '2'"));
  EXPECT_THAT(error_in("start: finish\ngoal: both standing"),
              HasSubstr("no checkpoint named 'finish'"));
  EXPECT_THAT(error_in("start: start"), HasSubstr("needs a line 'goal:"));
  EXPECT_THAT(error_in(std::string{"s\0t\0", 4}), HasSubstr("UTF-16"));
}

TEST(RouteFile, ReadsTheSameHoweverItWasTypedOrSaved) {
  const auto route = parse_route(
      "\xEF\xBB\xBFStart :\tstart \r\nGOAL: Both Past \xE2\x80\x9C"
      "a, b#c\xE2\x80\x9D # why\r"
      "Striker:\xC2\xA0Run To finish -1.5 ,, WAIT 0.5 S,\r\n",
      "");
  ASSERT_TRUE(route) << route.error().message;
  EXPECT_EQ(route->start, "start");
  EXPECT_EQ(route->goals.at(0).condition.landmark.name, "a, b#c");
  ASSERT_EQ(route->scripts[0][1].size(), 2U);
  EXPECT_EQ(route->scripts[0][1][0].target.further, -1.5_fx);
  EXPECT_EQ(route->scripts[0][1][1].ticks, 30U);
  EXPECT_EQ(route->scripts[0][1][1].line, 3);
}

TEST(RoutePilot, ReactsToItsPartnerAFifthOfASecondLate) {
  const auto route = parse_route(
      "start: start\ngoal: both standing\nalchemist: wait 30 ticks, jump\n"
      "striker: wait for partner airborne, jump",
      "");
  ASSERT_TRUE(route);
  Playthrough play = start(yard(), *route);
  std::vector<Tick> jumps;
  for (int tick = 0; tick < 60; ++tick) {
    play.advance();
    for (const Event& event : play.events()) {
      if (event.kind == EventKind::Jumped) jumps.push_back(event.tick);
    }
  }
  ASSERT_EQ(jumps.size(), 2U);
  EXPECT_EQ(jumps[1] - jumps[0], 13U);
}

}  // namespace
}  // namespace handfast
