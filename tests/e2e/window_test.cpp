#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>

#include "common/net/invite.hpp"
#include "tests/e2e/desk.hpp"
#include "tests/support/paths.hpp"

namespace handfast::test {
namespace {

using testing::HasSubstr;

const Json& runner(const Json& shown, int seat) { return shown.at("runners").at(seat); }
double x_of(const Json& shown, int seat) { return runner(shown, seat).at("x"); }

Json see_partner(Desk& desk, const std::string& presence) {
  return desk.see("a partner who is " + presence, [&](const Json& shown) {
    if (shown.at("screen") != "playing") return false;
    const int own = runner(shown, 0).at("mine") == true ? 0 : 1;
    return runner(shown, own).at("presence") == "here" &&
           runner(shown, 1 - own).at("presence") == presence;
  });
}

// `mover` holds a key until `watcher` shows that seat a tile to the right of where it began.
Json watch_run(Desk& mover, const std::string& key, Desk& watcher, const Json& before, int seat) {
  mover.xdotool({"keydown", key});
  Json after = watcher.see("a runner move", [&](const Json& shown) {
    return shown.contains("runners") && x_of(shown, seat) > x_of(before, seat) + 1;
  });
  mover.xdotool({"keyup", key});
  return after;
}

Json see_link(Desk& desk, bool linked) {
  return desk.see("the link change",
                  [&](const Json& shown) { return shown.value("linked", !linked) == linked; });
}

TEST(TwoWindows, EachRunnerMovesOnTheOthersClient) {
  const RealServer server;
  Desk first{{"--join", server.address()}};
  EXPECT_EQ(see_partner(first, "empty").at("notice"), "Waiting for a partner");
  Desk second{{"--join", server.address()}};
  const Json on_first = see_partner(first, "here");
  const Json on_second = see_partner(second, "here");
  ASSERT_EQ(runner(on_first, 0).at("mine"), true);
  ASSERT_EQ(runner(on_second, 1).at("mine"), true);

  const Json moved = watch_run(first, "d", second, on_second, 0);
  EXPECT_EQ(x_of(moved, 1), x_of(on_second, 1)) << "the keys moved the wrong runner too";
  watch_run(second, "Right", first, on_first, 1);

  second.game().signal(SIGSTOP);
  EXPECT_EQ(see_partner(first, "away").at("notice"), "Your partner has gone quiet");
  second.game().signal(SIGCONT);
  see_partner(first, "here");

  second.game().signal(SIGTERM);
  EXPECT_EQ(second.game().wait_for_exit(), 0);
  see_partner(first, "empty");
}

TEST(TwoWindows, AGuestTypesTheHostsAddressAndTheyHoldHandsThroughAMenu) {
  Desk host{{"--host", "--bind", "127.0.0.1", "--port", "0"}};
  const auto line = host.game().wait_for_line("listening on ");
  ASSERT_TRUE(line) << host.game().errors();
  EXPECT_THAT(host.game().errors(), HasSubstr("Your fingerprint is "));
  see_partner(host, "empty");

  Desk guest{{}};
  guest.see_screen("title");
  guest.xdotool({"key", "Down", "Return"});
  guest.see_screen("join");
  guest.xdotool({"key", "Return"});
  guest.see("why an empty address is refused", [](const Json& shown) {
    return shown.at("screen") == "join" && !shown.at("problem").get<std::string>().empty();
  });
  guest.xdotool({"type", line->substr(line->rfind(' ') + 1)});
  guest.xdotool({"key", "Return"});
  see_partner(guest, "here");

  host.xdotool({"keydown", "Shift_L"});
  guest.xdotool({"keydown", "Shift_L"});
  see_link(host, true);
  const Json linked = see_link(guest, true);

  host.xdotool({"key", "Escape"});
  host.see_screen("pause");
  host.xdotool({"keyup", "Shift_L"});
  EXPECT_EQ(watch_run(guest, "d", host, linked, 0).at("linked"), true);
}

TEST(TwoWindows, AnInviteFromTheMenuLetsInAWindowAndABotAndNobodyWithoutIt) {
  Desk host{{"--port", "0"}};
  host.see_screen("title");
  host.choose("Host");
  host.see_screen("host");
  host.choose("Start a new game");
  const std::string invite = host.see_screen("invitation").at("invite");
  const auto send_bot = [](const std::string& where) {
    return run(program_path("handfast-bot"),
               {"--join", where, "--seat", "2", "--wander", "--seconds", "600"});
  };
  const Outcome stranger = send_bot(to_string(read_invite(invite).value().addresses.at(0)));
  EXPECT_EQ(stranger.status, 1);
  EXPECT_THAT(stranger.errors, HasSubstr("invite"));
  EXPECT_THAT(send_bot(invite.substr(0, 50)).errors, HasSubstr("cut short"));

  Process bot{program_path("handfast-bot"), {"--join", invite, "--seat", "2", "--idle"}};
  see_partner(host, "here");
  bot.signal(SIGTERM);
  see_partner(host, "empty");
  Desk guest{{"--join", "“" + invite.substr(0, 30) + "\n" + invite.substr(30) + "”"}};
  see_partner(guest, "here");
  EXPECT_THAT(host.game().errors() + guest.game().errors() + bot.errors(),
              testing::Not(HasSubstr(invite.substr(invite.size() - 20))));
}

TEST(OneWindow, FromTheTitleToASoloThrowAndBackByKeysAlone) {
  Desk desk{{}};
  desk.see_screen("title");
  desk.choose("Solo");
  desk.see_screen("solo");
  desk.choose("Start a new game");
  EXPECT_EQ(runner(desk.see_screen("playing"), 0).at("mine"), true);

  desk.xdotool({"keydown", "Shift_L", "key", "q"});
  EXPECT_EQ(runner(see_link(desk, true), 1).at("mine"), true);
  desk.xdotool({"key", "f"});
  desk.see("a throw, and the swap to the one who is thrown", [](const Json& shown) {
    return shown.at("throws") == 1 && runner(shown, 0).at("mine") == true;
  });
  desk.xdotool({"keyup", "Shift_L", "key", "Escape"});

  desk.see_screen("pause");
  desk.choose("Leave");
  desk.see_screen("title");
  desk.xdotool({"key", "Up", "Return"});
  EXPECT_EQ(desk.game().wait_for_exit(), 0);
}

TEST(OneWindow, FromTheTitleToAHostedGameAndBackByKeysAlone) {
  Desk desk{{"--bind", "127.0.0.1", "--port", "0"}};
  desk.see_screen("title");
  desk.choose("Host");
  desk.see_screen("host");
  desk.choose("Your name");
  desk.see_screen("name");
  desk.xdotool({"type", "was a"});
  desk.xdotool({"key", "Return"});
  desk.see_screen("host");
  desk.choose("Start a new game");
  desk.see_screen("invitation");
  desk.choose("Play on");

  const Json waiting = see_partner(desk, "empty");
  EXPECT_EQ(waiting.at("notice"), "Waiting for a partner");
  EXPECT_THAT(desk.game().output(), HasSubstr("listening on 127.0.0.1:"));
  EXPECT_EQ(runner(watch_run(desk, "d", desk, waiting, 0), 0).at("name"), "was a");

  desk.xdotool({"key", "t"});
  desk.see_screen("chat");
  desk.xdotool({"type", "hello there"});
  desk.xdotool({"key", "Return"});
  desk.see("the line",
           [](const Json& shown) { return shown.value("message", "") == "hello there"; });

  desk.xdotool({"key", "Escape"});
  desk.see_screen("pause");
  desk.choose("Leave");
  EXPECT_EQ(desk.see_screen("title").at("choice"), "Continue");
  desk.choose("Quit");
  EXPECT_EQ(desk.game().wait_for_exit(), 0);
}

TEST(OneWindow, AClickStartsALocalGameWithASideOfTheKeyboardEach) {
  Desk desk{{}};
  desk.see_screen("title");
  desk.xdotool({"mousemove", "40", "87", "click", "1"});  // on "Couch play"
  desk.see_screen("couch");
  desk.xdotool({"mousemove", "40", "125", "click", "1"});  // on "Start a new game"
  const Json before = desk.see_screen("playing");

  EXPECT_EQ(x_of(watch_run(desk, "Right", desk, before, 1), 0), x_of(before, 0));
  watch_run(desk, "d", desk, before, 0);
}

TEST(OneWindow, AChangedIdentityIsTrustedOnlyOnceThePlayerSaysSo) {
  const Scratch home;
  RealServer original;
  {
    Desk desk{{"--join", original.address()}, user_in(home.path())};
    desk.see_screen("playing");
  }
  original.stop();
  const RealServer replacement{original.port()};
  const Arguments join{"--join", replacement.address()};

  const Outcome unattended = run_offscreen(join, user_in(home.path()));
  EXPECT_EQ(unattended.status, 1);
  EXPECT_THAT(unattended.errors,
              testing::MatchesRegex("[^\n]*has changed[^\n]*--accept-identity\n"));

  Desk desk{join, user_in(home.path())};
  EXPECT_THAT(desk.see_screen("identity").at("problem").get<std::string>(), HasSubstr("changed"));
  EXPECT_THAT(desk.game().errors(), HasSubstr("has changed"));
  // A player may be jumping as the page appears. That must not choose Leave, or anything else.
  desk.xdotool({"key", "space", "y"});
  desk.see_screen("playing");
}

}  // namespace
}  // namespace handfast::test
