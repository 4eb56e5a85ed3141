#include <gtest/gtest.h>

#include <cstddef>

#include "common/sim/systems/reviving.hpp"
#include "common/sim/tuning.hpp"
#include "tests/scenes/foes.hpp"

namespace handfast {
namespace {

// Runner 1 starts far to the left, where their checkpoint is, and walks up to the Warden.
Scene before_the_warden(std::size_t partner = 12) {
  return Scene{SceneLayout{.picture = arena(10, partner),
                           .objects = {foe("warden", 40, kArenaFloor)
                                           .with(Property::Side, kFacingLeft)
                                           .with(Property::Beat, 0_fx)}}};
}

bool is_down(const Scene& scene, Seat seat) { return scene.runner(seat).motion == Motion::Downed; }

// Keeps stepping back into its reach.
bool go_down(Scene& scene, std::initializer_list<Seat> seats) {
  return scene.wait_until(
      [&] {
        for (const Seat seat : seats) scene.hold(seat, scene.x(seat) < 36 ? kRight : kNothing);
        return std::ranges::all_of(seats, [&](Seat seat) { return is_down(scene, seat); });
      },
      1200);
}

Ticks time_to_respawn(Scene& scene) {
  const Tick downed_at = scene.state().tick;
  EXPECT_TRUE(scene.wait_for(EventKind::Respawned, 1000));
  return scene.state().tick - downed_at;
}

TEST(Downed, LiesStillUntilThePartnersHandPullsThemUp) {
  Scene scene = before_the_warden();
  ASSERT_TRUE(go_down(scene, {kPlayer1}));
  scene.hold(kPlayer1, kNothing, 60);
  const double lies_at = scene.x(kPlayer1);
  scene.hold(kPlayer1, kLeft | kJump | kHand | kTool, 30);
  scene.hold(kPlayer1, kNothing, 2);
  EXPECT_EQ(scene.x(kPlayer1), lies_at);
  EXPECT_EQ(scene.count(EventKind::ThrewPotion), 0);
  EXPECT_FALSE(scene.prompts(kPlayer2, Action::Revive));

  scene.hold(kPlayer2, kRight);
  ASSERT_TRUE(scene.wait_until([&] { return scene.prompts(kPlayer2, Action::Revive); }));
  scene.hold(kPlayer2, kHand, 1);
  scene.hold(kPlayer2, kNothing, 18);
  EXPECT_EQ(revive_progress(scene.state()), 0.5_fx);
  ASSERT_TRUE(scene.wait_for(EventKind::Revived, 18));
  EXPECT_EQ(scene.runner(kPlayer1).wounds, 1);
  scene.hold_both(kLeft, 30);
  EXPECT_LT(scene.x(kPlayer1), lies_at - 3);
  EXPECT_EQ(scene.count(EventKind::Fell), 0);
}

TEST(Downed, BothRestartAtTheCheckpointWithinTwoSeconds) {
  Scene scene = before_the_warden();
  ASSERT_TRUE(go_down(scene, {kPlayer1, kPlayer2}));
  scene.hold_both(kNothing);
  EXPECT_LE(time_to_respawn(scene), 2 * kTicksPerSecond);
  for (const Seat seat : {kPlayer1, kPlayer2}) {
    EXPECT_EQ(scene.runner(seat).motion, Motion::Free);
    EXPECT_EQ(scene.runner(seat).wounds, 0);
    EXPECT_NEAR(scene.x(seat), 10.5, 1);
  }
}

TEST(Downed, NeverWaitsForEver) {
  struct Case {
    Presence partner;
    Ticks seconds;
  };
  for (const Case each :
       {Case{Presence::Empty, 1}, Case{Presence::Away, 3}, Case{Presence::Here, 10}}) {
    Scene scene = before_the_warden();
    scene.set_presence(kPlayer2, each.partner);
    ASSERT_TRUE(go_down(scene, {kPlayer1}));
    EXPECT_EQ(time_to_respawn(scene), each.seconds * kTicksPerSecond + tuning::kRespawnTicks);
  }
}

TEST(Downed, StopsWaitingWhenThePartnerLeavesOrThePlayerAsks) {
  for (const bool asks : {false, true}) {
    Scene scene = before_the_warden();
    ASSERT_TRUE(go_down(scene, {kPlayer1}));
    scene.wait(120);
    if (asks) scene.command(kPlayer1, Command::Respawn);
    if (!asks) scene.set_presence(kPlayer2, Presence::Empty);
    EXPECT_EQ(time_to_respawn(scene), tuning::kRespawnTicks + 1);
  }
}

TEST(Harm, SparesARunnerWhoAskedForNoDamageOrWhosePlayerIsAway) {
  const Scene scene{SceneLayout{
      .picture = {"......................", ".^.1.......2..........", "######################"},
      .objects = {foe("patroller", 6, 2)}}};
  State state = scene.state();
  TickInputs inputs{.presence = {Presence::Here, Presence::Away}};
  Events events;
  for (int tick = 0; tick < 900; ++tick) {
    const auto tilt = static_cast<std::int8_t>(state.runners[0].body.position.x > 1.5_fx ? -4 : 0);
    inputs.seats[0] =
        next_input(inputs.seats[0], {.stick = {tilt, 0}, .assists = {.no_damage = true}});
    step(scene.world(), state, inputs, events);
  }
  EXPECT_GT(state.runners[0].count(EventKind::Hurt), 3U);
  EXPECT_EQ(state.runners[0].wounds + state.runners[1].wounds, 0);
  EXPECT_EQ(state.count(EventKind::Fell) + state.count(EventKind::Downed), 0U);
}

}  // namespace
}  // namespace handfast
