#include "tests/kit/invariants.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <set>

#include "client/bot/route.hpp"
#include "common/base/random.hpp"
#include "common/sim/facts.hpp"
#include "tests/kit/playthrough.hpp"
#include "tests/kit/scene.hpp"
#include "tests/kit/scene_props.hpp"
#include "tests/scenes/yard.hpp"

// These run over random play from every checkpoint of the yard and over all of its routes, so a
// mechanic falls under them as soon as it has a street.

namespace handfast {
namespace {

using Check = Violation (*)(const RecordedTick&);

// HANDFAST_SEEDS asks for a longer search.
std::uint64_t seeds() {
  const char* asked = std::getenv("HANDFAST_SEEDS");
  return asked != nullptr ? std::strtoull(asked, nullptr, 10) : 3;
}

// Little room and many moving things, so that squeezes and blocked lifts happen all the time.
World cellar() {
  using enum ObjectClass;
  return Scene{
      SceneLayout{
          .picture = {"########################", "#......##..............#",
                      "#......##....C.........#", "#...........===...O....#",
                      "#..C..............#R...#", "#..C.1.2...........R...#",
                      "###########\\..C..../####", "########################"},
          .objects = {Prop::at(Lever, "lever", 5, 6),
                      Prop::in(Plate, "plate", rectangle(9, 5.75, 2, 0.25)),
                      Prop::in(Door, "hatch", rectangle(7, 3, 1, 3))
                          .wired("lever")
                          .with(Property::Inverted),
                      Prop::in(Door, "ram", rectangle(0, 4, 1, 2))
                          .wired("plate")
                          .with(Property::SlideX, 5_fx),
                      Prop::platform("press", point(15, 1), point(13, 6.5)),
                      Prop::platform("lift", point(21, 5.5), point(21, 1.5)).with(Property::OneWay),
                      Prop::in(Crate, "heavy", rectangle(9, 1, 1.5, 1.5))
                          .with(Property::Heavy)
                          .wired("lever"),
                      Prop::bridge("bridge", point(9, 3), point(18, 4))
                          .wired("plate", Property::CutBy)
                          .with(Property::Seconds, 200),
                      Prop::in(Masonry, "masonry", rectangle(0, 0, 22, 8)),
                      Prop::at(Target, "target", 2, 3).with(Property::Seconds, 90),
                      Prop::in(Thicket, "thicket", rectangle(22, 4, 1, 2)),
                      Prop::at(Post, "post", 10, 6)},
          .seam = 12}}
      .world();
}

// Likewise for walls that shift, ledges of light, a kerb, a drum and a siding.
World workshop() {
  using enum ObjectClass;
  return Scene{
      SceneLayout{
          .picture = {"########################", "#......................#",
                      "#......................#", "#...............C......#",
                      "#......................#", "#..C.1.2...C...........#",
                      "########################", "########################"},
          .objects =
              {Prop::in(LanternStand, "stand", rectangle(5, 3, 1, 3)),
               Prop::in(LanternStand, "rack", rectangle(22, 3, 1, 3)).with(Property::Takes),
               Prop::in(LightLedge, "low", rectangle(7, 5, 3, 0.5)),
               Prop::in(LightLedge, "high", rectangle(10, 3.5, 4, 0.5)),
               Prop::in(Trigger, "trigger", rectangle(8, 1, 4, 5)),
               Prop::in(ShiftingWall, "ram", rectangle(0, 4, 1, 2))
                   .with(Property::SlideX, 3_fx)
                   .wired("trigger"),
               Prop::in(ShiftingWall, "press", rectangle(13, 0, 2, 2)).with(Property::SlideY, 4_fx),
               Prop::in(Kerb, "kerb", rectangle(9, 5.5, 0.5, 0.5)),
               Prop::at(Winch, "drum", 18, 6)
                   .with(Property::WorkedBy, static_cast<int>(WorkedBy::Either)),
               Prop::platform("lift", point(20, 5.5), point(20, 2)).with(Property::Pause, 30),
               Prop::along(Siding, "siding", point(20, 4.5), point(14, 4.5)).wired("trigger"),
               Prop::along(Figure, "figure", point(9, 6), point(21, 6)).with(Property::Lead, 4_fx),
               Prop::in(Hint, "hint", rectangle(1, 1, 9, 5)).with(Property::Seconds, 60),
               Prop::at(Line, "line", 2, 6).wired("figure")},
          .seam = 12}}
      .world();
}

class EveryTick : public testing::TestWithParam<std::pair<const char*, Check>> {
 protected:
  void play(const World& world, Playthrough play, Ticks most) {
    State before;
    for (Ticks tick = 0; tick < most && !play.is_done(); ++tick) {
      before = play.state();
      play.advance();
      const Violation violation =
          GetParam().second({world, before, play.inputs(), play.state(), play.events()});
      ASSERT_EQ(violation, std::nullopt);
      for (const Event& event : play.events()) seen_.insert(event.kind);
    }
  }

  [[nodiscard]] bool saw(EventKind kind) const { return seen_.contains(kind); }

