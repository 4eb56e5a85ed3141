#include <handfast/testkit_gtest.hpp>

using namespace handfast::testkit;

TEST(Example, APlateLetsThePartnerThroughOnABadLink) {
  const Prop plate{.kind = "plate", .name = "plate", .at = {1, 2.5}, .size = {1, 0.5}};
  const Prop door{"door", "door", {8, 0}, {1, 3}, {{"wired_to", "plate"}}};
  TestGame game{Level{.picture = {"................",  //
                                  "................",  //
                                  "....1.2.........",  //
                                  "################"},
                      .props = {plate, door}}};
  Player first = game.join({.round_trip_ms = 150, .loss_percent = 5});
  Player second = game.join();

  second.hold(kRight);
  first.follow("run to plate");
  EXPECT_EQ(game.wait_for("switched_on").object, "plate");
  game.wait_until("striker past door + 2");
  EXPECT_TRUE(game.state().object("door").is_on);
}
