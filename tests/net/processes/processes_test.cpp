#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <csignal>
#include <nlohmann/json.hpp>

#include "client/predict/online_session.hpp"
#include "common/authoring/load_world.hpp"
#include "common/net/handshake.hpp"
#include "common/net/host.hpp"
#include "common/net/lossy_relay.hpp"
#include "server/background_server.hpp"
#include "tests/net/processes/running.hpp"

namespace handfast::test {
namespace {

using testing::HasSubstr;

const std::string kYard = source_path("assets/worlds/yard");
const std::string kRoute = kYard + "/routes/first-street.route";
const auto kLab = program_path("handfast-lab");

void expect_first_street_finished(const Outcome& outcome) {
  ASSERT_EQ(outcome.status, 0) << outcome.errors;
  const auto report = nlohmann::json::parse(outcome.output);
  EXPECT_EQ(report.at("finished"), true);
  EXPECT_EQ(report.at("desyncs"), 0);
  for (const char* key : {"ticks", "snapshots", "throws", "catch_attempts", "catches"}) {
    EXPECT_GE(report.at(key), 1) << key;
  }
  EXPECT_TRUE(report.contains("reconnects"));
  EXPECT_EQ(report.at("streets"), (nlohmann::json{"first", "second"}));
  const auto& globals = report.at("globals");
  const auto crate = std::find_if(globals.begin(), globals.end(),
                                  [](const auto& one) { return one.at("name") == "yard_crate"; });
  ASSERT_NE(crate, globals.end());
  EXPECT_EQ(crate->at("street"), "second");
  EXPECT_TRUE(crate->at("x").is_number() && crate->at("y").is_number());
}

TEST(Processes, TheBotFinishesFirstStreetTwiceOnOneServer) {
  const RunningServer server{{"--port", "0", "--world", kYard}};
  for (int round = 0; round < 2; ++round) {
    expect_first_street_finished(
        run(kBot, {"--join", server.address, "--route", kRoute, "--json"}));
  }
}

TEST(Processes, TheBotFinishesFirstStreetThroughALossyRelay) {
  const RunningServer server{{"--port", "0", "--world", kYard}};
  const auto relay = LossyRelay::open({kLoopback, server.port}, {150, 20, 5}, 1).value();
  Process bot{kBot, {"--join", to_string(relay->endpoint()), "--route", kRoute, "--json"}};
  ASSERT_TRUE(keep_doing([&](Micros now) { relay->pump(now); }, [&] { return !bot.is_running(); }));
  expect_first_street_finished({bot.wait_for_exit().value(), bot.output(), bot.errors()});
}

TEST(Processes, TheLabFinishesFirstStreetAndNamesTheSeedOfAFailure) {
  const Arguments lab{"--world", kYard, "--route", kRoute, "--seed", "12", "--json"};
  expect_first_street_finished(
      run(kLab, lab + Arguments{"--rtt", "300", "--jitter", "40", "--loss", "10", "--rtt2", "30"}));
  expect_one_line(run(kLab, lab + Arguments{"--loss2", "100"}), "(seed 12)");
}

TEST(Processes, PairsFillRoomsAndLeaveThemAtASignal) {
  RunningServer server;
  Process bot{kBot,
              {"--join", server.address, "--wander", "--light", "--pairs", "3", "--room", "a"}};
  for (const char* room : {"'a-1'", "'a-2'", "'a-3'"}) {
    EXPECT_TRUE(server.process.wait_for_error(room + std::string{": seat 2 joined"}));
  }
  bot.signal(SIGINT);
  EXPECT_TRUE(server.process.wait_for_error("'a-3': seat 2 left"));
}

TEST(Processes, ASignalTellsThePlayersWhoRejoinWhenTheServerIsBack) {
  const Scratch data;
  const Arguments lasting{"--data-dir", data.path()};
  std::optional<RunningServer> server{std::in_place, lasting + Arguments{"--port", "0"}};
  const std::string port = std::to_string(server->port);
  const auto session = OnlineSession::open({.address = "localhost:" + port}).value();
  for (const int signal : {SIGINT, SIGTERM}) {
    ASSERT_TRUE(reaches(*session, Phase::Playing));
    server->process.signal(signal);
    EXPECT_EQ(server->process.wait_for_exit(), 0);
    ASSERT_TRUE(reaches(*session, Phase::Reconnecting));
    EXPECT_EQ(session->status().failure, "the server has shut down");
    server.emplace(lasting + Arguments{"--port", port});
  }
  ASSERT_TRUE(reaches(*session, Phase::Playing));
  EXPECT_THAT(server->process.errors(), HasSubstr("seat 1 rejoined"));
}

TEST(Processes, TheServerStoresOnlyWhenItShould) {
  const Scratch home;
  const auto stores = [&](const Arguments& arguments) {
    const RunningServer server{arguments, user_in(home.path())};
    const std::filesystem::recursive_directory_iterator files{home.path()};
    return std::any_of(begin(files), end(files), [](const auto& file) {
      return file.path().filename() == "server-identity";
    });
  };
  const std::string free_port = std::to_string(RunningServer{}.port);
  EXPECT_FALSE(stores({"--port", "0"}));
  EXPECT_FALSE(stores({"--port", free_port, "--ephemeral"}));
  EXPECT_TRUE(stores({"--port", free_port}));
}

TEST(Processes, ABackgroundServerHostsUntilItIsDestroyed) {
  const auto world = std::make_shared<const World>(load_world(kYard).value());
  auto server = BackgroundServer::start(world, {.bind = "127.0.0.1", .port = 0}).value();
  EXPECT_FALSE(BackgroundServer::start(world, {.bind = "127.0.0.1", .port = server->port()}));
  const auto session =
      OnlineSession::open({.address = to_string(Endpoint{kLoopback, server->port()})}).value();
  ASSERT_TRUE(reaches(*session, Phase::Playing));
  server.reset();
  ASSERT_TRUE(reaches(*session, Phase::Reconnecting));
  EXPECT_EQ(session->status().failure, "the server has shut down");
}

TEST(BadInput, TheServerNamesTheCauseInOneLine) {
  const RunningServer first;
  const Arguments local{"--bind", "127.0.0.1"};
  const Arguments any_port = local + Arguments{"--port", "0"};
  expect_one_line(run(kServer, local + Arguments{"--port", std::to_string(first.port)}),
                  first.address + ": the port is in use");
  expect_one_line(run(kServer, {"--prot", "1"}), "--prot");
  expect_one_line(run(kServer, {"--port", "65536"}), "--port");

  Scratch folder;
  expect_one_line(run(kServer, any_port + Arguments{"--world", folder / "gone.tmx"}), "gone.tmx");
  expect_one_line(run(kServer, any_port + Arguments{"--world", folder.write("cut.tmx", "<map")}),
                  "cut.tmx");
  const Arguments stored = any_port + Arguments{"--data-dir", folder.path()};
  folder.write("server-seats", "handfast seats 1\nmain\n");
  expect_one_line(run(kServer, stored), "server-seats is damaged at line 2");
  folder.write("server-identity", "?");
  expect_one_line(run(kServer, stored), "server-identity is damaged");
}

TEST(BadInput, TheBotNamesTheCauseInOneLine) {
  RunningServer server{{"--port", "0", "--max-rooms", "1"}};
  const Arguments joining{"--join", server.address};
  expect_one_line(run(kBot, joining), "--route, --wander and --idle");
  expect_one_line(run(kBot, {"--join", "127.0.0.1:port", "--idle"}), "is not HOST:PORT");
  expect_one_line(run(kBot, joining + Arguments{"--route", "gone.route"}), "gone.route");
  expect_one_line(run(kBot, joining + Arguments{"--idle", "--room", "a\nb"}), "room's name");

  const Arguments idle = joining + Arguments{"--idle", "--room", "attic"};
  const Process occupants{kBot, idle};
  ASSERT_TRUE(server.process.wait_for_error("seat 1 joined"));
  ASSERT_TRUE(server.process.wait_for_error("seat 2 joined"));
  expect_one_line(run(kBot, idle), "room 'attic' is full");
  expect_one_line(run(kBot, joining + Arguments{"--idle"}), "the server is full");
}

TEST(BadInput, TheBotNamesAServerThatDoesNotAnswer) {
  const Host deaf = Host::listen({kLoopback, 0}, 1, 1).value();
  const std::string address = to_string(deaf.endpoint());
  expect_one_line(run(kBot, {"--join", address, "--idle"}), "cannot reach " + address);
}

TEST(BadInput, TheBotNamesBothVersionsOfTheProtocol) {
  Host newer = Host::listen({kLoopback, 0}, 8, 8).value();
  Process bot{kBot, {"--join", to_string(newer.endpoint()), "--idle"}};
  const auto answer = [&](Micros now) {
    newer.receive(now, [&](const HostEvent& event) {
      if (event.kind != HostEvent::Kind::Received) return;
      newer.send(event.peer, Channel::Control, preamble(9));
    });
  };
  ASSERT_TRUE(keep_doing(answer, [&] { return !bot.is_running(); }));
  expect_one_line({bot.wait_for_exit().value(), bot.output(), bot.errors()},
                  "speaks protocol version 9, but this game speaks version 1");
}

}  // namespace
}  // namespace handfast::test
