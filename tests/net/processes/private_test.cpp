#include <csignal>
#include <memory>
#include <optional>

#include "common/net/keys.hpp"
#include "common/saves/save_store.hpp"
#include "tests/kit/crate_street.hpp"
#include "tests/net/processes/running.hpp"
#include "tests/unit/authoring/maps.hpp"

namespace handfast::test {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string kGlobalCrate =
    "<object id='1' name='crate' type='crate' x='128' y='192' width='32' height='32'>" +
    property("global", "true", "bool") + "</object>";

class PrivateEvening : public testing::Test {
 protected:
  [[nodiscard]] bool play_until(const std::function<bool()>& condition, const Intent& intent = {}) {
    return keep_doing(
        [&](Micros now) { session->advance(now, [&](Seat, const State&) { return intent; }); },
        condition);
  }

  Fixed crate() { return crate_x(*session->world(), session->confirmed()); }

  Scratch folder;
  std::filesystem::path map = folder.write("lane.tmx", street_with(kStart + kGlobalCrate));
  Arguments stored{"--world", map, "--data-dir", folder / "data"};
  std::optional<RunningServer> server{std::in_place, stored + Arguments{"--port", "0"}};
  std::unique_ptr<OnlineSession> session;
};

TEST_F(PrivateEvening, AnInviteOutlastsARestartAndNeverReachesTheLog) {
  session = OnlineSession::open({.address = server->address, .seek = Seek::Directory}).value();
  ASSERT_TRUE(play_until([&] { return session->directory() != nullptr; }));
  ASSERT_TRUE(session->choose({Seek::NewPrivateRoom}));
  ASSERT_TRUE(reaches(*session, Phase::Playing));
  const Invite invite = session->invite().value();
  const std::string text = write_invite(invite).value();
  ASSERT_TRUE(session->say("pass this on: " + text));
  ASSERT_TRUE(play_until([&] { return !session->fresh_chat().empty(); }));

  server->process.signal(SIGTERM);
  ASSERT_EQ(server->process.wait_for_exit(), 0);
  const std::string log = server->process.errors();
  EXPECT_THAT(log, HasSubstr("passes on an invite"));
  EXPECT_THAT(log, Not(HasSubstr(text.substr(text.size() / 2))));
  EXPECT_THAT(log, Not(HasSubstr(to_hex(*invite.secret))));
  const std::string port = std::to_string(server->port);
  server.emplace(stored + Arguments{"--port", port});

  const Arguments idle{"--seat", "2", "--idle", "--seconds", "1"};
  expect_one_line(run(kBot, idle + Arguments{"--join", server->address, "--room", invite.room}),
                  "is private");
  const Outcome invited = run(kBot, idle + Arguments{"--join", text});
  EXPECT_EQ(invited.status, 0) << invited.errors;
  EXPECT_TRUE(play_until([&] { return session->counts().reconnects > 0; }));
}

TEST_F(PrivateEvening, AGuestsCopyOutlastsAServerThatIsKilled) {
  const auto saves = SaveStore::open(folder / "guest", {}).value();
  session = OnlineSession::open({.address = server->address, .saves = saves}).value();
  ASSERT_TRUE(reaches(*session, Phase::Playing));
  const Fixed home = crate();
  ASSERT_TRUE(play_until([&] { return crate() > home + 2_fx; }, kPushing));
  server.reset();
  session.reset();

  server.emplace(Arguments{"--world", map, "--data-dir", folder / "guest", "--port", "0"});
  ASSERT_TRUE(saves->flush());
  session = OnlineSession::open({.address = server->address}).value();
  ASSERT_TRUE(reaches(*session, Phase::Playing));
  EXPECT_GT(crate(), home + 2_fx);
}

TEST_F(PrivateEvening, ACopyCarriesAGameToANewServerOnlyIfThatTakesOffers) {
  const auto saves = SaveStore::open(folder / "guest", {}).value();
  session = OnlineSession::open({.address = server->address, .saves = saves}).value();
  ASSERT_TRUE(reaches(*session, Phase::Playing));
  const Fixed home = crate();
  ASSERT_TRUE(play_until([&] { return crate() > home + 2_fx; }, kPushing));
  const auto join_a_new_server = [&](const Arguments& flags) {
    session.reset();
    server.emplace(Arguments{"--world", map, "--port", "0"} + flags);
    session = OnlineSession::open({.address = server->address, .saves = saves}).value();
    return reaches(*session, Phase::Playing);
  };

  ASSERT_TRUE(join_a_new_server({}));
  ASSERT_TRUE(play_until([&] { return session->copy_question() != nullptr; }));
  EXPECT_NE(session->copy_question()->why_not_mine, "");
  EXPECT_EQ(crate(), home);

  ASSERT_TRUE(join_a_new_server({"--accept-offered-saves"}));
  EXPECT_TRUE(play_until([&] { return crate() > home + 2_fx; }));
}

TEST_F(PrivateEvening, WhereTwoCopiesDifferThePlayerIsAskedAndTheirChoiceIsPlayed) {
  const auto saves = SaveStore::open(folder / "guest", {}).value();
  const auto push_to = [&](Fixed x, const std::shared_ptr<SaveStore>& copies) {
    session = OnlineSession::open({.address = server->address, .saves = copies}).value();
    EXPECT_TRUE(reaches(*session, Phase::Playing));
    EXPECT_TRUE(play_until([&] { return crate() > x; }, kPushing));
    const Tick at_rest = session->current().tick + 30;
    EXPECT_TRUE(play_until([&] { return session->confirmed().tick > at_rest; }));
    const Fixed left_at = crate();
    session.reset();
    return left_at;
  };
  const Fixed mine = push_to(6_fx, saves);
  server.emplace(Arguments{"--world", map, "--data-dir", folder / "other", "--port", "0",
                           "--accept-offered-saves"});
  const Fixed theirs = push_to(mine + 3_fx, nullptr);

  session = OnlineSession::open({.address = server->address, .saves = saves}).value();
  ASSERT_TRUE(play_until([&] { return session->copy_question() != nullptr; }));
  EXPECT_EQ(crate(), theirs);
  ASSERT_TRUE(session->answer(CopyAnswer::Mine));
  EXPECT_TRUE(play_until([&] { return crate() == mine; }));
}

}  // namespace
}  // namespace handfast::test
