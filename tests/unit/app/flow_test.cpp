#include "client/app/flow.hpp"

#include <gmock/gmock.h>

#include <functional>
#include <memory>
#include <stdexcept>
#include <string>

#include "common/os/clock.hpp"
#include "tests/support/process.hpp"
#include "tests/unit/input/devices.hpp"

namespace handfast::app {
namespace {

using testing::HasSubstr;

// A game's window without its picture, which hosts on loopback. What it cannot do throws.
class Sitting {
 public:
  explicit Sitting(const std::filesystem::path& home)
      : profile{{home / "config", home / "data"}},
        flow{options, profile, Content::load(options, profile).value(), nullptr} {}

  void send(const SDL_Event& event) { flow.handle(event, {1280, 800}); }
  void hold(SDL_Scancode key) { send(test::key_event(SDL_KEYDOWN, key)); }
  void tap(SDL_Scancode key) {
    hold(key);
    send(test::key_event(SDL_KEYUP, key));
  }

  void move_to(const std::string& label) {
    for (std::size_t moves = 0; !flow.menu().chosen()->label.starts_with(label); ++moves) {
      if (moves > page().items.size()) throw std::runtime_error{page().name + " lacks " + label};
      tap(SDL_SCANCODE_DOWN);
    }
  }

  void choose(std::initializer_list<const char*> labels) {
    for (const char* label : labels) {
      move_to(label);
      tap(SDL_SCANCODE_RETURN);
    }
  }

  void pause_and_choose(const char* label) {
    tap(SDL_SCANCODE_ESCAPE);
    choose({label});
  }

  // Offline, on a fake clock.
  void run(Ticks ticks) {
    for (Ticks tick = 0; tick < ticks; ++tick) flow.advance(clock += kMicrosPerSecond / 60);
  }

  void join(const std::string& address) {
    choose({"Join"});
    send(test::text_event(address));
    tap(SDL_SCANCODE_RETURN);
  }

  [[nodiscard]] std::string address() const {
    const std::string invitation = flow.game().invitation();
    const std::size_t begin = invitation.find("127.0.0.1");
    return invitation.substr(begin, invitation.find('\n') - begin);
  }
  [[nodiscard]] const ui::MenuPage& page() const { return flow.menu().page(); }
  [[nodiscard]] bool is_playing() const { return flow.is_in_game() && !flow.menu().is_open(); }
  [[nodiscard]] const State& state() const { return flow.game().session().current(); }
  [[nodiscard]] const Runner& own() const { return state().runners[*flow.game().seat_of(0)]; }

  Options options{.bind = "127.0.0.1", .port = 0};
  Profile profile;
  Flow flow;
  Micros clock = 0;
};

class Menus : public test::WithSdl {
 protected:
  // Online, on the real clock.
  bool comes(const std::function<bool()>& condition) {
    for (const Micros end = os::now() + test::kPatience; !condition() && os::now() < end;) {
      for (Sitting* sitting : {me.get(), guest.get()}) {
        if (sitting != nullptr) sitting->flow.advance(os::now());
      }
      os::sleep_for(4000);
    }
    return condition();
  }

  void pump() {
    poll([this](const SDL_Event& event) { me->send(event); });
  }

  void restart() {
    me.reset();
    me = std::make_unique<Sitting>(scratch / "me");
  }

  void bring_guest() { guest = std::make_unique<Sitting>(scratch / "guest"); }

  [[nodiscard]] std::string checkpoint() const {
    return me->flow.game().session().world()->object(me->state().progress.checkpoint).name;
  }

  test::Scratch scratch;
  std::unique_ptr<Sitting> me = std::make_unique<Sitting>(scratch / "me");
  std::unique_ptr<Sitting> guest;
};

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
  guest->join(address);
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
  guest->choose({"With Höst · First"});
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
  ASSERT_TRUE(comes([&] { return me->is_playing(); }));
  bring_guest();
  guest->join(me->address());
  EXPECT_EQ(guest->page().name, "connecting");
  guest->tap(SDL_SCANCODE_ESCAPE);
  ASSERT_EQ(guest->page().name, "join");

  const auto third = std::make_unique<Sitting>(scratch / "third");
  third->join(me->address());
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
