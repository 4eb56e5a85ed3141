#include "tests/lab/verify/verify.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "client/bot/route_recorder.hpp"
#include "common/sim/facts.hpp"
#include "tests/kit/playthrough.hpp"
#include "tests/kit/scene_world.hpp"
#include "tests/lab/trial.hpp"
#include "tests/lab/verify/legs.hpp"
#include "tests/scenes/yard.hpp"
#include "tests/support/scratch.hpp"

namespace handfast {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::Field;
using testing::HasSubstr;

Object spot(ObjectClass kind, const char* name, int x, int y) {
  const Vec2 foot{Fixed::from_int(x), Fixed::from_int(y)};
  return make_object(kind, name, {foot, foot});
}

Object wired(Object object, const char* source) {
  object.wires.push_back({Property::WiredTo, source});
  return object;
}

std::shared_ptr<const World> built(const SceneLayout& layout) {
  auto world = world_from(layout);
  if (!world) throw std::runtime_error{world.error().message};
  return std::make_shared<const World>(std::move(*world));
}

Route route_of(const std::string& text) {
  auto route = parse_route(text, "test.route");
  if (!route) throw std::runtime_error{route.error().message};
  return *route;
}

// A lever, the checkpoint `middle`, and then a door.
std::shared_ptr<const World> corridor(bool keeps_lever) {
  Object lever = spot(ObjectClass::Lever, "lever", 6, 3);
  lever.set(Property::Global, keeps_lever ? 1 : 0);
  return built(
      {.picture = {"########################################",
                   "#......................................#",
                   "#.1....................................#",
                   "########################################"},
       .objects = {
           lever, spot(ObjectClass::Checkpoint, "middle", 14, 3),
           wired(make_object(ObjectClass::Door, "door", {{20_fx, 1_fx}, {21_fx, 3_fx}}), "lever"),
           spot(ObjectClass::Checkpoint, "beyond", 28, 3),
           spot(ObjectClass::Marker, "end", 36, 3)}});
}

const std::string kCorridorRoute = R"(
start: start
goal: both past end - 1
alchemist: run to lever, wait 1 s, use
leg: middle
both: run to door + 3
leg: beyond
both: run to end
)";

std::vector<Verdict> verdicts_of(const Verification& verification) {
  std::vector<Verdict> verdicts;
  verify(verification, [&](const Verdict& verdict) { verdicts.push_back(verdict); });
  return verdicts;
}

auto says(bool passed, const std::string& subject, const std::string& detail) {
  return AllOf(Field(&Verdict::passed, passed), Field(&Verdict::subject, subject),
               Field(&Verdict::detail, HasSubstr(detail)));
}

TEST(Legs, BeginOnlyWhenBothHaveDoneTheirSteps) {
  const auto world = corridor(true);
  const Walkthrough walk =
      walk_through(*world, route_of(kCorridorRoute), initial_state(*world, world->start()));
  ASSERT_TRUE(walk.outcome) << walk.outcome.error().message;
  ASSERT_EQ(walk.beginnings.size(), 3U);
  for (const Runner& runner : walk.beginnings[1].runners) {
    EXPECT_NEAR(runner.body.position.x.to_double(), 14, 1);
  }
}

TEST(Legs, MistakesNameTheirLine) {
  const auto world = corridor(true);
  EXPECT_THAT(check_route(route_of(kCorridorRoute + "leg: lever"), *world).error().message,
              HasSubstr(":9: the world has no checkpoint named 'lever'"));
  EXPECT_THAT(parse_route("retries: 2.5", "").error().message, HasSubstr("from 0 to 9"));
  EXPECT_THAT(parse_route("attempt: 3 s\nleg: a", "").error().message, HasSubstr("no legs"));
  EXPECT_THAT(parse_route("both: steer 2 0", "").error().message, HasSubstr("from -1 to 1"));
  EXPECT_THAT(legs_between(route_of(kCorridorRoute), "beyond", "middle").error().message,
              HasSubstr("no later line 'leg: middle'"));
}

TEST(Legs, APartEndsAtItsLastCheckpoint) {
  const auto part = legs_between(route_of(kCorridorRoute), "", "middle");
  ASSERT_TRUE(part);
  const auto [report, outcome] = run_trial({.world = corridor(true), .errand = {.route = *part}});
  EXPECT_TRUE(outcome);
  EXPECT_LT(report.ticks, 5 * kTicksPerSecond);
}

TEST(Legs, BotsGoOnAfterTheServerRestartsAtEach) {
  Trial trial{.world = corridor(true),
              .errand = {.route = route_of(kCorridorRoute)},
              .links = {LinkProfile{150, 20, 5}, LinkProfile{300, 40, 10}},
              .restarts_server = true};
  const auto [report, outcome] = run_trial(trial);
  ASSERT_TRUE(outcome) << outcome.error().message;
  EXPECT_EQ(report.counts.reconnects, 4U);
  trial.world = corridor(false);
  EXPECT_FALSE(run_trial(trial).outcome);
}

