#include <cstdint>

#include "tests/unit/testkit/levels.hpp"

namespace handfast::testkit {
namespace {

constexpr Link kFar{.round_trip_ms = 150, .jitter_ms = 20, .loss_percent = 5};

const Prop kFlag{.kind = "flag", .name = "solved", .at = {1, 3}};
const Prop kDoor{"door", "door", {8, 0}, {1, 3}, {{"wired_to", "solved"}}};

TEST(Testkit, RunnersAndCratesBeginWhereTheyAreDrawn) {
  TestGame game{Level{.picture = {"..........",  //
                                  ".......2..",  //
                                  ".1..C..==.",  //
                                  "##########"}}};
  game.join();
  EXPECT_EQ(game.join().seat(), 2);
  const State state = game.state();
  EXPECT_EQ(state.runner(1).position, (Point{1.5, 3}));
  EXPECT_EQ(state.runner(2).position, (Point{7.5, 2}));
  EXPECT_TRUE(state.runner(2).is_standing);
  EXPECT_EQ(state.runner(2).role, "striker");
  EXPECT_EQ(state.object("crate_1").position, (Point{4.5, 3}));
}

TEST(Testkit, SlopesRiseAsDrawnAndThornsHurt) {
  TestGame game{Level{.picture = {"................",   //
                                  "................",   //
                                  ".1../##\\....^...",  //
                                  "gggssiiR########"}}};
  game.join().hold(kRight);
  game.wait_until([&] { return game.state().runner(1).position.y == 2; });
  EXPECT_NEAR(game.wait_for("hurt").position.x, 12, 1);
  EXPECT_EQ(game.state().runner(1).wounds, 1);
}

TEST(Testkit, AStepIsExactlyOneTickAndAStateStaysAsItWas) {
  TestGame game{flat()};
  game.join(kFar);
  const State before = game.state();
  game.step();
  EXPECT_EQ(game.state().tick(), before.tick() + 1);
  game.run_for(Seconds{2});
  EXPECT_EQ(game.state().tick(), before.tick() + 121);
}

TEST(Testkit, TheSameSeedGivesTheSameGame) {
  const auto play = [](std::uint64_t seed) {
    TestGame game{yard(), {.seed = seed}};
    game.join(kFar).wander();
    game.join(kFar).wander();
    game.run_for(Seconds{10});
    return game.state().hash();
  };
  EXPECT_EQ(play(5), play(5));
  EXPECT_NE(play(5), play(6));
}

TEST(Testkit, ATapAndACommandHappenOnceEvenStraightAfterAnEdit) {
  TestGame game{flat()};
  Player player = game.join({.round_trip_ms = 300});
  game.place_runner(1, {18, 3});
  EXPECT_EQ(game.state().runner(1).position, (Point{18, 3}));
  player.tap(kJump);
  const Event jump = game.wait_for("jumped");
  EXPECT_EQ(jump.seat, 1);
  EXPECT_EQ(jump.position.x, 18);

  player.command("respawn");
  game.run_for(Seconds{5});
  EXPECT_EQ(game.events("jumped").size(), 1U);
  EXPECT_EQ(game.events("respawned").size(), 1U);
  EXPECT_TRUE(player.shown().holds("alchemist at start"));
}

TEST(Testkit, ObjectsCanBeMovedAndFlagsSet) {
  TestGame game{flat({kFlag, kDoor, {.kind = "enemy", .name = "foe", .at = {22, 3}}})};
  Player player = game.join();
  game.place_object("crate_1", {15, 1});
  EXPECT_EQ(game.wait_for("crate_landed").object, "crate_1");
  EXPECT_EQ(game.state().object("crate_1").position, (Point{15, 3}));
  game.place_object("foe", {19, 3});
  EXPECT_EQ(game.state().object("foe").position.x, 19);

  EXPECT_FALSE(game.state().object("door").is_on);
  game.set_flag("solved");
  player.follow("run to door + 2");
  game.wait_until([&] { return player.is_done(); });
  EXPECT_TRUE(game.state().holds("door on, alchemist past door"));
}

TEST(Testkit, ALinkCanBeCutAndMendedAndHandsJoined) {
  TestGame game{flat()};
  Player first = game.join();
  Player second = game.join();
  const auto second_is = [&](const char* presence) {
    game.wait_until([&] { return game.state().runner(2).presence == presence; }, Seconds{30});
  };
  second.set_link({.loss_percent = 100});
  second_is("away");
  second.set_link(kFar);
  second_is("here");

  game.join_hands();
  first.hold(kHand | kThrow);
  EXPECT_EQ(game.wait_for("threw").seat, 1);
  second.leave();
  second_is("empty");
  expect_failure("has left", [&] { second.hold(kLeft); });
  EXPECT_EQ(game.join().seat(), 2);
}

TEST(Testkit, BotsPlayARouteFromItsOwnStart) {
  TestGame game{yard()};
  game.play_route(yard_route("props"));
  EXPECT_FALSE(game.events("switched_on").empty());
}

TEST(Testkit, AWaitInVainSaysWhatForAndWhereEveryoneWas) {
  TestGame game{flat({kFlag, kDoor}), {.seed = 7}};
  game.join().follow("run to door + 3");
  const std::uint32_t began = game.state().tick();
  expect_failure("waited 2 s for the event 'threw' (seed 7); runner 1 is at 7.",
                 [&] { game.wait_for("threw", Seconds{2}); });
  EXPECT_EQ(game.state().tick(), began + 120);
  expect_failure("run to door + 3", [&] { game.wait_until("door on", Seconds{1}); });
}

TEST(Testkit, AMistakeInALevelIsNamed) {
  const auto refuses = [](const std::string& cause, const Level& level) {
    expect_failure(cause, [&] { const Game game{level}; });
  };
  refuses("needs a 1", {});
  refuses("row 2 of the picture is not as long", {.picture = {"1..", "##"}});
  refuses("row 1 of the picture has an unknown tile in column 3", {.picture = {"1.?", "###"}});
  refuses("'lever'", flat({{.kind = "levr", .at = {5, 3}}}));
  refuses("'wired_to'", flat({{"door", "a\"<&", {8, 0}, {1, 3}, {{"wird_to", "x"}}}}));
  refuses("solved", flat({kDoor}));
  refuses("nowhere", {.files = "/nowhere"});
  refuses("either files", {.picture = {"1"}, .files = "/nowhere"});
}

TEST(Testkit, AMistakenCallIsNamedAndChangesNothing) {
  TestGame game{flat({kFlag, kDoor})};
  expect_failure("until a player has joined", [&] { game.place_runner(1, {5, 3}); });
  expect_failure("only one", [] { const Game other{flat()}; });
  expect_failure("loss is 0 to 100", [&] { game.join({.loss_percent = 101}); });
  Player player = game.join();
  game.join();
  expect_failure("a player has failed", [&] { game.join(); });

  game.step(60);
  const std::uint64_t before = game.state().hash();
  expect_failure("seats are 1 and 2", [&] { game.place_runner(0, {5, 3}); });
  expect_failure("inside something solid", [&] { game.place_runner(1, {8.5, 3}); });
  expect_failure("outside the street", [&] { game.place_runner(1, {30, 3}); });
  expect_failure("outside any street", [&] { game.place_runner(1, {1e9, 3}); });
  expect_failure("inside something solid", [&] { game.place_object("crate_1", {5, 4}); });
  expect_failure("only a crate", [&] { game.place_object("door", {5, 3}); });
  expect_failure("neither a flag nor a lever", [&] { game.set_flag("door"); });
  expect_failure("nearest is 'solved'", [&] { game.set_flag("solve"); });
  expect_failure("nearest is 'threw'", [&] { game.wait_for("throw"); });
  expect_failure("no object named 'gate'", [&] { player.follow("run to gate"); });
  expect_failure("from -1 to 1", [&] { player.tilt({2, 0}); });
  expect_failure("0 to 24 hours", [&] { game.step(-1); });
  EXPECT_EQ(game.state().hash(), before);
}

}  // namespace
}  // namespace handfast::testkit
