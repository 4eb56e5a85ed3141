#include "common/sim/story.hpp"

#include <gtest/gtest.h>

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/sim/facts.hpp"
#include "common/sim/figures.hpp"
#include "common/sim/save/codec.hpp"
#include "common/sim/save/watch.hpp"
#include "common/sim/signals.hpp"
#include "tests/scenes/far_streets.hpp"

namespace handfast {
namespace {

using namespace far_streets;
using enum ObjectClass;
constexpr Ticks kSecond = kTicksPerSecond;

Prop area(ObjectClass kind, std::string name, double left, double width) {
  return Prop::in(kind, std::move(name), rectangle(left, 2, width, kFloor - 2));
}

Prop trigger(std::string name, Who who) {
  return area(Trigger, std::move(name), 8, 6).with(Property::Who, static_cast<int>(who));
}

Prop figure(std::string name, double from, double to) {
  return Prop::along(Figure, std::move(name), point(from, kFloor), point(to, kFloor));
}

Prop district(std::string name, std::string title, double x) {
  return spot(District, std::move(name), x).with_text(Property::Title, std::move(title));
}

EntityId id_of(const Scene& scene, const char* name) { return scene.world().find_object(name)->id; }

std::string name_of(const std::optional<Showing>& showing) {
  return showing ? showing->object->name : "";
}
std::string line(const Scene& scene) { return name_of(line_of(scene.world(), scene.state())); }
std::string hint(const Scene& scene, Seat seat) {
  return name_of(hint_for(scene.world(), scene.state(), scene.runner(seat)));
}

std::optional<FigurePose> pose(const Scene& scene, const char* name) {
  return figure_pose(scene.world(), scene.state(), *scene.world().find_object(name),
                     scene.state().tick);
}

void run_alone(Scene& scene, Seat seat, double x) {
  const double heading = x > scene.x(seat) ? 1 : -1;
  scene.hold(seat, heading > 0 ? kRight : kLeft);
  ASSERT_TRUE(scene.wait_until([&] { return (scene.x(seat) - x) * heading > 0; }, 2000));
  scene.hold(seat, kNothing, 15);
}

// By way of its bytes.
Save saved(const Scene& scene) {
  const Save save = take_save(scene.world(), scene.state());
  const auto read = decode_save(encode_save(save));
  EXPECT_TRUE(read && *read == save);
  return read.value_or(Save{});
}

std::string refusal(std::vector<Object> objects) {
  const auto world = world_from(layout(std::move(objects)));
  return world ? "" : world.error().message;
}

TEST(Trigger, IsOnForThoseItWants) {
  Scene scene{
      layout({trigger("e", Who::Either), trigger("b", Who::Both), trigger("a", Who::Alchemist),
              trigger("s", Who::Striker), trigger("h", Who::HandInHand)})};
  const auto lit = [&] {
    std::string names;
    for (const char* name : {"e", "b", "a", "s", "h"}) names += scene.device(name).on ? name : "";
    return names;
  };
  run_alone(scene, kPlayer2, 11);
  EXPECT_EQ(lit(), "es");
  run_alone(scene, kPlayer1, 10);
  EXPECT_EQ(lit(), "ebas");
  ASSERT_TRUE(scene.join_hands());
  EXPECT_EQ(lit(), "ebash");
  scene.hold_both(kNothing, 20);
  run_alone(scene, kPlayer2, 16);
  EXPECT_EQ(lit(), "ea");
}

TEST(Trigger, OnceLastsUntilARestartAndAFlagForGood) {
  Scene scene{
      layout({trigger("once", Who::Either).with(Property::Once),
              trigger("global", Who::Either).with(Property::Once).with(Property::Global),
              trigger("kept", Who::Either).wired("flag", Property::Raises),
              trigger("unarmed", Who::Either).with(Property::Once).wired("lever"),
              spot(Flag, "flag", 1), spot(Lever, "lever", 30), door("door", 20).wired("once")})};
  run_to(scene, 20);
  EXPECT_TRUE(scene.device("door").on && scene.device("global").on);
  EXPECT_FALSE(scene.device("unarmed").on);
  restart(scene);
  EXPECT_FALSE(scene.device("door").on || scene.device("global").on);
  EXPECT_TRUE(scene.device("kept").on);
}

TEST(Trigger, ClosesTheWayBackToThePartnerOnlyIfItWorksSomething) {
  for (const bool opens_a_door : {false, true}) {
    Scene scene{layout({trigger("trigger", Who::Either), spot(Line, "line", 1).wired("trigger"),
                        opens_a_door ? door("door", 20).wired("trigger") : door("door", 20)})};
    run_alone(scene, kPlayer2, 30);
    scene.wait(4 * kSecond);
    EXPECT_EQ(way_back(scene.state(), scene.runner(kPlayer1)),
              opens_a_door ? WayBack::ToTheirCheckpoint : WayBack::ToPartner);
  }
}

TEST(Line, IsSaidOnceWhateverIsRestartedOrRestored) {
  Scene scene{layout({area(Line, "line", 8, 2).with_text(Property::Wording, "Déjà vu")})};
  scene.hold_both(kRight);
  ASSERT_TRUE(scene.wait_for(EventKind::LineBegan));
  scene.hold_both(kNothing, 2 * kSecond + 7 * 3 - 1);
  EXPECT_EQ(line(scene), "line");
  scene.wait(1);
  EXPECT_EQ(line(scene), "");

  restart(scene);
  leave(scene, 0);
  run_to(scene, 4);
  EXPECT_EQ(scene.count(EventKind::LineBegan), 1);
  EXPECT_TRUE(restore(scene.world(), saved(scene)).state.devices.get(id_of(scene, "line")).on);
}

TEST(Line, WaitsItsTurnAndCanBeCalledFromAfar) {
  Scene scene{layout({area(Line, "first", 8, 2), area(Line, "second", 9, 2),
                      spot(Line, "reply", 110).wired("second").with(Property::Delay, 90),
                      spot(Line, "never", 9)})};
  std::vector<std::string> shown{""};
  scene.watch([&] {
    if (line(scene) != shown.back()) shown.push_back(line(scene));
  });
  run_to(scene, 12);
  scene.wait(12 * kSecond);
  EXPECT_EQ(shown, (std::vector<std::string>{"", "first", "", "second", "", "reply", ""}));
  EXPECT_EQ(scene.count(EventKind::LineBegan), 3);
}

TEST(Hint, ShowsAfterItsTimeWithoutProgressUntilItIsSilenced) {
  Scene scene{layout({area(Hint, "hint", 0, 30)
                          .with(Property::Seconds, 5 * kSecond)
                          .wired("answer", Property::Until),
                      spot(Lever, "lever", 2), plate("answer", 20)})};
  scene.wait(4 * kSecond);
  use(scene);
  scene.wait(3 * kSecond);
  EXPECT_EQ(hint(scene, kPlayer1), "");
  use(scene);  // fiddling is no progress
  scene.wait(kSecond);
  EXPECT_EQ(hint(scene, kPlayer1), "hint");
  run_alone(scene, kPlayer2, 19.5);
  scene.wait(6 * kSecond);
  EXPECT_EQ(hint(scene, kPlayer1), "");
}

TEST(Hint, KeepsCountingThroughAFallButNotThroughALongAbsence) {
  for (const Ticks away : {kSecond, 12 * kSecond}) {
    Scene scene{layout({area(Hint, "hint", 8, 10).with(Property::Seconds, 5 * kSecond)})};
    run_alone(scene, kPlayer2, 10);
    scene.wait(4 * kSecond);
    scene.command(kPlayer2, Command::Respawn);
    scene.wait(away);
    EXPECT_EQ(hint(scene, kPlayer2), "");
    run_alone(scene, kPlayer2, 10);
    EXPECT_EQ(hint(scene, kPlayer1), away == kSecond ? "hint" : "");
  }
}

TEST(Hint, TeachesAtOnceOnlyWhoeverIsInsideAndHasItsRole) {
  Scene scene{layout({area(Hint, "all", 8, 4).with(Property::Seconds, 0),
                      area(Hint, "kick", 20, 6)
                          .with(Property::Seconds, 0)
                          .with(Property::Audience, static_cast<int>(Audience::Striker))})};
  run_alone(scene, kPlayer2, 9);
  EXPECT_EQ(hint(scene, kPlayer1), "");
  EXPECT_EQ(hint(scene, kPlayer2), "all");
  run_to(scene, 23);
  EXPECT_EQ(hint(scene, kPlayer1), "");
  EXPECT_EQ(hint(scene, kPlayer2), "kick");
}

TEST(Figure, WaitsUntilSheIsNoticedThenRunsFadesAndIsOn) {
  Scene scene{layout({figure("her", 20, 36), door("door", 40).wired("her")})};
  scene.wait(2 * kSecond);
  EXPECT_EQ(scene.position("her"), point(20, kFloor));
  scene.hold(kPlayer2, kRight);
  ASSERT_TRUE(scene.wait_for(EventKind::FigureFled));
  EXPECT_NEAR(scene.x(kPlayer2), 10, 0.2);

  // Her run costs no bytes.
  const FigureRun set_off = scene.state().figures.get(id_of(scene, "her"));
  scene.hold(kPlayer2, kNothing, kSecond);
  EXPECT_NEAR(scene.position("her").x.to_double(), 28, 0.02);
  EXPECT_EQ(scene.state().figures.get(id_of(scene, "her")).since, set_off.since);

  ASSERT_TRUE(scene.wait_for(EventKind::FigureFaded));
  EXPECT_FALSE(scene.device("door").on);
  scene.wait(45);
  EXPECT_TRUE(scene.device("door").on && !pose(scene, "her"));
  restart(scene);
  EXPECT_EQ(pose(scene, "her").value().phase, FigurePhase::Waiting);
  EXPECT_FALSE(scene.device("door").on);
}

TEST(Figure, IsUnseenUntilHerWiresAreOnAndAFlagKeepsHerGone) {
  Scene scene{layout({figure("her", 20, 24)
                          .wired("lever")
                          .with(Property::Reach, 0_fx)
                          .with(Property::Delay, kSecond)
                          .wired("seen", Property::Raises),
                      spot(Lever, "lever", 2), spot(Flag, "seen", 1)})};
  scene.wait(kSecond);
  EXPECT_FALSE(pose(scene, "her"));
  use(scene);
  EXPECT_EQ(pose(scene, "her").value().phase, FigurePhase::Waiting);
  scene.wait(2 * kSecond);
  restart(scene);
  use(scene);
  EXPECT_EQ(scene.count(EventKind::FigureAppeared), 1);
  EXPECT_TRUE(scene.device("her").on);
}

TEST(Figure, KeepsHerLeadAndRunsOnAcrossASeamWithoutAGap) {
  Scene scene{layout({figure("first", 10, 56).with(Property::Lead, 12_fx).with(Property::Fades, 0),
                      figure("second", 56, 110).wired("first").with(Property::Reach, 0_fx)})};
  scene.wait(5 * kSecond);
  EXPECT_NEAR(scene.position("first").x.to_double(), scene.x(kPlayer2) + 12, 0.2);

  double last = scene.position("first").x.to_double();
  scene.watch([&] {
    if (scene.device("second").on) return;
    ASSERT_NE(pose(scene, "first").has_value(), pose(scene, "second").has_value());
    const double x = scene.position(pose(scene, "first") ? "first" : "second").x.to_double();
    ASSERT_NEAR(x - last, 0.07, 0.08);
    last = x;
  });
  run_to(scene, 60);
  ASSERT_TRUE(scene.wait_until([&] { return scene.device("second").on; }));
}

TEST(Figure, DoesNotWaitInTheMiddleOfALeap) {
  Scene scene{layout(
      {Prop::along(Figure, "her", point(10, 1), point(40, kFloor)).with(Property::Lead, 10_fx)})};
  scene.wait(6 * kSecond);
  EXPECT_EQ(pose(scene, "her").value().phase, FigurePhase::Waiting);
  EXPECT_NEAR(scene.position("her").y.to_double(), kFloor - 0.5, 0.05);
}

// Two districts, the second of which has two objects, and then an ending.
Scene journey() {
  return Scene{layout(
      {district("late", "Late", 20).with_text(Property::Subject, "middle").with(Property::Order, 2),
       district("early", "Early", 0).with_text(Property::Subject, "start").with(Property::Order, 1),
       district("later", "Late", 60), spot(Checkpoint, "middle", 30), spot(Checkpoint, "last", 70),
       spot(Keepsake, "near", 10), Prop::at(Keepsake, "high", 12, 1), spot(Keepsake, "far", 65),
       area(Ending, "ending", 90, 10).with(Property::Who, static_cast<int>(Who::Both))})};
}

TEST(District, IsTimedFromItsCheckpointWhileAPlayerIsThere) {
  Scene scene = journey();
  const EntityId early = id_of(scene, "early");
  const EntityId late = id_of(scene, "late");
  EXPECT_EQ(std::vector(scene.world().districts().begin(), scene.world().districts().end()),
            (std::vector{early, late}));
  scene.wait(101);
  for (const Seat seat : {kPlayer1, kPlayer2}) scene.set_presence(seat, Presence::Away);
  scene.wait(500);
  EXPECT_EQ(district_time(scene.state(), early), (DistrictTime{101, false}));

  for (const Seat seat : {kPlayer1, kPlayer2}) scene.set_presence(seat, Presence::Here);
  run_to(scene, 72);
  restart(scene);
  EXPECT_EQ(scene.count(EventKind::EnteredDistrict), 2);
  EXPECT_TRUE(district_time(scene.state(), early).is_done);
  EXPECT_FALSE(district_time(scene.state(), late).is_done);
  EXPECT_EQ(total_time(scene.world(), scene.state()), scene.state().tick - 502);

  const State restored = restore(scene.world(), saved(scene)).state;
  const State reloaded = carry_over(scene.world(), scene.state(), scene.world()).state;
  for (const EntityId id : {early, late}) {
    EXPECT_EQ(district_time(restored, id), district_time(scene.state(), id));
    EXPECT_EQ(district_time(reloaded, id), district_time(scene.state(), id));
  }
}

TEST(District, ItsClockAloneIsSavedTwiceAMinute) {
  Scene scene = journey();
  scene.wait(1);
  SaveWatch watch;
  int saves = 0;
  scene.watch([&] { saves += watch.has_changed(scene.world(), scene.state()) ? 1 : 0; });
  scene.wait(61 * kSecond);
  EXPECT_EQ(saves, 3);
}

TEST(Journey, KeepsakesAndStreetsWalkedOutlastRestartsSavesAndEdits) {
  Scene scene = journey();
  run_to(scene, 45);
  restart(scene);
  const State restored = restore(scene.world(), saved(scene)).state;
  EXPECT_TRUE(has_walked(restored, 0));
  EXPECT_FALSE(has_walked(restored, 1));
  const KeepsakeCount early = count_keepsakes(scene.world(), restored, id_of(scene, "early"));
  EXPECT_EQ(std::pair(early.found, early.total), std::pair(1, 2));

  run_to(scene, 72);
  const Save save = saved(scene);
  EXPECT_EQ(count_keepsakes(scene.world(), scene.state()).found, 2);
  const Scene bare{Picture{"1.2.....", "########"}};
  const Restored elsewhere = restore(bare.world(), save);
  const Save again = take_save(bare.world(), elsewhere.state, elsewhere.leftovers);
  EXPECT_EQ(again.walked, (std::vector<std::string>{"far", "near"}));
  EXPECT_EQ(again.times, save.times);
}

TEST(Ending, TakesBothStopsTheClocksAndOpensEachDistrict) {
  Scene scene = journey();
  run_to(scene, 85);
  run_alone(scene, kPlayer2, 92);
  EXPECT_FALSE(scene.state().story.finished);
  run_alone(scene, kPlayer1, 92);
  const Showing ending = ending_of(scene.world(), scene.state()).value();
  scene.wait(kSecond);
  EXPECT_EQ(total_time(scene.world(), scene.state()), ending.since - 2);
  EXPECT_TRUE(district_time(scene.state(), id_of(scene, "late")).is_done);
  EXPECT_EQ(first_difference(scene.state(), *state_from(scene.world(), scene.state().tick,
                                                        facts_of(scene.state()))),
            std::nullopt);

  const State restored = restore(scene.world(), saved(scene)).state;
  EXPECT_TRUE(restored.story.finished);
  EXPECT_FALSE(ending_of(scene.world(), restored));
  EXPECT_TRUE(may_begin_at(scene.world(), {.finished = true}, "middle"));
  EXPECT_FALSE(may_begin_at(scene.world(), {.finished = true}, "last"));
  EXPECT_FALSE(may_begin_at(scene.world(), {}, "middle"));

  restart(scene);
  EXPECT_FALSE(ending_of(scene.world(), scene.state()));
  EXPECT_TRUE(scene.state().story.finished);
}

TEST(Story, NamesThatLeadNowhereAreRefused) {
  EXPECT_EQ(refusal({area(Section, "gap", 8, 2).with_text(Property::Subject, "gap")}),
            "'gap' names 'gap', which is not a checkpoint");
  EXPECT_EQ(refusal({district("d", "", 0).with_text(Property::Subject, "start")}),
            "'d' names a first checkpoint, so it needs a title");
  EXPECT_EQ(refusal({district("a", "T", 0).with_text(Property::Subject, "start"),
                     district("b", "T", 9).with_text(Property::Subject, "other"),
                     spot(Checkpoint, "other", 9)}),
            "'a' and 'b' have one title, but name different first checkpoints");

  const Scene scene = journey();
  State state = scene.state();
  state.story.ending = id_of(scene, "near");
  EXPECT_FALSE(state_from(scene.world(), state.tick, facts_of(state)));
}

}  // namespace
}  // namespace handfast