TEST(Legs, StuckBotsRestartTheSectionAsOftenAsTheRouteAllows) {
  const auto [report, outcome] =
      run_trial({.world = corridor(true),
                 .errand = {.route = route_of("start: start\ngoal: both past end\nretries: 2\n"
                                              "leg: middle\nstriker: run to end")},
                 .links = {LinkProfile{300, 40, 10}, LinkProfile{300, 40, 10}},
                 .seconds = 150});
  EXPECT_EQ(report.restarts, 2U);
  ASSERT_FALSE(outcome);
  EXPECT_THAT(outcome.error().message, HasSubstr("run to end, the striker on "));
}

TEST(Verify, PassesAWorldThatKeepsWhatItsLegsNeed) {
  const auto verdicts = verdicts_of(
      {.world = corridor(true), .routes = {route_of(kCorridorRoute)}, .only = "middle"});
  EXPECT_THAT(verdicts, Contains(says(true, "route test, leg middle", "after a save")));
}

TEST(Verify, FindsADoorThatASaveShutsForGood) {
  const auto verdicts =
      verdicts_of({.world = corridor(false), .routes = {route_of(kCorridorRoute)}});
  EXPECT_THAT(verdicts, Contains(says(true, "route test, seed 1", "0 desyncs")));
  EXPECT_THAT(verdicts, Contains(says(false, "route test, leg middle", "line 6: run to door")));
}

// A wall of so many tiles, with a section on top.
SceneLayout wall(std::size_t height) {
  Picture picture(12, "#.............................#");
  for (std::size_t row = picture.size() - height; row < picture.size(); ++row) {
    picture[row].replace(22, 8, 8, '#');
  }
  picture.back()[3] = '1';
  picture.emplace_back(31, '#');
  const Fixed top = Fixed::from_int(12 - static_cast<int>(height));
  Object section = make_object(ObjectClass::Section, "top", {{24_fx, top - 2_fx}, {29_fx, top}});
  section.set_text(Property::Subject, "start");
  return {.picture = picture, .objects = {section}};
}

TEST(Verify, FindsNoWayUpAWallThatTakesAThrow) {
  EXPECT_THAT(verdicts_of({.world = built(wall(7)), .search_seconds = 300}),
              testing::ElementsAre(says(true, "section top", "neither got there")));
}

TEST(Verify, AControlThatNobodyPassesFails) {
  SceneLayout layout = wall(7);
  layout.objects[0].set(Property::Solo, 1);
  EXPECT_THAT(verdicts_of({.world = built(layout), .search_seconds = 30}),
              testing::ElementsAre(says(false, "section top", "neither got there")));
}

TEST(Verify, FindsAWayByStoneAndWritesItAsARouteThatPlays) {
  SceneLayout layout = wall(7);
  layout.objects.push_back(
      make_object(ObjectClass::Masonry, "moss", {{21_fx, 7_fx}, {23_fx, 10_fx}}));
  const test::Scratch folder;
  const auto world = built(layout);
  EXPECT_THAT(verdicts_of({.world = world, .keep = folder.path()}),
              testing::ElementsAre(says(false, "section top", "the alchemist got there alone")));
  const auto route = load_route(folder / "top.route");
  ASSERT_TRUE(route) << route.error().message;
  EXPECT_THAT(
      verdicts_of({.world = world, .routes = {*route}, .link = {150, 20, 0}, .search_seconds = 0}),
      Each(Field(&Verdict::passed, true)));
}

TEST(Verify, FindsAWayByPushingACrate) {
  SceneLayout layout = wall(5);
  EXPECT_THAT(verdicts_of({.world = built(layout), .search_seconds = 300}),
              testing::ElementsAre(says(true, "section top", "neither")));
  layout.picture[11][10] = 'C';
  EXPECT_THAT(verdicts_of({.world = built(layout)}),
              testing::ElementsAre(says(false, "section top", "got there alone")));
}

TEST(RouteRecorder, RandomPlayIsRepeatedTickForTick) {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    const State opening = after_restart(yard(), initial_state(yard(), yard().start()));
    Playthrough play{yard(), opening, Playthrough::wanderers(seed)};
    RouteRecorder recorder{yard(), opening};
    while (play.state().tick < 900) {
      play.advance();
      recorder.add(play.inputs().seats);
    }
    const Route route = route_of(recorder.text(play.state()));
    Playthrough again{
        yard(), yard().start(), {make_route_pilot(route, 1), make_route_pilot(route, 1)}};
    while (again.state().tick < 900) again.advance();
    EXPECT_EQ(first_difference(play.state(), again.state()), std::nullopt) << "seed " << seed;
    EXPECT_TRUE(reached_goal(route, yard(), again.state()));
  }
}

}  // namespace
}  // namespace handfast