 private:
  std::set<EventKind> seen_;
};

TEST_P(EveryTick, OfRandomPlayInTheYard) {
  for (const Street& street : yard().streets()) {
    for (const Object& object : street.objects) {
      if (object.kind != ObjectClass::Checkpoint) continue;
      for (std::uint64_t round = 0; round < seeds(); ++round) {
        const std::uint64_t seed = round * 1000 + object.id;
        SCOPED_TRACE("from " + object.name + ", seed " + std::to_string(seed));
        play(yard(), {yard(), object.id, Playthrough::wanderers(seed)}, 1200);
      }
    }
  }
  EXPECT_TRUE(saw(EventKind::Threw) && saw(EventKind::Caught) && saw(EventKind::Fell));
}

TEST_P(EveryTick, OfRandomPlayInACrampedCellar) {
  const World world = cellar();
  for (std::uint64_t seed = 0; seed < 3 * seeds(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    play(world, {world, world.start(), Playthrough::wanderers(seed)}, 3000);
  }
  EXPECT_TRUE(saw(EventKind::Threw) && saw(EventKind::Lifted) && saw(EventKind::CrateRecalled));
  EXPECT_TRUE(saw(EventKind::FireSplashed) && saw(EventKind::Ricocheted) &&
              saw(EventKind::StoneGrew) && saw(EventKind::StoneCrumbled) && saw(EventKind::Traded));
}

TEST_P(EveryTick, OfRandomPlayInACrampedWorkshop) {
  const World world = workshop();
  for (std::uint64_t seed = 0; seed < 2 * seeds(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    play(world, {world, world.start(), Playthrough::wanderers(seed)}, 3000);
  }
  EXPECT_TRUE(saw(EventKind::TookLantern) && saw(EventKind::WallStopped) &&
              saw(EventKind::Diverted) && saw(EventKind::FigureFaded) && saw(EventKind::LineBegan));
}

TEST_P(EveryTick, OfTheYardsRoutes) {
  for (const auto& file : std::filesystem::directory_iterator{yard_folder() / "routes"}) {
    SCOPED_TRACE(file.path().filename());
    const auto route = load_route(file.path());
    ASSERT_TRUE(route) << route.error().message;
    play(yard(),
         {yard(),
          yard().find_object(route->start)->id,
          {make_route_pilot(*route, 1), make_route_pilot(*route, 1)}},
         9000);
  }
  for (std::size_t kind = 0; kind < kRunnerEventKinds; ++kind) {
    EXPECT_TRUE(saw(static_cast<EventKind>(kind))) << "no route has event " << kind;
  }
}

INSTANTIATE_TEST_SUITE_P(Invariant, EveryTick,
                         testing::Values(std::pair{"RewindsExactly", &check_rewind},
                                         std::pair{"IgnoresWhoSitsWhere", &check_seat_swap},
                                         std::pair{"LeavesNobodyInsideASolid",
                                                   &check_nobody_inside_a_solid}),
                         [](const auto& each) { return each.param.first; });

TEST(NeverInside, APartnerLiftedOrThrownBesideAWallOrUnderALowCeiling) {
  for (const Picture& picture : {Picture{"########", "#......#", "#12....#", "########"},
                                 Picture{"#..#####", "#.......", "#21.....", "########"},
                                 Picture{"#..#....", "#..#....", "#12#....", "########"}}) {
    for (const Keys move : {kUse, kThrow | kLeft, kThrow | kRight, kThrow | kUp, kJump}) {
      Scene scene{picture};
      scene.watch([&] {
        const State& state = scene.state();
        ASSERT_EQ(check_nobody_inside_a_solid({scene.world(), state, {}, state, {}}), std::nullopt);
      });
      ASSERT_TRUE(scene.join_hands());
      scene.wait(20);
      scene.hold(kPlayer1, kHand | move, 20);
      scene.hold(kPlayer1, kHand | kRight, 60);
      EXPECT_EQ(scene.count(EventKind::WoundUp), 1);
    }
  }
}

TEST(Violations, AreNoticedAndNamed) {
  const Scene scene{Picture{"1.2.....", "########"}};
  State after = scene.state();
  Events events;
  step(scene.world(), after, {}, events);
  after.runners[1].body.position.y += 0.5_fx;
  const RecordedTick tick{scene.world(), scene.state(), {}, after, events};
  EXPECT_EQ(check_rewind(tick), "tick 2, entity 3, runner.body.position.y: 98304 against 65536");
  EXPECT_EQ(check_seat_swap(tick), check_rewind(tick));
  EXPECT_EQ(check_nobody_inside_a_solid(tick),
            "tick 2: the striker is inside a solid at 2.500000, 1.500000 on near");
}

TEST(Snapshot, OneThatMakesNoSenseIsRefusedOrHarmless) {
  const World world = cellar();
  Playthrough play{world, world.start(), Playthrough::wanderers(1)};
  Random random{1};
  int accepted = 0;
  for (int trial = 0; trial < 4000; ++trial) {
    play.advance();
    Facts facts = facts_of(play.state());
    for (int changes = 0; changes < 3; ++changes) {
      Fact& fact = facts[random.next() % facts.size()];
      if (random.percent(40)) fact.field = static_cast<FieldNumber>(random.between(0, 60));
      if (random.percent(20)) fact.entity = kLinkEntity;
      fact.value = random.percent(70)
                       ? random.between(-1, 6)
                       : static_cast<std::int32_t>(random.next()) >> random.between(0, 18);
    }
    auto state = state_from(world, play.state().tick, facts);
    if (!state) continue;
    ++accepted;
    Events events;
    for (int tick = 0; tick < 20; ++tick) step(world, *state, play.inputs(), events);
    prompts_for(world, *state, 0);
  }
  EXPECT_GT(accepted, 100);
  EXPECT_LT(accepted, 3900);
}

}  // namespace
}  // namespace handfast
