#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "common/base/random.hpp"
#include "common/sim/facts.hpp"
#include "common/sim/prop_shapes.hpp"
#include "common/sim/queries.hpp"
#include "common/sim/save/codec.hpp"
#include "common/sim/save/watch.hpp"
#include "tests/kit/invariants.hpp"
#include "tests/kit/playthrough.hpp"
#include "tests/scenes/far_streets.hpp"
#include "tests/scenes/yard.hpp"

namespace handfast {
namespace {

using namespace far_streets;
using enum ObjectClass;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

SceneLayout town() {
  return layout({spot(Lever, "lever", 2).with(Property::Global),
                 spot(Flag, "flag", 3).wired("lever"), crate("crate", 6).with(Property::Global),
                 spot(Checkpoint, "well", 12), plate("plate", 15), spot(Checkpoint, "inn", 100),
                 door("door", 105).wired("plate")});
}

// The lever is pulled, the crate is left on the plate, and the runners go on to the inn.
void play_town(Scene& scene) {
  use(scene);
  push_past(scene, "crate", 14.5);
  run_to(scene, 101);
  scene.wait(400);
}

struct Played {
  Save save;
  Place crate;
};

const Played& played_town() {
  static const Played played = [] {
    Scene scene{town()};
    play_town(scene);
    const World& world = scene.world();
    return Played{take_save(world, scene.state()),
                  locate(world, scene.state(), *world.find_object("crate"))};
  }();
  return played;
}

SceneLayout without(SceneLayout edited, const std::vector<std::string>& names) {
  std::erase_if(edited.objects,
                [&](const Object& each) { return std::ranges::count(names, each.name) > 0; });
  return edited;
}

Events idle(const World& world, State& state, Ticks ticks) {
  Events events;
  for (; ticks > 0; --ticks) step(world, state, {}, events);
  return events;
}

Place place_of(const World& world, const State& state, const char* name) {
  return locate(world, state, *world.find_object(name));
}

bool is_on(const World& world, const State& state, const char* name) {
  return state.devices.get(world.find_object(name)->id).on;
}

Violation check_standing(const World& world, const State& state) {
  if (const auto rebuilt = state_from(world, state.tick, facts_of(state)); !rebuilt) {
    return rebuilt.error().message;
  }
  return check_nobody_inside_a_solid({world, state, {}, state, {}});
}

TEST(Save, ResumesWithEverythingAsItWasLeft) {
  const Save& save = played_town().save;
  EXPECT_EQ(save.checkpoint, "inn");
  EXPECT_THAT(save.unlocked, ElementsAre("start", "well", "inn"));
  EXPECT_THAT(save.flags, ElementsAre("flag"));

  const World world = *world_from(town());
  Restored room = restore(world, *decode_save(encode_save(save)));
  EXPECT_THAT(room.notes, IsEmpty());
  EXPECT_FALSE(room.state.is_awake(0));
  EXPECT_EQ(place_of(world, room.state, "door").position.y + 1_fx,
            world.find_object("door")->place().position.y);
  idle(world, room.state, 60);
  EXPECT_EQ(place_of(world, room.state, "crate"), played_town().crate);
  EXPECT_TRUE(is_on(world, room.state, "lever") && is_on(world, room.state, "plate"));
  EXPECT_EQ(take_save(world, room.state), save);
}

TEST(Save, RunnersWhoWereApartResumeWhereBothHadBeen) {
  Scene scene{layout({spot(Checkpoint, "well", 12), spot(Checkpoint, "inn", 30)})};
  run_to(scene, 15);
  scene.hold(kPlayer2, kRight, 200);
  Save save = take_save(scene.world(), scene.state());
  EXPECT_TRUE(may_begin_at(scene.world(), save, "well"));
  EXPECT_FALSE(may_begin_at(scene.world(), save, "inn"));

  save.first_seat = Role::Striker;
  const State state = restore(scene.world(), save).state;
  EXPECT_EQ(state.runners[0].role, Role::Striker);
  for (const Runner& runner : state.runners) {
    EXPECT_NEAR(runner.body.position.x.to_double(), 12, 1);
  }
}

TEST(Save, StillKnowsWhatARestartTakesBack) {
  const World world = *world_from(town());
  State state = restore(world, played_town().save, world.start()).state;
  TickInputs inputs{.presence = {Presence::Here, Presence::Empty}};
  inputs.seats[0] = next_input({}, {.command = Command::RestartSection});
  Events events;
  step(world, state, inputs, events);
  EXPECT_EQ(place_of(world, state, "crate"), world.find_object("crate")->place());
  EXPECT_FALSE(is_on(world, state, "lever") || is_on(world, state, "plate"));
  EXPECT_TRUE(is_on(world, state, "flag"));
}

TEST(Save, ACrateStaysOnItsBridgeFerryOrFallenTree) {
  for (const Object& support : std::vector<Object>{
           Prop::bridge("support", point(10, 6), point(26, 6)).with(Property::Hang, 2_fx),
           Prop::platform("support", point(16, 6), point(24, 6)).with(Property::Speed, 1_fx),
           Prop::in(Tree, "support", rectangle(8, -12, 1, 18)).wired("lever")}) {
    const bool is_tree = support.kind == Tree;
    SceneLayout pit = layout({support, spot(Lever, "lever", 2),
                              crate("crate", is_tree ? 6 : 16).with(Property::Global)});
    pit.picture[6].replace(10, 16, 16, '.');
    Scene scene{pit};
    use(scene);
    scene.wait(100);
    if (is_tree) push_past(scene, "crate", 16);
    State state = restore(scene.world(), take_save(scene.world(), scene.state())).state;
    const Events events = idle(scene.world(), state, 60);
    EXPECT_EQ(std::ranges::count(events, EventKind::CrateRecalled, &Event::kind), 0);
    EXPECT_EQ(state.crates.begin()->value.body.ground, scene.world().find_object("support")->id);
    EXPECT_NEAR(state.crates.begin()->value.body.position.x.to_double(),
                scene.position("crate").x.to_double(), 1.1);
  }
}

TEST(EditedWorld, ACrateFollowsItsLandmarkWhenTheMapGrows) {
  SceneLayout edited = town();
  edited.margin = 17;
  edited.objects.insert(edited.objects.begin(), spot(Lamp, "new_lamp", 4));
  const World world = *world_from(edited);
  const Restored room = restore(world, played_town().save);
  EXPECT_THAT(room.notes, IsEmpty());
  EXPECT_EQ(place_of(world, room.state, "crate").position,
            played_town().crate.position + point(17, 0));
}

TEST(EditedWorld, WhatIsGoneIsReportedKeptAndReturns) {
  const World poorer = *world_from(without(town(), {"crate", "flag", "inn"}));
  const Restored first = restore(poorer, played_town().save);
  EXPECT_THAT(first.notes, ElementsAre(HasSubstr("checkpoint 'inn' is no longer"),
                                       HasSubstr("flag 'flag'"), HasSubstr("crate 'crate'")));
  EXPECT_EQ(first.state.progress.checkpoint, poorer.find_object("well")->id);
  EXPECT_FALSE(is_on(poorer, first.state, "plate"));
  const Restored second = restore(poorer, take_save(poorer, first.state, first.leftovers));
  const Save later = take_save(poorer, second.state, second.leftovers);

  const World world = *world_from(town());
  const Restored room = restore(world, *decode_save(encode_save(later)));
  EXPECT_THAT(room.notes, IsEmpty());
  EXPECT_EQ(place_of(world, room.state, "crate"), played_town().crate);
  EXPECT_TRUE(is_on(world, room.state, "flag") && is_on(world, room.state, "plate"));
  EXPECT_TRUE(may_begin_at(world, later, "inn"));
}

TEST(EditedWorld, ANameOfAnotherClassOrALostStreetIsLeftOver) {
  SceneLayout edited = without(town(), {"lever", "flag"});
  edited.objects.push_back(spot(Winch, "lever", 2));
  Save save = played_town().save;
  save.objects.front().now.place = SavedPlace{.street = "atlantis"};
  const World world = *world_from(edited);
  const Restored room = restore(world, save);
  EXPECT_THAT(room.notes, ElementsAre(HasSubstr("'flag'"), HasSubstr("was left in 'atlantis'"),
                                      HasSubstr("has become a winch")));
  EXPECT_EQ(place_of(world, room.state, "crate"), world.find_object("crate")->place());
  EXPECT_EQ(take_save(world, room.state, room.leftovers).objects, room.leftovers.objects);
}

TEST(EditedWorld, ACrateInsideANewWallIsMovedClear) {
  SceneLayout edited = town();
  for (const std::size_t row : {3U, 4U, 5U}) edited.picture[row].replace(14, 3, 3, '#');
  const World world = *world_from(edited);
  const Restored room = restore(world, played_town().save, world.start());
  EXPECT_THAT(room.notes, ElementsAre(HasSubstr("'crate' was inside a wall")));
  EXPECT_EQ(check_standing(world, room.state), std::nullopt);
  EXPECT_TRUE(is_within(
      place_of(world, room.state, "crate").position - played_town().crate.position, 3.1_fx));
}

TEST(Reload, InAnUnchangedWorldPlayGoesOnAsIfNothingHadHappened) {
  Scene scene{town()};
  use(scene);
  ASSERT_TRUE(scene.join_hands());
  scene.hold_both(kHand | kRight, 60);
  Restored room = carry_over(scene.world(), scene.state(), scene.world());
  EXPECT_EQ(room.state.tick, scene.state().tick);
  const TickInputs inputs{{scene.runner(0).input, scene.runner(1).input}};
  Events events;
  for (int tick = 0; tick < 60; ++tick) step(scene.world(), room.state, inputs, events);
  scene.wait(60);
  EXPECT_EQ(room.state.link.grip, Grip::Joined);
  EXPECT_EQ(room.state.runners[0].body.place(), scene.runner(0).body.place());
  EXPECT_EQ(take_save(scene.world(), room.state), take_save(scene.world(), scene.state()));
}

TEST(Reload, RunnersStandWhereTheyStoodOrAreMovedClear) {
  Scene scene{layout({spot(Lever, "lever", 2), crate("local", 6), crate("untouched", 40),
                      spot(Checkpoint, "well", 9)})};
  use(scene);
  push_past(scene, "local", 12);
  scene.hold(kPlayer2, kLeft, 40);
  scene.hold(kPlayer2, kNothing, 20);

  SceneLayout edited = layout({spot(Checkpoint, "well", 25), crate("untouched", 44),
                               crate("local", 6), spot(Lever, "lever", 2)});
  edited.picture[5].replace(static_cast<std::size_t>(scene.x(kPlayer2)), 1, 1, '#');
  const World world = *world_from(edited);
  const Restored room = carry_over(scene.world(), scene.state(), world);
  EXPECT_THAT(room.notes, ElementsAre(HasSubstr("the striker was inside a wall")));
  EXPECT_EQ(check_standing(world, room.state), std::nullopt);
  EXPECT_EQ(room.state.runners[0].body.place(), scene.runner(0).body.place());
  EXPECT_TRUE(is_on(world, room.state, "lever"));
  EXPECT_EQ(place_of(world, room.state, "local").position, scene.position("local"));
  EXPECT_EQ(place_of(world, room.state, "untouched").position, point(44, kFloor));
}

TEST(Reload, AnyMomentOfRandomPlaySavesRestoresAndCarriesOver) {
  const World& world = yard();
  for (const Street& street : world.streets()) {
    const auto start = std::ranges::find(street.objects, Checkpoint, &Object::kind);
    if (start == street.objects.end()) continue;
    SCOPED_TRACE(start->name);
    Playthrough play{world, start->id, Playthrough::wanderers(start->id)};
    for (int tick = 1; tick <= 900; ++tick) {
      play.advance();
      if (tick % 150 != 0) continue;
      const auto save = decode_save(encode_save(take_save(world, play.state())));
      ASSERT_TRUE(save) << save.error().message;
      ASSERT_EQ(check_standing(world, restore(world, *save).state), std::nullopt);
      const Restored room = carry_over(world, play.state(), world);
      ASSERT_EQ(check_standing(world, room.state), std::nullopt);
      const Vec2 moved =
          room.state.runners[0].body.position - play.state().runners[0].body.position;
      ASSERT_TRUE(is_within(moved, 0.5_fx));
    }
  }
}

TEST(SaveWatch, SeesEveryChangeToTheSaveAndIgnoresMereRunning) {
  Scene scene{town()};
  SaveWatch watch;
  EXPECT_TRUE(watch.has_changed(scene.world(), scene.state()));
  Save last = take_save(scene.world(), scene.state());
  int needless = 0;
  scene.watch([&] {
    const Save now = take_save(scene.world(), scene.state());
    const bool says_changed = watch.has_changed(scene.world(), scene.state());
    ASSERT_TRUE(says_changed || now == last) << scene.state().tick;
    if (says_changed && now == last) ++needless;
    last = now;
  });
  play_town(scene);
  EXPECT_LT(needless, 5);
}

std::string refusal_of(const Bytes& bytes) {
  const auto save = decode_save(bytes);
  return save ? "" : save.error().message;
}

TEST(SaveBytes, DamageIsRefusedOrChangesNothing) {
  const Save& save = played_town().save;
  const Bytes bytes = encode_save(save);
  int newer = 0;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    Bytes flipped = bytes;
    flipped[at] ^= 0x10U;
    const auto read = decode_save(flipped);
    EXPECT_TRUE(!read || *read == save) << at;
    if (refusal_of(flipped).starts_with("the save is from a newer Handfast")) ++newer;
    EXPECT_FALSE(decode_save(ByteView{bytes}.first(at))) << at;
  }
  EXPECT_GE(newer, 4);
}

TEST(SaveBytes, NonsenseWithAGoodChecksumIsRefused) {
  const auto refusal_after = [](auto&& spoil) {
    Save save = played_town().save;
    spoil(save);
    return refusal_of(encode_save(save));
  };
  EXPECT_THAT(refusal_after([](Save& s) { s.checkpoint = "a\x1b[2J"; }), HasSubstr("plain text"));
  EXPECT_THAT(refusal_after([](Save& s) { s.flags = {std::string(97, 'a')}; }), HasSubstr("long"));
  EXPECT_THAT(refusal_after([](Save& s) { s.flags = {"b", "a"}; }), HasSubstr("out of order"));
  EXPECT_THAT(refusal_after([](Save& s) { s.unlocked = {"a", "b", "a"}; }), HasSubstr("twice"));
  EXPECT_THAT(refusal_after([](Save& s) { s.objects.push_back(Save{s}.objects.back()); }),
              HasSubstr("repeated"));
  EXPECT_THAT(refusal_after([](Save& s) { s.objects[0].velocity.x = 9_fx; }), HasSubstr("range"));
  EXPECT_THAT(refusal_after([](Save& s) { s.first_seat = Role{2}; }), HasSubstr("range"));
  EXPECT_THAT(refusal_after([](Save& s) { s.flags.resize(kMaxSavedNames + 1); }),
              HasSubstr("too many"));
}

TEST(SaveBytes, AnySaveThatIsAcceptedGivesASoundRoom) {
  const World world = *world_from(town());
  Random random{7};
  const auto any_point = [&] {
    const std::int32_t most = kAnyPosition.most >> random.between(0, 12);
    return Vec2{Fixed::from_raw(random.between(-most, most)),
                Fixed::from_raw(random.between(-most, most))};
  };
  for (int trial = 0; trial < 100; ++trial) {
    Save save = played_town().save;
    for (SavedObject& object : save.objects) {
      object.now = {SavedPlace{"near", random.percent(50) ? "inn" : "", any_point(),
                               random.percent(50), any_point()},
                    {random.percent(50), random.percent(50), static_cast<Ticks>(kAnyTick.most)}};
    }
    State state = restore(world, *decode_save(encode_save(save))).state;
    idle(world, state, 10);
    ASSERT_EQ(check_standing(world, state), std::nullopt) << trial;
  }
}

}  // namespace
}  // namespace handfast
