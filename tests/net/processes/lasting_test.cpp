#include <csignal>
#include <deque>
#include <nlohmann/json.hpp>

#include "common/authoring/load_world.hpp"
#include "common/os/files.hpp"
#include "common/saves/save_file.hpp"
#include "common/sim/save/codec.hpp"
#include "server/background_server.hpp"
#include "tests/kit/crate_street.hpp"
#include "tests/net/processes/running.hpp"
#include "tests/support/bad_disk.hpp"
#include "tests/unit/authoring/maps.hpp"

namespace handfast::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

const std::string kCrate =
    "<object id='1' name='crate' type='crate' x='128' y='192' width='32' height='32'>" +
    property("global", "true", "bool") + "</object>";
const std::string kStop = "<object id='2' name='stop' type='marker' x='224' y='224'/>";

class Lasting : public testing::Test {
 protected:
  void serve() { server.emplace(stored + Arguments{"--port", "0"}); }

  void edit(const std::string& objects) {
    ASSERT_TRUE(os::write_text(map, street_with(kStart + objects)));
  }

  void join(const std::string& address) {
    session = OnlineSession::open({.address = address}).value();
    ASSERT_TRUE(reaches(*session, Phase::Playing));
  }

  [[nodiscard]] bool play_until(const std::function<bool()>& condition, const Intent& intent = {}) {
    const auto frame = [&](Micros now) {
      session->advance(now, [&](Seat, const State&) { return intent; });
      for (const ChatLine& line : session->fresh_chat()) heard += line.text + "\n";
    };
    return keep_doing(frame, condition);
  }

  Fixed crate() { return crate_x(*session->world(), session->confirmed()); }

  void push() {
    const Fixed goal = crate() + 1_fx;
    ASSERT_TRUE(play_until([&] { return crate() > goal; }, kPushing));
    const Tick at_rest = session->current().tick + 30;
    ASSERT_TRUE(play_until([&] { return session->confirmed().tick > at_rest; }));
  }

  Fixed crate_on_disk() {
    const auto bytes = SaveFile{folder / "data"}.read({world->name(), "main"});
    if (!bytes || !*bytes) return {};
    return crate_x(*world, restore(*world, decode_save(**bytes).value()).state);
  }

  [[nodiscard]] bool comes_to_be_saved() {
    return play_until([&] { return crate_on_disk() == crate(); });
  }

  nlohmann::json globals_seen_by_bot(const Arguments& errand) {
    const Outcome outcome =
        run(kBot, Arguments{"--join", server->address, "--room", "main", "--json"} + errand);
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    return nlohmann::json::parse(outcome.output).at("globals");
  }

  void expect_edits_to_be_played() {
    push();
    const Place stood = session->confirmed().runners[0].body.place();
    edit(kCrate + "<object id='3' name='crate' type='marker' x='300' y='224'/>");
    ASSERT_TRUE(play_until([&] { return !heard.empty(); }));
    EXPECT_THAT(heard, AllOf(HasSubstr("The old world is kept"), HasSubstr("lane.tmx")));
    EXPECT_NE(session->world()->find_object("stop"), nullptr);

    edit(kStop);
    ASSERT_TRUE(play_until([&] { return session->world()->find_object("crate") == nullptr; }));
    EXPECT_EQ(session->confirmed().runners[0].body.place(), stood);
    ASSERT_TRUE(play_until(
        [&] { return session->confirmed().runners[0].body.position.x > stood.position.x + 1_fx; },
        kPushing));
    EXPECT_EQ(session->counts().desyncs, 0U);
  }

  Scratch folder;
  std::filesystem::path map = folder.write("lane.tmx", street_with(kStart + kCrate + kStop));
  std::shared_ptr<const World> world = std::make_shared<const World>(load_world(map).value());
  Arguments stored{"--world", map, "--data-dir", folder / "data"};
  std::optional<RunningServer> server;
  std::unique_ptr<OnlineSession> session;
  std::string heard;
};

