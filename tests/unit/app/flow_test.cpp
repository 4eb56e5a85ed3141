#include "client/app/flow.hpp"

#include <gmock/gmock.h>

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "tests/unit/app/sitting.hpp"

namespace handfast::app {
namespace {

using testing::HasSubstr;

TEST(Options, TheWorldIsTheOneNamedOrElseTheRoutesOrElseTheCity) {
  const auto world_for = [](std::vector<const char*> arguments) {
    arguments.insert(arguments.begin(), "handfast");
    Options options;
    EXPECT_FALSE(parse_options(static_cast<int>(arguments.size()), arguments.data(), options));
    return chosen_world(options).value().filename();
  };
  EXPECT_EQ(world_for({"--solo"}), "city");
  EXPECT_EQ(world_for({"--route", "quay/a.route"}), "city");
  EXPECT_EQ(world_for({"--route", "quay/routes/a.route"}), "quay");
  EXPECT_EQ(world_for({"--route", "quay/routes/a.route", "--world", "mews"}), "mews");
}

TEST_F(Menus, ANewGameLeavesTheOldOneToContinue) {
  EXPECT_EQ(me->page().items[0].label, "Host");
  me->flow.draft().start = "before_wall";
  me->choose({"Solo", "You play", "You play", "Start"});
  me->run(5);
  restart();
  me->choose({"Couch play", "Start"});
  me->run(5);
  EXPECT_NE(checkpoint(), "before_wall");
  restart();

  me->choose({"Continue"});
  ASSERT_EQ(me->page().items.size(), 3U);
  EXPECT_EQ(me->page().items[0].label, "On the couch · First");
  EXPECT_THAT(me->page().items[0].value, testing::ContainsRegex("day ..:.."));
  me->choose({"Alone · First"});
  me->tap(SDL_SCANCODE_RETURN);
  ASSERT_TRUE(me->is_playing()) << me->page().problem;
  EXPECT_EQ(checkpoint(), "before_wall");
  EXPECT_EQ(me->own().role, Role::Striker);
}

TEST_F(Menus, ASaveIsStillListedWhenTheListIsBrokenAndIsRemovedOnlyIfConfirmed) {
  me->flow.draft().start = "before_wall";
  me->choose({"Solo", "Start"});
  me->run(5);
  me.reset();
  scratch.write("me/data/games.toml", "[game-1");
  restart();
  me->choose({"Continue"});
  me->tap(SDL_SCANCODE_DELETE);
  me->tap(SDL_SCANCODE_RETURN);
  ASSERT_EQ(me->page().items.size(), 2U);

  std::filesystem::remove(scratch / "me/data/games.toml");
  me->tap(SDL_SCANCODE_DELETE);
  me->choose({"Remove", "Back"});
  EXPECT_EQ(me->page().items[0].label, "Host");
}

TEST_F(Menus, AGameThatCannotBeSavedSaysSoAndGoesOn) {
  me.reset();
  std::filesystem::remove_all(scratch / "me/data");
  scratch.write("me/data", "a file where the folder should be");
  restart();
  me->choose({"Solo", "Start"});
  ASSERT_TRUE(me->is_playing()) << me->page().problem;
  ASSERT_TRUE(comes([&] { return !me->flow.hud_facts().save_trouble.empty(); }));
  me->tap(SDL_SCANCODE_ESCAPE);
  EXPECT_THAT(me->page().problem, HasSubstr("not being saved"));
}

TEST_F(Menus, AWatchedRouteIsNotKept) {
  me->choose({"Watch", "First street"});
  me->run(60);
  EXPECT_NE(me->flow.game().pilot(0), nullptr);
  me->pause_and_choose("Leave");
  EXPECT_EQ(me->page().items[0].label, "Host");
}

TEST_F(Menus, ARecordedGameIsListedUnderWatch) {
  me->choose({"Settings", "Record games", "Back", "Solo", "Start"});
  me->run(60);
  me->pause_and_choose("Leave");
  me->choose({"Watch", "2"});
  ASSERT_NE(me->flow.game().as_replay(), nullptr) << me->page().problem;

  me->run(30);
  const Tick reached = me->state().tick;
  test::VirtualPad pad;
  pump();
  pad.set(SDL_CONTROLLER_BUTTON_BACK, true);
  pump();
  me->run(1);
  EXPECT_LT(me->state().tick, reached) << "a pad restarts it";
}

TEST_F(Menus, ABrokenWorldIsRefusedByName) {
  scratch.write("me/data/worlds/ruin.tmx", "<map><layer");
  me->choose({"Solo", "World", "Ruin"});
  EXPECT_THAT(me->page().problem, HasSubstr("ruin.tmx"));
  me->choose({"Yard", "Start"});
  EXPECT_TRUE(me->is_playing());
}

TEST_F(Menus, TheWorldMenuListsEveryKindOfMapAndNothingElse) {
  for (const char* name :
       {"a.tmx", "b.TMJ", "c.json", "d/plan.tmx", "e.tsx", "f.txt", ".g.tmx", "h.world"}) {
    scratch.write(std::string{"me/data/worlds/"} + name, "");
  }
  me->choose({"Solo", "World"});
  std::string own;
  for (const ui::MenuItem& item : me->page().items) {
    if (item.label.size() <= 2) own += item.label;
  }
  EXPECT_EQ(own, "ABCDH");
}

TEST_F(Menus, AKeyIsReboundAndStaysSo) {
  me->choose({"Settings", "Controls", "Keyboard", "Jump"});
  me->tap(SDL_SCANCODE_F);
  EXPECT_THAT(me->flow.menu().chosen()->detail, HasSubstr("“Throw” had it, and now has Space"));
  restart();
  me->choose({"Solo", "Start"});
  me->run(30);
  me->tap(SDL_SCANCODE_F);
  me->run(2);
  EXPECT_EQ(me->own().count(EventKind::Jumped), 1U);
}

TEST_F(Menus, TheCouchRestartsASectionWithOneChoice) {
  me->choose({"Couch play", "Start"});
  me->run(30);
  me->pause_and_choose("Restart section");
  me->run(5);
  EXPECT_GT(me->state().count(EventKind::Restarted), 0U);
  EXPECT_EQ(me->state().count(EventKind::Jumped), 0U);
}

TEST_F(Menus, APadThatFallsOutPausesTheGame) {
  me->choose({"Couch play", "Start"});
  me->run(1);
  {
    const test::VirtualPad pad;
    pump();
    EXPECT_TRUE(me->is_playing());
  }
  pump();
  EXPECT_EQ(me->page().name, "pause");
  EXPECT_EQ(me->flow.messages().lines().back().text, "Striker's pad is unplugged.");
}

TEST_F(Menus, AFriendTakesTheCompanionsSeatAndTheyChat) {
  me->choose({"Settings", "Your name"});
  me->send(test::text_event("Höst"));
  me->choose({"Done", "Back", "Solo", "Start"});
  me->hold(SDL_SCANCODE_D);
  me->run(40);
  me->send(test::key_event(SDL_KEYUP, SDL_SCANCODE_D));
  me->run(40);
  const Vec2 stood = me->own().body.position;

  me->pause_and_choose("Invite a friend");
  ASSERT_TRUE(comes([&] { return me->page().name == "invitation"; })) << me->page().problem;
  me->choose({"Play on"});
  ASSERT_TRUE(comes([&] { return me->flow.game().companion().has_value(); }));
  EXPECT_EQ(me->own().body.position, stood);

  bring_guest();
  const std::string address = me->address();
  guest->join(me->invite());
  ASSERT_TRUE(comes([&] { return guest->is_playing() && !me->flow.game().companion(); }));
  me->tap(SDL_SCANCODE_T);
  me->send(test::text_event("¿%s <b>é"));
  me->tap(SDL_SCANCODE_RETURN);
  const auto& heard = guest->flow.messages().lines();
  ASSERT_TRUE(comes([&] { return !heard.empty() && heard.back().role; }));
  EXPECT_EQ(heard.back().speaker + ": " + heard.back().text, "Höst: ¿%s <b>é");

  guest->pause_and_choose("Leave");
  ASSERT_TRUE(comes([&] { return me->flow.game().companion().has_value(); }));
  guest->choose({"Continue"});
  EXPECT_THAT(guest->page().items[0].detail, HasSubstr(address));
  guest->choose({"With Höst · First", "Join it again"});
  ASSERT_TRUE(comes([&] { return guest->is_playing(); }));
  EXPECT_EQ(guest->own().role, Role::Striker);

  guest.reset();
  ASSERT_TRUE(comes([&] { return me->flow.game().companion().has_value(); }));
  me->pause_and_choose("Play on alone");
  EXPECT_TRUE(me->is_playing()) << me->page().problem;
  EXPECT_EQ(me->own().body.position, stood);
}

TEST_F(Menus, ConnectingCanBeCancelledAndFailsWithAdvice) {
  me->choose({"Host", "Start"});
  ASSERT_TRUE(comes([&] { return me->page().name == "invitation"; }));
  bring_guest();
  guest->join(me->invite());
  EXPECT_EQ(guest->page().name, "connecting");
  guest->tap(SDL_SCANCODE_ESCAPE);
  ASSERT_EQ(guest->page().name, "join");

  const auto third = std::make_unique<Sitting>(scratch / "third");
  third->join(me->invite());
  ASSERT_TRUE(comes([&] {
    third->flow.advance(os::now());
    return third->is_playing();
  }));
  guest->tap(SDL_SCANCODE_RETURN);
  ASSERT_TRUE(comes([&] { return guest->page().name == "failure"; }));
  EXPECT_THAT(guest->page().problem, HasSubstr("full"));
  EXPECT_THAT(guest->page().note, HasSubstr("Try again"));
  guest->choose({"Back"});
  EXPECT_EQ(guest->page().name, "join");
}

}  // namespace
}  // namespace handfast::app
