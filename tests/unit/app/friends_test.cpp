#include <gmock/gmock.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "common/os/files.hpp"
#include "server/background_server.hpp"
#include "tests/unit/app/sitting.hpp"

namespace handfast::app {
namespace {

using testing::HasSubstr;
using testing::Not;

class Friends : public Menus {
 protected:
  bool shows(const Sitting& sitting, const std::string& page) {
    return comes([&] { return sitting.page().name == page; });
  }

  bool meet() {
    return comes([&] {
      return me->is_playing() && guest->is_playing() &&
             std::ranges::count(me->state().runners, Presence::Here, &Runner::presence) == 2;
    });
  }

  std::string serve(ServerOptions options) {
    options.bind = "127.0.0.1";
    options.port = 0;
    server =
        BackgroundServer::start(me->flow.scene().session().world(), std::move(options)).value();
    return "127.0.0.1:" + std::to_string(server->port());
  }

  // As the default one would be, without needing that to be free.
  std::uint16_t lasting_port() {
    serve({});
    return std::exchange(server, nullptr)->port();
  }

  std::unique_ptr<BackgroundServer> server;
};

TEST_F(Friends, AHostedGameThatCannotBeSavedLeavesNoHiddenSave) {
  me.reset();
  std::filesystem::remove_all(scratch / "me/data");
  scratch.write("me/data/games/saves.sqlite", "This is no database, however long one looks at it.");
  restart();
  me->flow.draft().port = lasting_port();
  me->choose({"Host", "Start"});
  ASSERT_TRUE(shows(*me, "invitation")) << me->page().problem;
  EXPECT_NE(me->flow.hud_facts().save_trouble, "");
  me.reset();
  ASSERT_TRUE(std::filesystem::exists(scratch / "me/data/host/server"));
  EXPECT_FALSE(std::filesystem::exists(scratch / "me/data/host/server/saves.sqlite"));
}

TEST_F(Friends, AServerOnThePlayersDataFolderDoesNotOpenTheirGames) {
  me->flow.draft().start = "before_wall";
  me->choose({"Solo", "Start"});
  me->run(5);
  const std::string room = me->flow.plan().room;
  me->pause_and_choose("Leave");
  restart();
  EXPECT_TRUE(std::filesystem::exists(scratch / "me/data/games/saves.sqlite"));

  Options plan = me->flow.draft();
  plan.mode = Mode::Join;
  plan.address = serve({.data_dir = scratch / "me/data"});
  plan.room = room;
  bring_guest();
  guest->flow.play(plan);
  ASSERT_TRUE(comes([&] { return guest->flow.is_in_game(); })) << guest->page().problem;
  EXPECT_EQ(guest->state().progress.checkpoint, guest->flow.game().session().world()->start());
}

TEST_F(Friends, AnInviteGoesByTheClipboardAndStillWorksAfterBothRestart) {
  const std::uint16_t port = me->flow.draft().port = lasting_port();
  me->choose({"Host", "Start"});
  ASSERT_TRUE(shows(*me, "invitation"));
  const std::string invite = me->page().code;
  me->choose({"Copy"});
  bring_guest();
  guest->choose({"Join", "Paste and join"});
  EXPECT_EQ(guest->page().note, "Calling " + me->address());
  ASSERT_TRUE(meet()) << guest->page().problem;

  guest.reset();
  restart();
  me->flow.draft().port = port;
  me->choose({"Continue", "With", "Host it"});
  ASSERT_TRUE(shows(*me, "invitation"));
  EXPECT_EQ(me->page().code, invite);
  bring_guest();
  guest->choose({"Continue"});
  EXPECT_EQ(guest->page().items.size(), 2U) << "the game and its copy are one row, beside Back";
  EXPECT_THAT(guest->page().items[0].detail, Not(HasSubstr("handfast-1")));
  guest->choose({"With", "Join it again"});
  ASSERT_TRUE(meet()) << guest->page().problem;

  guest->pause_and_choose("Leave");
  me->pause_and_choose("Leave");
  me->choose({"Host", "Start"});
  ASSERT_TRUE(shows(*me, "invitation"));
  guest->join(invite);
  ASSERT_TRUE(shows(*guest, "failure")) << "a new game needs a new invite";
  EXPECT_THAT(guest->page().note, HasSubstr("invite"));
}

TEST_F(Friends, ATypoOrAStrayClipboardDialsNobody) {
  SDL_SetClipboardText("hunter2");
  me->choose({"Join", "Paste and join"});
  EXPECT_THAT(me->page().problem, HasSubstr("no invite"));
  std::string invite = write_invite({{{"127.0.0.1"}}, "ours", RoomSecret{}}).value();
  invite[invite.size() - 10] = 'x';
  SDL_SetClipboardText(invite.c_str());
  me->choose({"Paste and join"});
  EXPECT_THAT(me->page().problem, HasSubstr("typo"));
  EXPECT_EQ(me->flow.game().online(), nullptr);
}

TEST_F(Friends, APublicAddressReplacesTheOthersAndIsKept) {
  me->choose({"Host", "Start"});
  ASSERT_TRUE(shows(*me, "invitation"));
  const std::string before = me->invite();
  me->choose({"Copy", "Public address"});
  me->type("localhost:0");
  me->choose({"Done"});
  EXPECT_THAT(me->page().problem, HasSubstr("port"));
  me->type("7000");
  me->choose({"Done"});
  ASSERT_TRUE(comes([&] { return me->page().code != before; }));
  EXPECT_EQ(to_string(read_invite(me->page().code).value().addresses.at(0)), "localhost:7000");
  EXPECT_THAT(me->page().items[0].value, HasSubstr("copy again"));

  EXPECT_FALSE(me->profile.settings().upnp);
  me->choose({"Open the port"});
  EXPECT_TRUE(comes([&] { return me->page().problem.find("not tried") != std::string::npos; }));
  restart();
  EXPECT_TRUE(me->flow.publicity().opens_port);
  EXPECT_EQ(me->flow.publicity().public_addresses.size(), 1U);
}

TEST_F(Friends, ABareAddressShowsTheServerAndWhoIsWaiting) {
  const std::string address = serve({.name = "Harbour", .message = "Mind the gap."});
  me->profile.settings().name = "Moth";
  me->join(address);
  ASSERT_TRUE(shows(*me, "directory"));
  EXPECT_EQ(me->page().title + ": " + me->page().note, "Harbour: Mind the gap.");
  me->choose({"Find me a partner"});
  ASSERT_TRUE(comes([&] { return me->is_playing(); }));

  bring_guest();
  guest->join(address);
  ASSERT_TRUE(shows(*guest, "directory"));
  guest->choose({"Moth"});
  EXPECT_TRUE(meet());
}

TEST_F(Friends, APrivateRoomOnAServerWithAPassword) {
  me->join(serve({.password = "open sesame"}));
  ASSERT_TRUE(shows(*me, "password"));
  EXPECT_EQ(me->page().problem, "");
  me->type("open barley");
  me->choose({"Done"});
  ASSERT_TRUE(shows(*me, "password"));
  EXPECT_THAT(me->page().problem, HasSubstr("password"));
  me->type("open sesame");
  me->choose({"Done"});
  ASSERT_TRUE(shows(*me, "directory"));
  me->choose({"New private room"});
  ASSERT_TRUE(shows(*me, "invitation"));

  bring_guest();
  guest->join(me->page().code);
  ASSERT_TRUE(shows(*guest, "password"));
  guest->type("open sesame");
  guest->choose({"Done"});
  ASSERT_TRUE(meet());
  EXPECT_THAT(os::read_text(scratch / "me/data/games.toml", 9999).value(),
              Not(HasSubstr("sesame")));
}

TEST_F(Friends, WhereTwoSavesDifferTheGuestIsAskedAndCanThenHost) {
  const auto place = [&] { return me->flow.is_in_game() ? checkpoint() : ""; };
  bring_guest();
  Options alone = guest->flow.draft();
  alone.mode = Mode::Solo;
  alone.room = "ours";
  Options hosted = alone;
  hosted.mode = Mode::Host;
  alone.start = "before_wall";
  hosted.start = "tools_start";
  guest->flow.play(alone);
  guest->run(5);
  guest.reset();
  bring_guest();
  me->flow.play(hosted);
  ASSERT_TRUE(shows(*me, "invitation")) << me->page().problem;

  guest->join(me->invite());
  ASSERT_TRUE(shows(*guest, "copies"));
  EXPECT_THAT(guest->page().note, HasSubstr("Yours: First"));
  guest->choose({"Decide later"});
  ASSERT_TRUE(meet());
  EXPECT_EQ(place(), "tools_start");
  guest->pause_and_choose("Choose a save");
  guest->choose({"Go on from mine"});
  ASSERT_TRUE(comes([&] { return place() == "before_wall"; }));

  guest->pause_and_choose("Leave");
  std::swap(me, guest);
  me->choose({"Continue", "With", "Host it"});
  ASSERT_TRUE(shows(*me, "invitation")) << me->page().problem;
  EXPECT_EQ(place(), "before_wall");
}

}  // namespace
}  // namespace handfast::app
