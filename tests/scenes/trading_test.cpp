#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "client/bot/route.hpp"
#include "tests/scenes/tool_scene.hpp"

namespace handfast {
namespace {

using testing::HasSubstr;

void offer(Scene& scene, Seat seat, Ticks then_wait = 1) {
  scene.command(seat, Command::TradeRoles);
  scene.wait(then_wait);
}

bool has_traded(const Scene& scene) { return scene.runner(kPlayer1).role == Role::Striker; }

TEST(Trading, TakesBothAndMovesTheToolsButNotTheBodies) {
  Scene scene{hall(20, 3, 3, 4)};
  offer(scene, kPlayer1, 4 * kTicksPerSecond);
  EXPECT_FALSE(has_traded(scene));
  offer(scene, kPlayer2, 10);
  EXPECT_TRUE(has_traded(scene));
  EXPECT_EQ(scene.x(kPlayer1), 3.5);
  EXPECT_EQ(scene.count(EventKind::Traded), 1);
  send_towards(scene, kPlayer1, kUp);
  EXPECT_EQ(scene.count(EventKind::Kicked), 1);
}

TEST(Trading, AnOfferLapsesWithTimeOrOnLeavingTheCheckpoint) {
  Scene scene{hall(20, 3, 3, 4)};
  offer(scene, kPlayer1, tuning::kOfferTicks);
  offer(scene, kPlayer2);
  scene.hold(kPlayer2, kRight, 40);
  EXPECT_FALSE(scene.runner(kPlayer2).tool.offers_trade());
  offer(scene, kPlayer1);
  offer(scene, kPlayer2);
  EXPECT_FALSE(has_traded(scene));
}

TEST(Trading, NeedsBothAtTheSameCheckpoint) {
  Scene scene{SceneLayout{.picture = hall(20, 3, 3, 14),
                          .objects = {Prop::at(ObjectClass::Checkpoint, "further", 14.5, 2)}}};
  scene.wait(2);
  offer(scene, kPlayer1);
  offer(scene, kPlayer2);
  EXPECT_FALSE(has_traded(scene));
}

TEST(Trading, OneWhoIsAloneNeedsNoConsent) {
  for (const Presence presence : {Presence::Empty, Presence::Away}) {
    Scene scene{hall(20, 3, 3, 4)};
    scene.set_presence(kPlayer2, presence);
    offer(scene, kPlayer1);
    EXPECT_TRUE(has_traded(scene));
  }
}

TEST(Trading, WhoeverCarriesGoesOnCarrying) {
  Scene scene{hall(20, 6, 3, 4)};
  ASSERT_TRUE(scene.join_hands());
  scene.wait(20);
  scene.hold(kPlayer1, kHand | kUse, 60);
  ASSERT_EQ(scene.grip(), Grip::Carrying);
  offer(scene, kPlayer1);
  offer(scene, kPlayer2, 30);
  EXPECT_TRUE(has_traded(scene));
  EXPECT_EQ(scene.state().seat_of(scene.state().link.lead), kPlayer1);
  EXPECT_LT(scene.y(kPlayer2), scene.y(kPlayer1));
}

Result<Route> route_of(const std::string& steps) {
  return parse_route("start: start\ngoal: both standing\n" + steps, "a.route");
}

TEST(ToolWords, AfterATradeALabelMeansWhoeverHasTheRole) {
  const auto route = route_of("alchemist: lob up\nboth: trade\nstriker: kick at bell + 1 down 2");
  ASSERT_TRUE(route) << route.error().message;
  const auto& [first, second] = route->scripts[0];
  ASSERT_EQ(first.size(), 3U);
  EXPECT_EQ(second.size(), 1U);
  EXPECT_EQ(first[2].sight.value_or(Sight{}).height, -2_fx);
  EXPECT_EQ(first[2].sight.value_or(Sight{}).landmark.further, 1_fx);
}

TEST(ToolWords, MistakesNameTheirLineAndCause) {
  const auto fault = [](const std::string& steps) {
    const auto route = route_of(steps);
    return route ? std::string{} : route.error().message;
  };
  EXPECT_THAT(fault("both: kick up"), HasSubstr("a.route:3: only the striker has shots"));
  EXPECT_THAT(fault("striker: choose fire"), HasSubstr(":3: only the alchemist has potions"));
  EXPECT_THAT(fault("both: trade\nstriker: trade"), HasSubstr(":4: the partner never agrees"));
  EXPECT_THAT(fault("alchemist: choose ice"), HasSubstr("'fire' or 'stone'"));
  EXPECT_THAT(fault("both: aim"), HasSubstr("'at' and a place, or a direction"));
  EXPECT_THAT(fault("both: aim at bell up"), HasSubstr("a number of tiles"));
  EXPECT_THAT(fault("both: return to sender"), HasSubstr("expected 'partner'"));
  const Scene scene{hall(20, 3, 3, 4)};
  EXPECT_THAT(check_route(*route_of("striker: kick at bell"), scene.world()).error().message,
              HasSubstr("no object named 'bell'"));
}

}  // namespace
}  // namespace handfast