// tests/slow/seven-streets does this at full length.
TEST_F(Lasting, ACratePushedByTheBotIsThereOnceAfterAKill) {
  serve();
  const auto route = folder.write("push.route",
                                  "version: 1\nstart: start\ngoal: crate past stop\n"
                                  "both: steer right, wait for crate past stop, stop, wait 1 s\n");
  const auto left = globals_seen_by_bot({"--route", route});
  ASSERT_EQ(left.size(), 1U);
  EXPECT_GE(left[0].at("x"), 7);
  ASSERT_TRUE(
      keep_doing([](Micros) {}, [&] { return left[0].at("x") == crate_on_disk().to_double(); }));
  server->process.signal(SIGKILL);
  ASSERT_EQ(server->process.wait_for_exit(), 128 + SIGKILL);

  serve();
  EXPECT_EQ(globals_seen_by_bot({"--idle", "--seconds", "3"}), left);
}

TEST_F(Lasting, AServerThatCannotWriteSaysSoPlaysOnAndCatchesUp) {
  serve();
  join(server->address);
  ASSERT_TRUE(comes_to_be_saved());
  {
    const NoRoomToWrite guard{server->process.id()};
    push();
    ASSERT_TRUE(play_until([&] { return !session->save_trouble().empty(); }));
    push();
  }
  ASSERT_TRUE(comes_to_be_saved());
  EXPECT_TRUE(play_until([&] { return session->save_trouble().empty(); }));

  const NoRoomToWrite guard{server->process.id()};
  push();
  server->process.signal(SIGTERM);
  EXPECT_EQ(server->process.wait_for_exit(), 1) << "it could not save as it stopped";
}

TEST_F(Lasting, ASecondServerAndADamagedDatabaseAreRefused) {
  const Arguments again = stored + Arguments{"--bind", "127.0.0.1", "--port", "0"};
  serve();
  expect_one_line(run(kServer, again), "another server is using " + (folder / "data").string());
  server.reset();
  const auto database = folder.write("data/saves.sqlite", "not a database");
  expect_one_line(run(kServer, again), "saves.sqlite: the database is damaged");
  EXPECT_EQ(os::read_text(database, 100).value(), "not a database");
}

TEST_F(Lasting, EightEphemeralServersOfOneUserRunSideBySide) {
  const Scratch home;
  std::deque<RunningServer> servers;
  for (int count = 0; count < 8; ++count) {
    servers.emplace_back(stored + Arguments{"--port", "0", "--ephemeral"}, user_in(home.path()));
  }
  for (const RunningServer& one : servers) join(one.address);
  EXPECT_FALSE(std::filesystem::exists(folder / "data"));
  EXPECT_TRUE(std::filesystem::is_empty(home.path()));
}

TEST_F(Lasting, ADedicatedServerPlaysAnEditAndLogsWhatIsWrongOrGone) {
  serve();
  join(server->address);
  expect_edits_to_be_played();
  EXPECT_THAT(server->process.errors(),
              AllOf(testing::ContainsRegex("keeping the old world[^\n]*lane.tmx"),
                    testing::ContainsRegex("room 'main': [^\n]*crate")));
}

TEST_F(Lasting, AHostedServerPlaysAnEdit) {
  const auto hosted =
      BackgroundServer::start(world, {.bind = "127.0.0.1", .port = 0, .world_path = map}).value();
  join(to_string(Endpoint{kLoopback, hosted->port()}));
  expect_edits_to_be_played();
}

TEST_F(Lasting, ChatAndNamesCannotForgeALineOfTheLog) {
  serve();
  session = OnlineSession::open({.address = server->address, .name = "a\nb\x1b"}).value();
  ASSERT_TRUE(reaches(*session, Phase::Playing));
  ASSERT_TRUE(session->say("é {} %n\r\nwarning: forged\x1b[0m"));
  ASSERT_TRUE(play_until([&] { return !heard.empty(); }));
  EXPECT_THAT(server->process.errors(),
              AllOf(HasSubstr("as 'a b?'\n"), HasSubstr("says: é {} %n  warning: forged?[0m\n")));
}

}  // namespace
}  // namespace handfast::test
