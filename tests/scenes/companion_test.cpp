#include "client/bot/companion.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <memory>
#include <utility>
#include <vector>

#include "client/bot/route.hpp"
#include "common/sim/queries.hpp"
#include "tests/kit/playthrough.hpp"
#include "tests/kit/scene.hpp"
#include "tests/kit/scene_props.hpp"
#include "tests/scenes/yard.hpp"

namespace handfast {
namespace {

using enum ObjectClass;

// The person is player 1. A level's checkpoint is where they are drawn.
struct Solo : Scene {
  explicit Solo(SceneLayout layout, Order order = Order::Follow) : Scene{std::move(layout)} {
    companion->ask(order);
    watch([this] { intend(kPlayer2, companion->decide(world(), state(), kPlayer2)); });
  }

  [[nodiscard]] bool is_beside() const {
    return std::abs(x(kPlayer1) - x(kPlayer2)) < 2.5 && std::abs(y(kPlayer1) - y(kPlayer2)) < 1 &&
           runner(kPlayer2).body.on_ground();
  }
  [[nodiscard]] bool catches_up() {
    return wait_until([this] { return is_beside(); }, 900);
  }

  std::unique_ptr<Companion> companion = make_companion();
};

TEST(Companion, GetsToItsPartnerOnItsOwnFeet) {
  for (SceneLayout layout : std::vector<SceneLayout>{
           {.picture = {"2........................1", "####......###....#...#####"}, .seam = 12},
           {.picture = {"1.....^^^....C.........2", "########################"}},
           {.picture = {"...........1", "........####", "........####", "........####",
                        "....########", "....########", "2...########", "############"}},
           {.picture = {"2.....#.....", "###...#.....", "###...#...1.", "############"}},
           {.picture = {".....1..", "...=====", "........", "........", "...=====", "........",
                        "2.......", "########"}},
           {.picture = {".....2..", "========", "........", "........", "..1.....", "########"}},
           {.picture = {"......1.", "....####", "....####", "....####", "....####", "....####",
                        "....####", "2...####", "########"},
           .objects = {Prop::in(Ladder, "ladder", rectangle(3, 1, 1, 7))}}}) {
    SCOPED_TRACE(layout.picture.front());
    Solo scene{std::move(layout)};
    EXPECT_TRUE(scene.catches_up());
    scene.wait(120);
    EXPECT_TRUE(scene.is_beside());
    EXPECT_EQ(scene.count(EventKind::Returned) + scene.count(EventKind::Fell) +
                  scene.count(EventKind::Hurt),
              0);
  }
}

TEST(Companion, KeepsUpWithARunAndFollowsNobodyIntoAPit) {
  Solo scene{{.picture = {"2.1.....................................................",
                          "########################################................"}}};
  scene.hold(kPlayer1, kRight);
  ASSERT_TRUE(scene.wait_until_airborne(kPlayer1));
  EXPECT_GT(scene.x(kPlayer2), 36);
  ASSERT_TRUE(scene.wait_for(EventKind::Fell));
  scene.hold(kPlayer1, kNothing);
  EXPECT_TRUE(scene.catches_up());
  EXPECT_EQ(scene.count(EventKind::Fell), 1);
}

TEST(Companion, ReturnsToItsPartnerWhenItIsStuck) {
  Solo scene{{.picture = {"2....................1.", "#####..............####"}}};
  EXPECT_TRUE(scene.catches_up());
  EXPECT_EQ(scene.count(EventKind::Returned), 1);
  EXPECT_EQ(scene.count(EventKind::Fell), 0);
}

TEST(Companion, StaysOnAPlateOrHoldsAWinch) {
  for (const Order order : {Order::Stay, Order::HoldOn}) {
    Solo scene{{.picture = {"..2..1..............", "####################"},
                .objects = {Prop::in(Plate, "plate", rectangle(2, 0.75, 1, 0.25)),
                            Prop::at(Winch, "winch", 2, 1)}},
               order};
    scene.hold(kPlayer1, kRight, 400);
    EXPECT_TRUE(scene.device("plate").on);
    EXPECT_EQ(scene.device("winch").on, order == Order::HoldOn);
    scene.companion->ask(Order::Follow);
    EXPECT_TRUE(scene.catches_up());
  }
}

SceneLayout wall() {
  return {.picture = {"................", "........########", "........########",
                      "........########", "........########", "........########",
                      "2...1...########", "################"}};
}

TEST(Companion, ThrowsItsPartnerUpAWallAndJumpsForTheirHand) {
  Solo scene{wall(), Order::Throw};
  scene.hold(kPlayer1, kHand);
  ASSERT_TRUE(scene.wait_for(EventKind::Threw));
  scene.hold(kPlayer1, kRight);
  ASSERT_TRUE(scene.wait_until_standing(kPlayer1));
  ASSERT_EQ(scene.y(kPlayer1), 1);
  EXPECT_EQ(scene.companion->order(), Order::Stay);

  scene.hold(kPlayer1, kLeft);
  ASSERT_TRUE(scene.wait_until([&] { return scene.x(kPlayer1) < 9.2; }));
  scene.hold(kPlayer1, kHand);
  scene.companion->ask(Order::Follow);
  EXPECT_TRUE(scene.wait_for(EventKind::Hauled));
  EXPECT_EQ(scene.count(EventKind::Returned), 0);
}

TEST(Companion, WaitsWhereItWasThrownAndLowersAHand) {
  Solo scene{wall()};
  scene.hold(kPlayer1, kHand);
  ASSERT_TRUE(scene.wait_until([&] { return scene.grip() == Grip::Joined; }));
  scene.hold(kPlayer1, kHand | kThrow | kUp | kRight);
  ASSERT_TRUE(scene.wait_for(EventKind::Threw));
  scene.hold(kPlayer1, kRight, 300);
  ASSERT_EQ(scene.y(kPlayer2), 1);
  scene.hold(kPlayer1, kHand, 60);
  scene.hold(kPlayer1, kHand | kJump, 90);
  scene.hold(kPlayer1, kHand | kUp);
  EXPECT_TRUE(scene.wait_for(EventKind::Hauled));
}

TEST(Companion, RunsHandInHandAtFullSpeedAndHelpsWithAHeavyCrate) {
  Solo scene{{.picture = {"2.1.........................................",
                          "############################################"},
              .objects = {Prop::in(Crate, "crate", rectangle(24, 0, 1, 1)).with(Property::Heavy)}}};
  scene.hold(kPlayer1, kHand, 40);
  scene.hold(kPlayer1, kHand | kRight, 90);
  EXPECT_EQ(scene.grip(), Grip::Joined);
  EXPECT_GT(scene.speed(kPlayer1), 0.14);
  scene.hold(kPlayer1, kRight, 240);
  EXPECT_GT(scene.position("crate").x, 30_fx);
}

TEST(Companion, RevivesItsPartnerAndAgreesToRestart) {
  Solo scene{{.picture = {"2.1.............................", "################################"},
              .objects = {Prop::at(Enemy, "enemy", 24, 1)}},
             Order::Stay};
  const auto runs_into_it = [&] {
    scene.hold(kPlayer1, scene.position(kPlayer1).x < scene.position("enemy").x ? kRight : kLeft);
    return scene.runner(kPlayer1).motion == Motion::Downed;
  };
  ASSERT_TRUE(scene.wait_until(runs_into_it, 2000));
  scene.hold(kPlayer1, kNothing);
  EXPECT_TRUE(scene.wait_until([&] { return scene.runner(kPlayer2).motion == Motion::Reviving; }));
  scene.command(kPlayer1, Command::RestartSection);
  EXPECT_TRUE(scene.wait_for(EventKind::Restarted, 3));
}

TEST(Companion, HelpsToPushTheLongCrateThroughSevenStreets) {
  const Route route = load_route(yard_folder() / "routes/seven-streets.route").value();
  Playthrough play{
      yard(), yard().find_object(route.start)->id, {make_route_pilot(route, 1), make_companion()}};
  while (!play.pilot(0).is_done() && play.state().tick < 90 * kTicksPerSecond) play.advance();
  for (int tick = 0; tick < 240; ++tick) play.advance();
  const auto& [person, companion] = play.state().runners;
  EXPECT_TRUE(play.state().devices.get(yard().find_object("long_way_done")->id).on);
  EXPECT_TRUE(is_within(offset_between(yard(), person.body, companion.body).value(), 3_fx));
  EXPECT_EQ(companion.count(EventKind::Returned), 0U);
}

}  // namespace
}  // namespace handfast
