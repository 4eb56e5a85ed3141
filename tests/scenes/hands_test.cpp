#include <gtest/gtest.h>

#include "common/sim/queries.hpp"
#include "common/sim/tuning.hpp"
#include "tests/kit/scene.hpp"
#include "tests/kit/scene_props.hpp"

namespace handfast {
namespace {

const Picture kStreet{"..........1.2" + std::string(47, '.'), std::string(60, '#')};

// Runner 2 on top of a wall that begins at x = 6, and runner 1 at its foot.
Picture ledge(std::size_t height) {
  Picture picture{"......2........."};
  picture.insert(picture.end(), height - 1, "......##########");
  picture.insert(picture.end(), {".....1##########", "################"});
  return picture;
}

// Runner 1 ends up hanging from runner 2's hand.
bool catch_from_ledge(Scene& scene) {
  scene.hold(kPlayer2, kHand, 20);
  scene.hold(kPlayer1, kHand | kJump);
  const bool is_caught = scene.wait_for(EventKind::Caught, 60);
  scene.hold(kPlayer1, kHand);
  return is_caught;
}

TEST(Link, TakesBothHandsAndClaspsFifteenTicksAfterTheReach) {
  Scene scene{kStreet};
  EXPECT_FALSE(scene.prompts(kPlayer1, Action::TakeHand)) << "the other seat is still empty";
  scene.wait(1);
  EXPECT_TRUE(scene.prompts(kPlayer1, Action::TakeHand));
  scene.hold(kPlayer1, kHand, 30);
  EXPECT_EQ(scene.grip(), Grip::None);
  scene.hold(kPlayer2, kHand, 1);
  EXPECT_EQ(scene.grip(), Grip::Reaching);
  scene.wait(14);
  EXPECT_EQ(scene.grip(), Grip::Reaching);
  scene.wait(1);
  EXPECT_EQ(scene.grip(), Grip::Joined);
  EXPECT_NEAR(scene.x(kPlayer2) - scene.x(kPlayer1), 1.1, 0.05);
  EXPECT_EQ(scene.count(EventKind::Caught), 0);
}

TEST(Link, AReachAlwaysEndsInAClasp) {
  Scene scene{kStreet};
  scene.hold_both(kHand, 1);
  scene.hold(kPlayer1, kLeft);
  scene.hold(kPlayer2, kRight);
  EXPECT_TRUE(scene.wait_for(EventKind::Clasped, 15));
}

TEST(Link, NeitherReachesNorIsOfferedFromAfarOrThroughAWall) {
  for (const char* row : {"..1..2..", "..1#2..."}) {
    Scene scene{Picture{"...#....", "...#....", row, "########"}};
    scene.wait(1);
    EXPECT_FALSE(scene.prompts(kPlayer1, Action::TakeHand)) << row;
    EXPECT_FALSE(scene.join_hands()) << row;
  }
}

TEST(Link, AStanceOutlastsItsButtonByTwelveTicks) {
  Scene scene{kStreet};
  ASSERT_TRUE(scene.join_hands());
  scene.hold(kPlayer2, kNothing, 12);
  EXPECT_EQ(scene.grip(), Grip::Joined);
  scene.wait(1);
  EXPECT_EQ(scene.grip(), Grip::None);
}

TEST(Link, WhoeverLetsGoRunsAndJumpsAtOnce) {
  Scene scene{kStreet};
  ASSERT_TRUE(scene.join_hands());
  scene.wait(60);
  scene.hold(kPlayer2, kRight, 1);
  EXPECT_GT(scene.speed(kPlayer2), 0.03);
  EXPECT_EQ(scene.speed(kPlayer1), 0);
  scene.hold(kPlayer2, kRight | kJump, 1);
  EXPECT_EQ(scene.count(EventKind::Jumped), 1);
}

TEST(Link, APairFollowsTheMeanOfBothSticksSixTicksLate) {
  Scene scene{kStreet};
  ASSERT_TRUE(scene.join_hands());
  scene.wait(60);
  scene.hold_both(kHand | kRight, 6);
  EXPECT_EQ(scene.speed(kPlayer1), 0);
  scene.wait(1);
  EXPECT_GT(scene.speed(kPlayer1), 0);
  scene.wait(60);
  EXPECT_NEAR(scene.speed(kPlayer2), 0.15, 0.002);
  scene.hold(kPlayer1, kHand, 60);
  EXPECT_NEAR(scene.speed(kPlayer2), 0.08, 0.01);
  scene.hold(kPlayer1, kHand | kLeft, 60);
  EXPECT_EQ(scene.speed(kPlayer2), 0);
}

TEST(Link, APartnerWhoIsAwayDoesNotHoldThePairBack) {
  Scene scene{kStreet};
  ASSERT_TRUE(scene.join_hands());
  scene.set_presence(kPlayer1, Presence::Away);
  scene.hold(kPlayer2, kHand | kRight, 60);
  EXPECT_NEAR(scene.speed(kPlayer1), 0.15, 0.002);
}

TEST(Link, APairLeapsAPitTogether) {
  Scene scene{Picture{"1.2.....................", "##########....##########"}};
  ASSERT_TRUE(scene.join_hands());
  scene.hold_both(kHand | kRight);
  ASSERT_TRUE(scene.wait_until([&] { return scene.x(kPlayer2) > 7; }));
  scene.hold(kPlayer1, kHand | kRight | kJump, 90);
  EXPECT_EQ(scene.count(EventKind::Leapt), 1);
  EXPECT_EQ(scene.grip(), Grip::Joined);
  EXPECT_GT(scene.x(kPlayer1), 15);
}

TEST(Link, OneWhoStepsOffAnEdgeIsHeld) {
  Scene scene{Picture{"1.2.....", "#####...", "#####...", "#####...", "#####..."}};
  ASSERT_TRUE(scene.join_hands());
  scene.hold(kPlayer2, kHand | kRight);
  ASSERT_TRUE(scene.wait_until_airborne(kPlayer2));
  scene.hold(kPlayer2, kHand, 90);
  EXPECT_EQ(scene.grip(), Grip::Hanging);
  EXPECT_EQ(scene.y(kPlayer1), 1);
}

TEST(Throw, LocksItsAimAndSteeringAndLaunchesAfterEighteenTicks) {
  const auto launch = [](Keys meanwhile) {
    Scene scene{kStreet};
    EXPECT_TRUE(scene.join_hands());
    EXPECT_TRUE(scene.prompts(kPlayer1, Action::Throw));
    scene.hold(kPlayer1, kHand | kThrow | kUp | kRight, 1);
    scene.hold_both(meanwhile, 17);
    EXPECT_EQ(scene.count(EventKind::Threw), 0);
    scene.wait(1);
    EXPECT_EQ(scene.count(EventKind::Threw), 1);
    return std::pair{scene.position(kPlayer2), scene.runner(kPlayer2).body.velocity};
  };
  EXPECT_EQ(launch(kHand).second, tuning::kThrowArc);
  EXPECT_EQ(launch(kHand), launch(kLeft | kJump | kThrow | kUse));
}

TEST(Throw, GoesWhereItIsAimedAndWhereItsPreviewSaid) {
  const auto landing = [](Keys aim) {
    Scene scene{kStreet};
    EXPECT_TRUE(scene.join_hands());
    scene.hold(kPlayer1, kHand | kThrow | aim, 1);
    const auto preview = launch_preview(scene.world(), scene.state(), 200);
    scene.hold_both(kNothing, 20);
    EXPECT_TRUE(scene.wait_until_standing(kPlayer2));
    EXPECT_EQ(preview.back(), scene.runner(kPlayer2).body.place());
    return scene.x(kPlayer2) - scene.x(kPlayer1);
  };
  EXPECT_NEAR(landing(kUp), 1.5, 1);
  EXPECT_NEAR(landing(kUp | kLeft), -9, 1);
  EXPECT_NEAR(landing(kRight), 12, 1);
  EXPECT_NEAR(landing(kDown | kRight), 3.5, 1);
}

TEST(Throw, FromARunItKeepsRunningButPullsUpAtAnEdge) {
  Scene scene{Picture{"1.2.................", "###########........."}};
  ASSERT_TRUE(scene.join_hands());
  scene.hold_both(kHand | kRight);
  ASSERT_TRUE(scene.wait_until([&] { return scene.x(kPlayer1) > 9; }));
  scene.hold(kPlayer1, kHand | kRight | kThrow, 1);
  scene.hold(kPlayer1, kHand, 5);
  EXPECT_GT(scene.speed(kPlayer1), 0.14);
  scene.wait(60);
  EXPECT_EQ(scene.count(EventKind::Threw), 1);
  EXPECT_EQ(scene.y(kPlayer1), 1);
}

TEST(Throw, WhenBothAskWithinAFewTicksExactlyOneIsThrown) {
  for (int gap = -8; gap <= 8; ++gap) {
    Scene scene{kStreet};
    ASSERT_TRUE(scene.join_hands());
    const Seat first = gap >= 0 ? kPlayer1 : kPlayer2;
    scene.hold(first, kHand | kThrow, static_cast<Ticks>(std::abs(gap)));
    scene.hold(other(first), kHand | kThrow, 25);
    EXPECT_EQ(scene.count(EventKind::Threw), 1) << gap;
    EXPECT_EQ(scene.runner(other(first)).motion, Motion::Flying) << gap;
    EXPECT_TRUE(scene.runner(first).body.on_ground()) << gap;
  }
}

TEST(Throw, ItsSpeedCarriesIntoTheNextJump) {
  const auto speed_of_jump = [](Ticks after_landing) {
    Scene scene{kStreet};
    EXPECT_TRUE(scene.join_hands());
    scene.hold(kPlayer1, kHand | kThrow | kRight, 20);
    scene.hold(kPlayer2, kRight);
    EXPECT_TRUE(scene.wait_until_standing(kPlayer2));
    scene.wait(after_landing);
    scene.hold(kPlayer2, kRight | kJump, 20);
    return scene.speed(kPlayer2);
  };
  EXPECT_NEAR(speed_of_jump(4), 0.24, 0.01);
  EXPECT_NEAR(speed_of_jump(20), 0.15, 0.002);
}

TEST(Catch, APartnerThrownStraightUpIsCaughtOnTheWayDown) {
  Scene scene{kStreet};
  ASSERT_TRUE(scene.join_hands());
  scene.hold(kPlayer1, kHand | kThrow | kUp, 1);
  scene.hold(kPlayer1, kHand);
  ASSERT_TRUE(scene.wait_for(EventKind::Caught, 120));
  EXPECT_EQ(scene.count(EventKind::TriedCatch), 1);
  scene.wait(10);
  EXPECT_EQ(scene.grip(), Grip::Joined);
  EXPECT_EQ(scene.y(kPlayer2), 1);
}

TEST(Catch, ALoweredHandReachesAJumpFromSevenTilesBelowButNotEight) {
  Scene near{ledge(7)};
  EXPECT_TRUE(near.prompts(kPlayer2, Action::LowerHand));
  EXPECT_TRUE(catch_from_ledge(near));
  near.wait(60);
  EXPECT_EQ(near.grip(), Grip::Hanging);
  EXPECT_NEAR(near.y(kPlayer1) - near.y(kPlayer2), 2.1, 0.1);

  Scene far{ledge(8)};
  EXPECT_FALSE(catch_from_ledge(far));
  EXPECT_EQ(far.count(EventKind::TriedCatch), 1);
}

TEST(Catch, EitherRunnerCanStartTheHaulWhileTheOtherIsAway) {
  for (const Seat hauler : {kPlayer1, kPlayer2}) {
    Scene scene{ledge(7)};
    ASSERT_TRUE(catch_from_ledge(scene));
    scene.set_presence(other(hauler), Presence::Away);
    EXPECT_TRUE(scene.prompts(hauler, Action::Haul));
    scene.hold(hauler, kHand | kUp);
    ASSERT_TRUE(scene.wait_for(EventKind::Hauled, 60));
    scene.hold_both(kNothing, 60);
    EXPECT_EQ(scene.y(kPlayer1), 1);
    EXPECT_EQ(scene.y(kPlayer2), 1);
  }
}

TEST(Catch, LettingGoDropsThePartner) {
  Scene scene{ledge(7)};
  ASSERT_TRUE(catch_from_ledge(scene));
  scene.hold(kPlayer2, kNothing, 60);
  EXPECT_EQ(scene.y(kPlayer1), 8);
}

TEST(Swing, PumpingItFlingsThePartnerFurther) {
  const auto flung_to = [](bool pumps) {
    Picture picture{"....2" + std::string(25, '.'), "..=====" + std::string(23, '.')};
    picture.insert(picture.end(), 4, std::string(30, '.'));
    picture.insert(picture.end(), {"....1" + std::string(25, '.'), std::string(30, '#')});
    Scene scene{picture};
    EXPECT_TRUE(catch_from_ledge(scene));
    for (int half = 0; half < 6; ++half) {
      scene.hold(kPlayer1, pumps ? kHand | (half % 2 == 0 ? kLeft : kRight) : kHand, 24);
    }
    scene.hold(kPlayer1, kHand | kRight | kThrow);
    EXPECT_TRUE(scene.wait_for(EventKind::Flung, 20));
    return scene.speed(kPlayer1);
  };
  EXPECT_GT(flung_to(false), 0.1);
  EXPECT_GT(flung_to(true), flung_to(false) + 0.08);
}

TEST(Carry, APartnerRidesOnTheBackUntilPutDown) {
  Scene scene{kStreet};
  ASSERT_TRUE(scene.join_hands());
  scene.wait(20);
  EXPECT_TRUE(scene.prompts(kPlayer1, Action::Carry));
  scene.hold(kPlayer1, kHand | kUse, 20);
  scene.hold(kPlayer1, kHand | kRight, 90);
  EXPECT_GT(scene.x(kPlayer1), 19);
  EXPECT_EQ(scene.position(kPlayer2), scene.position(kPlayer1) - point(0, 0.9));
  scene.hold(kPlayer1, kHand | kUse, 40);
  EXPECT_EQ(scene.grip(), Grip::Joined);
  EXPECT_EQ(scene.y(kPlayer2), 1);
}

TEST(Sling, RoundAPostGoesFurtherThanAThrow) {
  Scene scene{SceneLayout{kStreet, {Prop::at(ObjectClass::Post, "post", 20, 1)}}};
  ASSERT_TRUE(scene.join_hands());
  scene.hold_both(kHand | kRight);
  ASSERT_TRUE(scene.wait_until([&] { return scene.prompts(kPlayer1, Action::Sling); }));
  scene.hold(kPlayer1, kHand | kUse);
  ASSERT_TRUE(scene.wait_for(EventKind::Slung, 20));
  ASSERT_TRUE(scene.wait_until_standing(kPlayer2));
  EXPECT_NEAR(scene.x(kPlayer1), 20, 0.3);
  EXPECT_GT(scene.x(kPlayer2), 38);
}

TEST(Sling, OneThatIsBrokenOffLetsGoOfThePost) {
  Scene scene{SceneLayout{kStreet, {Prop::at(ObjectClass::Post, "post", 20, 1)}}};
  ASSERT_TRUE(scene.join_hands());
  scene.hold_both(kHand | kRight, 30);
  scene.hold(kPlayer1, kHand | kRight | kUse);
  ASSERT_TRUE(scene.wait_for(EventKind::WoundUp));
  scene.command(kPlayer2, Command::Respawn);
  scene.hold(kPlayer1, kLeft, 10);
  EXPECT_EQ(scene.runner(kPlayer1).facing, -1);
}

// Tile 10 and tile 9,990.
TEST(Precision, AThrowACatchAndALedgeGrabAreTheSameAllAlongAStreet) {
  const auto trace = [](int margin) {
    Picture picture(4, "..........######");
    picture.insert(picture.end(), {".....1.2..######", "################"});
    Scene scene{SceneLayout{.picture = picture, .margin = margin}};
    std::vector<Vec2> positions;
    scene.watch([&] { positions.insert(positions.end(), {scene.position(0), scene.position(1)}); });
    EXPECT_TRUE(scene.join_hands());
    scene.hold(kPlayer1, kHand | kThrow | kUp);
    EXPECT_TRUE(scene.wait_for(EventKind::Caught));
    scene.hold_both(kHand, 30);
    scene.hold(kPlayer1, kHand | kThrow | kRight, 20);
    scene.hold(kPlayer2, kRight);
    EXPECT_TRUE(scene.wait_for(EventKind::Mantled));
    EXPECT_EQ(scene.count(EventKind::GrabbedLedge), 1);
    return positions;
  };
  EXPECT_EQ(trace(4), trace(9984));
}

}  // namespace
}  // namespace handfast
