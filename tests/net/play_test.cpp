#include <map>
#include <set>
#include <tuple>

#include "common/net/delta.hpp"
#include "tests/kit/scene_world.hpp"
#include "tests/lab/trial.hpp"
#include "tests/net/rig.hpp"

namespace handfast::test {
namespace {

Trial first_street(const LinkProfile& first, const LinkProfile& second, std::uint64_t seed) {
  const auto route = load_route(source_path("assets/worlds/yard/routes/first-street.route"));
  return {yard(), {.route = route.value(), .seed = seed}, {first, second}, 60};
}

Trial wandering(const LinkProfile& link, double seconds) {
  return {yard(), {.wanders = true}, {link, link}, seconds};
}

TEST(Lab, FirstStreetFinishesWithoutADesyncOnEveryLink) {
  const LinkProfile rough{150, 20, 5, 100, 5, 5};
  const std::vector<std::pair<LinkProfile, LinkProfile>> links{
      {{}, {}}, {kFar, kFar}, {kVeryFar, kVeryFar}, {kNear, kVeryFar}, {rough, rough}};
  for (std::size_t link = 0; link < links.size(); ++link) {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
      SCOPED_TRACE(testing::Message{} << "link " << link << ", seed " << seed);
      const auto [report, outcome] =
          run_trial(first_street(links[link].first, links[link].second, seed));
      ASSERT_TRUE(outcome) << outcome.error().message;
      EXPECT_TRUE(report.finished);
      EXPECT_EQ(report.counts.desyncs + report.counts.malformed, 0U);
      EXPECT_GE(report.throws, 1U);
      EXPECT_GE(report.catches, 1U);
      EXPECT_THAT(report.streets, testing::ElementsAre("first", "second"));
    }
  }
}

TEST(Lab, AnUnfinishedRouteSaysWhereItStoppedAndItsSeed) {
  Trial trial = first_street(kFar, kFar, 77);
  trial.seconds = 4;
  const auto [report, outcome] = run_trial(trial);
  EXPECT_FALSE(report.finished);
  ASSERT_FALSE(outcome);
  EXPECT_THAT(outcome.error().message, testing::ContainsRegex("seat 1: line .*seat 2: .*seed 77"));
}

TEST(Lab, TheSameSeedGivesTheSameRun) {
  Trial trial = wandering(kVeryFar, 20);
  const std::string report = to_json(run_trial(trial).report);
  EXPECT_EQ(to_json(run_trial(trial).report), report);
  ++trial.errand.seed;
  EXPECT_NE(run_trial(trial).report.counts.bytes_up,
            run_trial(wandering(kVeryFar, 20)).report.counts.bytes_up);
}

TEST(Lab, WanderingThroughEveryKindOfTroubleNeverDesyncs) {
  const auto [report, outcome] = run_trial(wandering({300, 40, 10, 150, 5, 5, 30, 4}, 200));
  EXPECT_TRUE(outcome);
  EXPECT_EQ(report.counts.desyncs + report.counts.malformed, 0U);
  EXPECT_GE(report.counts.reconnects, 12U);
  EXPECT_GT(report.ticks, 11'000U);
}

// What the server ran, and what one client first predicted for the same ticks.
struct Witness final : RoomObserver, SessionObserver {
  std::map<Tick, TickInputs> applied;
  std::map<Tick, std::uint64_t> hashes;
  std::map<Tick, TickInputs> predicted;
  Events events;
  int confirmations = 0;

  void on_tick(std::string_view /*room*/, const TickInputs& inputs, const State& state,
               std::span<const Event> happened) override {
    applied[state.tick] = inputs;
    hashes[state.tick] = hash_of(state);
    events.insert(events.end(), happened.begin(), happened.end());
  }

  void on_predicted(const State& state, const TickInputs& inputs) override {
    EXPECT_TRUE(predicted.emplace(state.tick, inputs).second) << "tick " << state.tick;
  }

  void on_confirmed(const State& state, std::span<const TickInputs> inputs,
                    std::span<const Event> /*events*/) override {
    ++confirmations;
    EXPECT_EQ(hash_of(state), hashes.at(state.tick));
    Tick tick = state.tick - static_cast<Ticks>(inputs.size());
    for (const TickInputs& confirmed : inputs) EXPECT_EQ(confirmed, applied.at(++tick));
  }

  // The share of ticks on which the first guess at this seat's input was what the server applied.
  [[nodiscard]] double guessed_right(Seat seat) const {
    double right = 0;
    for (const auto& [tick, inputs] : predicted) {
      const auto truth = applied.find(tick);
      right += truth != applied.end() && truth->second.seats[seat] == inputs.seats[seat] ? 1 : 0;
    }
    return right / static_cast<double>(predicted.size());
  }
};

Witness witness(Trial trial) {
  Witness seen;
  trial.room.observer = &seen;
  trial.observers[0] = &seen;
  EXPECT_TRUE(run_trial(trial).outcome);
  return seen;
}

TEST(Lab, OwnInputsReachTheServerInTimeThroughLoss) {
  const Witness far = witness(wandering(kFar, 120));
  EXPECT_GT(far.guessed_right(0), 0.995);
  EXPECT_GT(far.confirmations, 1100);
  EXPECT_GT(witness(wandering(kVeryFar, 120)).guessed_right(0), 0.99);
}

TEST(Lab, TheRelayTellsOfAPartnersInputSoonerThanSnapshotsDo) {
  Trial trial = wandering(kNear, 60);
  const double with_relay = witness(trial).guessed_right(1);
  trial.room.relays_inputs = false;
  EXPECT_GT(with_relay, witness(trial).guessed_right(1) + 0.15);
}

using Playing = Rig;

TEST_F(Playing, JoinedHandsMeetInEveryFrameOnBothScreens) {
  serve();
  const std::array players{&join({}, kVeryFar), &join({}, kVeryFar)};
  int smoothed_frames = 0;
  for (Player* player : players) {
    player->after_frame = [&smoothed_frames, &session = *player->session] {
      if (!session.current().link.is_clasped() && !session.previous().link.is_clasped()) return;
      const Smoothing first = session.smoothing(runner_entity(0));
      const Smoothing second = session.smoothing(runner_entity(1));
      ASSERT_TRUE(first.x == second.x && first.y == second.y) << session.current().tick;
      smoothed_frames += std::abs(first.x) > 0.05 ? 1 : 0;
    };
  }
  Random random{3};
  for (int change = 0; change < 600; ++change) {
    Player& player = *players[static_cast<std::size_t>(random.between(0, 1))];
    // Mostly towards each other, so that they keep meeting.
    const int side = random.percent(60)
                         ? sign(player.partner().body.position.x - player.self().body.position.x)
                         : random.between(-1, 1);
    player.intent = {.stick = {static_cast<std::int8_t>(4 * side), 0},
                     .held = random.percent(85) ? bit(Button::Hand) : Buttons{}};
    lab.run_for(0.1);
  }
  EXPECT_GT(smoothed_frames, 200);
  EXPECT_GT(players[0]->session->confirmed().count(EventKind::Clasped), 3U);
}

TEST_F(Playing, GivesEachEventOnceHoweverOftenItsTickIsRerun) {
  Witness truth;
  serve({.rooms = {.observer = &truth}});
  const std::array players{&join({}, kVeryFar), &join({}, kVeryFar)};
  using Identity = std::tuple<EntityId, EventKind, std::uint32_t>;
  std::multiset<Identity> given;
  players[0]->after_frame = [&] {
    for (const Event& event : players[0]->session->fresh_events()) {
      given.emplace(event.entity, event.kind, event.counter);
    }
  };
  lab.run_for(1);
  truth.events.clear();
  for (int change = 0; change < 200; ++change) {
    for (Player* player : players) {
      player->intent = {.stick = {static_cast<std::int8_t>(change % 2 == 0 ? 2 : -2), 0},
                        .held = change % 8 < 3 ? bit(Button::Jump) : Buttons{}};
      lab.run_for(0.07);
    }
  }
  lab.run_for(3);

  EXPECT_GT(truth.events.size(), 80U);
  EXPECT_GT(players[0]->session->link_quality()->corrections, 100U);
  for (const Event& event : truth.events) {
    EXPECT_EQ(given.count({event.entity, event.kind, event.counter}), 1U) << event.tick;
  }
  lab.stop_server();
}

TEST_F(Playing, AStateTooBigForADatagramStillArrivesInSmallOnes) {
  std::string crates = ".1..";
  while (crates.size() < 300) crates += "C..";
  const std::string air(crates.size(), '.');
  const SceneLayout layout{.picture = {air, air, crates, std::string(crates.size(), '#')}};
  serve({}, std::make_shared<const World>(world_from(layout).value()));
  const Player& player = join({.predicts = false}, kVeryFar);
  ASSERT_EQ(player.phase(), Phase::Playing);
  lab.run_for(2);

  Bytes whole_state;
  write_delta({}, facts_of(player.session->confirmed()), whole_state);
  EXPECT_GT(whole_state.size(), kMtu);
  EXPECT_GT(player.session->counts().snapshots, 10U);
  EXPECT_EQ(player.session->counts().desyncs, 0U);
  EXPECT_LE(lab.network().longest_datagram(), kMtu);
}

TEST_F(Playing, AddedLagIsFeltAndDoesNotKeepTheSeatAfterLeaving) {
  serve();
  // The relay and the game talk over loopback, which in the lab is the server's machine.
  std::unique_ptr<OnlineSession> session =
      OnlineSession::open({.address = Lab::address(), .added_lag = {.round_trip_ms = 200}}).value();
  lab.set_frame(FakeNetwork::kServerMachine, [&](Micros now) {
    if (session) session->advance(now, [](Seat, const State&) { return Intent{}; });
  });
  lab.run_for(6);
  EXPECT_NEAR(session->link_quality().value().round_trip_ms, 230, 40);
  session.reset();
  lab.run_for(0.1);
  EXPECT_EQ(lab.server().lobby().room_count(), 0U);
}

}  // namespace
}  // namespace handfast::test
