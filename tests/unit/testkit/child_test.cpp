#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "tests/support/process.hpp"
#include "tests/unit/testkit/levels.hpp"

namespace handfast::testkit {
namespace {

Options as_child() { return {.server = test::program_path("handfast-server")}; }

TEST(TestkitChild, PlaysAPictureOverRealSockets) {
  TestGame game{flat({{.kind = "lever", .name = "lever", .at = {6, 3}}}), as_child()};
  game.join({.round_trip_ms = 40}).follow("run to lever, use");
  game.wait_until("lever on", Seconds{60});
  ASSERT_EQ(game.events("switched_on").size(), 1U);
  EXPECT_EQ(game.events("switched_on").front().object, "lever");
}

TEST(TestkitChild, TakesPlacesAndFlags) {
  TestGame game{
      flat({{.kind = "flag", .name = "solved", .at = {1, 3}}, {"crate", "box", {12, 2}, {1, 1}}}),
      as_child()};
  const Player player = game.join();
  game.place_runner(1, {9, 3});
  game.place_object("box", {14, 3});
  game.set_flag("solved");
  EXPECT_EQ(game.state().runner(1).position, (Point{9, 3}));
  EXPECT_EQ(game.state().object("box").position, (Point{14, 3}));
  game.wait_until([&] { return player.shown().object("solved").is_on; }, Seconds{60});
  expect_failure("inside something solid", [&] { game.place_runner(1, {5, 4}); });
  expect_failure("nearest is 'solved'", [&] { game.set_flag("solve"); });
}

TEST(TestkitChild, IsSteppedByExactTicksAndItsLinksChange) {
  Options options = as_child();
  options.is_stepped = true;
  TestGame game{flat(), options};
  Player first = game.join();
  game.join();
  const State before = game.state();
  game.step(7);
  EXPECT_EQ(game.state().tick(), before.tick() + 7);

  first.set_link({.loss_percent = 100});
  first.hold(kRight);
  game.step(30);
  EXPECT_EQ(game.state().runner(1).position, before.runner(1).position);
  first.set_link({.round_trip_ms = 100});
  game.wait_until([&] { return game.state().runner(1).position.x > before.runner(1).position.x; });
  first.tap(kJump);
  EXPECT_EQ(game.wait_for("jumped").seat, 1);
}

TEST(TestkitChild, APlayerWhoLeavesFreesTheSeatAtOnce) {
  TestGame game{flat(), as_child()};
  game.join();
  game.join().leave();
  game.wait_until([&] { return game.state().runner(2).presence == "empty"; }, Seconds{60});
}

TEST(TestkitChild, ReloadsAndRestartsWithItsSaveAndHeldSeats) {
  constexpr Seconds kPatience{120};
  Options options = as_child();
  options.is_saved = true;
  const Prop flag{.kind = "flag", .name = "solved", .at = {1, 3}};
  TestGame game{flat({flag}), options};
  Player stayer = game.join();
  game.arrive({.seat = 2}).crash();
  game.set_flag("solved");
  game.reload(flat({flag, {.kind = "lever", .name = "added", .at = {6, 3}}}));
  EXPECT_TRUE(game.state().has("added"));
  game.wait_until([&] { return stayer.shown().has("added"); }, kPatience);
  const std::uint64_t reconnects = stayer.connection().reconnects;
  stayer.change_address();
  game.wait_until([&] { return stayer.connection().reconnects > reconnects; }, kPatience);

  const ServerReport before = game.server();
  game.stop_server();
  expect_failure("is stopped", [&] { game.set_flag("solved"); });
  EXPECT_TRUE(game.saved().object("solved").is_on);
  game.start_server();
  EXPECT_EQ(game.server().identity, before.identity);
  EXPECT_EQ(game.server().world, stayer.shown().world());
  EXPECT_EQ(game.arrive().connection().fault, "refused");
  game.wait_until([&] { return game.server().playing_rooms == 1; }, kPatience);
}

TEST(TestkitChild, EachHasAPortOfItsOwnThatOtherProgramsCanJoin) {
  TestGame game{flat(), as_child()};
  const TestGame other{flat(), as_child()};
  EXPECT_NE(game.address(), other.address());
  expect_failure("only one", [] { const Game in_process{flat()}; });

  game.join();
  const test::Process bot{test::program_path("handfast-bot"),
                          {"--join", game.address(), "--room", "main", "--seat", "2", "--idle"}};
  game.wait_until([&] { return game.state().runner(2).presence == "here"; }, Seconds{120});
}

TEST(TestkitChild, AServerThatDoesNotStartIsAFailure) {
  expect_failure("/nowhere did not start", [] { const Game game{flat(), {.server = "/nowhere"}}; });
}

TEST(TestkitChild, EndsWhenItsParentIsKilled) {
  test::Scratch scratch;
  // The orphan comes to us, so that we can wait for it.
  ASSERT_EQ(::prctl(PR_SET_CHILD_SUBREAPER, 1), 0);
  const pid_t parent = ::fork();
  if (parent == 0) {
    ::setenv("TMPDIR", scratch.path().c_str(), 1);
    const Game game{flat(), as_child()};
    ::raise(SIGKILL);
  }
  int status = 0;
  ASSERT_EQ(::waitpid(parent, &status, 0), parent);
  ASSERT_TRUE(WIFSIGNALED(status));
  EXPECT_GT(::wait(&status), 0);
}

}  // namespace
}  // namespace handfast::testkit
