#include "common/net/delta.hpp"
#include "common/net/snapshot.hpp"
#include "common/sim/step.hpp"
#include "tests/net/puppet.hpp"

namespace handfast::test {
namespace {

using testing::HasSubstr;

Bytes noise(Random& random, int most = 80) {
  Bytes bytes(static_cast<std::size_t>(random.between(1, most)));
  for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random.next());
  return bytes;
}

TEST_F(BadClient, OfAnotherVersionIsToldOurs) {
  Bytes reply;
  puppet->on_plain = [&](ByteView packet) { reply.assign(packet.begin(), packet.end()); };
  puppet->host.send(0, Channel::Control, preamble(kProtocolVersion + 1));
  EXPECT_TRUE(lab.run_until([&] { return !puppet->is_connected; }, 1));
  EXPECT_EQ(reply, preamble(kProtocolVersion));
}

TEST_F(BadClient, HasEachMalformedPacketCountedAndDropped) {
  puppet->host.send(0, Channel::Control, Bytes{1, 2, 3});
  take_a_seat();
  puppet->host.send(0, Channel::Inputs, Bytes(40, 1));
  puppet->send(Channel::Inputs, Bytes{0xFF});
  puppet->send(Channel::Control, Bytes{0xFF});
  puppet->send(Channel::BigSnapshots, encode_inputs({}));
  puppet->send(Welcome{});
  puppet->send(Join{"next door", random_key()});
  puppet->send(Want{{BlobHash{1}}});
  lab.run_for(0.2);
  EXPECT_EQ(lab.server().counts().malformed, 8U);
  EXPECT_EQ(bystander->partner().presence, Presence::Empty);

  bool has_snapshot = false;
  puppet->on_sealed = [&](Channel channel, const Bytes&) {
    has_snapshot = has_snapshot || channel == Channel::Snapshots;
  };
  puppet->send(Channel::Inputs, encode_inputs({}));
  EXPECT_TRUE(lab.run_until([&] { return has_snapshot; }, 1));
}

TEST_F(BadClient, ThatSendsTooMuchIsHeldToItsRate) {
  take_a_seat();
  for (int frame = 0; frame < 120; ++frame) {
    for (int count = 0; count < 20; ++count) {
      puppet->send(static_cast<Channel>(random.between(0, 3)), noise(random));
    }
    lab.run_for(1.0 / 60);
  }
  EXPECT_GT(lab.server().counts().over_rate, 1000U);
  EXPECT_LE(lab.server().counts().malformed, 3 * Limits{}.packets_per_second);
}

TEST_F(BadClient, ThatFloodsIsToldWhyAndPutOut) {
  take_a_seat();
  std::optional<Refusal> refusal;
  puppet->on_sealed = [&](Channel channel, const Bytes& message) {
    if (channel != Channel::Control) return;
    const Control control = decode_control(message).value();
    if (const auto* last = std::get_if<Refusal>(&control)) refusal = *last;
  };
  for (int frame = 0; frame < 120 && !refusal; ++frame) {
    for (int count = 0; count < 100; ++count) puppet->send(Channel::Inputs, encode_inputs({}));
    lab.run_for(1.0 / 60);
  }
  EXPECT_EQ(refusal.value().reason, Reason::TooManyPackets);
  EXPECT_EQ(lab.server().load().players, 1U);
}

TEST_F(BadClient, CannotPutASaveInThePlaceOfItsRoomsUnlessItIsWantedAndSound) {
  std::uint32_t lineage = 0;
  std::string declined;
  puppet->on_sealed = [&](Channel, const Bytes& message) {
    const Control control = decode_control(message).value();
    if (const auto* welcome = std::get_if<Welcome>(&control)) lineage = welcome->lineage.number;
    if (const auto* answer = std::get_if<Declined>(&control)) declined = answer->text;
  };
  take_a_seat();
  const auto answer_to = [&](const Bytes& save) {
    puppet->send(Offer{lineage, static_cast<std::uint32_t>(save.size()), 0, save});
    lab.run_for(0.2);
    return declined;
  };
  Bytes save = lab.server().export_save("main").get().value();
  EXPECT_THAT(answer_to(save), HasSubstr("does not take"));
  ASSERT_TRUE(lab.server().reconfigure({.accepts_offered_saves = true}));
  save[save.size() / 2] ^= 1U;
  EXPECT_THAT(answer_to(save), HasSubstr("damaged"));
  EXPECT_EQ(lab.server().lobby().find_room("main")->epoch(), 0);
}

TEST_F(BadClient, HasAPacketOverTheLimitDroppedAndIsToldWhy) {
  take_a_seat();
  std::vector<Control> answers;
  const Lobby& lobby = lab.server().lobby();
  const std::uint32_t lineage = lobby.welcome_to({lobby.find_room("main")}).lineage.number;
  puppet->on_sealed = [&](Channel, const Bytes& message) {
    answers.push_back(decode_control(message).value());
  };
  const Offer large{lineage, 6000, 0, Bytes(6000, 1)};
  puppet->send(large);
  lab.run_for(0.3);
  ASSERT_EQ(answers.size(), 1U);
  EXPECT_TRUE(std::holds_alternative<Declined>(answers[0]));
  ASSERT_TRUE(lab.server().reconfigure({.limits = {.packet_bytes = kLeastPacketBytes}}));
  puppet->send(large);
  lab.run_for(0.3);
  ASSERT_EQ(answers.size(), 2U);
  EXPECT_THAT(std::get<ChatLine>(answers[1]).text, testing::HasSubstr("the limit is 5000"));
  puppet->send(Offer{lineage, 30'000, 0, Bytes(30'000, 1)});
  lab.run_for(0.3);
  EXPECT_EQ(answers.size(), 2U) << "one far over the limit is not even put together";
}

TEST_F(BadClient, ChatIsHeldToItsLimitsAndItsOwnSeat) {
  take_a_seat();
  std::vector<ChatLine> heard;
  puppet->on_sealed = [&](Channel, const Bytes& message) {
    const Control control = decode_control(message).value();
    const auto* line = std::get_if<ChatLine>(&control);
    if (line != nullptr && line->seat) heard.push_back(*line);
  };
  puppet->send(ChatLine{0, std::string(kMaxChatBytes + 1, 'a')});
  for (int count = 0; count < 20; ++count) puppet->send(ChatLine{1, "one\ntwo\x1b"});
  lab.run_for(0.5);
  EXPECT_EQ(heard, std::vector(ChatAllowance::kBurst, ChatLine{0, "one two?"}));
  EXPECT_EQ(lab.server().counts().malformed, 1U);
}

TEST_F(BadClient, CannotSteerAPartnerWhoIsConnected) {
  take_a_seat();
  const Player& partner = join();
  const Tick soon = partner.session->confirmed().tick + 20;
  const Input running{.stick = {4, 0}};
  puppet->send(kStandInChannel, encode_inputs({.through = soon, .changes = {{soon, running}}}));
  lab.run_for(0.6);
  EXPECT_EQ(partner.self().input, Input{});
}

TEST_F(BadClient, CannotRunAheadOfTheRoom) {
  take_a_seat();
  const Input running{.stick = {4, 0}};
  puppet->send(Channel::Inputs, encode_inputs({.through = 5000, .changes = {{1, running}}}));
  lab.run_for(0.3);
  for (const Room* room : lab.server().lobby().rooms_with_players()) {
    EXPECT_EQ(room->state().runners[0].input, Input{});
  }
}

TEST_F(BadClient, ThatDisconnectsWithoutASealedLeaveKeepsItsSeat) {
  take_a_seat();
  puppet->host.close(0);
  lab.run_for(1);
  EXPECT_THAT(join({.seat = 0}).failure(), HasSubstr("is taken"));
}

TEST_F(BadClient, ThatNeverJoinsIsDropped) {
  lab.run_for(12);
  puppet->on_plain = [](ByteView) { ADD_FAILURE() << "the server still answers"; };
  puppet->host.send(0, Channel::Control, ClientHandshake{}.hello());
  EXPECT_TRUE(lab.run_until([&] { return !puppet->is_connected; }, 60));
}

TEST_F(BadClient, StrayAndOversizedDatagramsDisturbNobody) {
  const int socket = lab.network().open();
  for (int frame = 0; frame < 100; ++frame) {
    lab.network().send(socket, {kLoopback, kDefaultPort}, noise(random));
    lab.network().send(socket, {kLoopback, kDefaultPort}, Bytes(5000));
    lab.run_for(1.0 / 60);
  }
  lab.run_for(0.1);
  EXPECT_EQ(lab.server().counts().malformed, 100U);
}

using HalfOpen = Rig;

TEST_F(HalfOpen, ConnectionsGiveUpTheirSlotsWithinSeconds) {
  serve({.max_rooms = 1});
  for (int machine = 0; machine < 80; ++machine) {
    lab.network().enter(lab.network().add_machine({}));
    Host::connect({kLoopback, kDefaultPort}).value().flush();
  }
  EXPECT_EQ(join().phase(), Phase::Playing);
  EXPECT_GT(lab.now(), 3 * kMicrosPerSecond) << "they should have filled the server at first";
}

// Welcomes a player to the yard, and then does what the test says.
class BadServer : public Rig {
 protected:
  void SetUp() override {
    pack.blobs[hash_blob(pack.manifest)] = pack.manifest;
    puppet.on_plain = [this](ByteView hello) {
      const auto answer = identity.answer(hello).value();
      puppet.host.send(puppet.peer, Channel::Control, answer.reply);
      puppet.link = answer.link;
    };
    puppet.on_sealed = [this](Channel channel, const Bytes& message) {
      if (channel == Channel::Inputs) return on_inputs();
      const Control control = decode_control(message).value();
      if (std::holds_alternative<Join>(control)) puppet.send(welcome);
      if (!std::holds_alternative<Want>(control)) return;
      for (const BlobHash& hash : std::get<Want>(control).hashes) {
        puppet.send(Chunk{pack.blobs[hash]});
      }
    };
    lab.set_frame(FakeNetwork::kServerMachine, [this](Micros now) { puppet.frame(now); });
  }

  void send_state(Tick tick, const Facts& facts, std::uint16_t echo = 0) {
    Snapshot snapshot{.tick = tick, .hash = hash_of(facts), .inputs = {{}}, .echo = echo};
    write_delta({}, facts, snapshot.delta);
    puppet.send(Channel::Snapshots, encode_snapshot(snapshot));
  }

  ServerIdentity identity{Key{1}};
  Pack pack = write_pack(*yard());
  Welcome welcome{0, 0, hash_blob(pack.manifest), static_cast<std::uint32_t>(pack.manifest.size())};
  Facts sound_facts = facts_of(initial_state(*yard(), yard()->start()));
  std::function<void()> on_inputs = [this] { send_state(2, sound_facts); };
  Puppet puppet{Host::listen({kAnyAddress, kDefaultPort}, 8, 8).value()};
};

TEST_F(BadServer, OfAnotherVersionIsNamedWithOurs) {
  puppet.on_plain = [&](ByteView) { puppet.host.send(puppet.peer, Channel::Control, preamble(7)); };
  const Player& player = join();
  EXPECT_EQ(player.session->failure_kind(), FailureKind::OtherVersion);
  EXPECT_THAT(player.failure(), testing::ContainsRegex("version 7.*version 1"));
}

TEST_F(BadServer, WhoseWorldIsDamagedOrHugeIsRefused) {
  Bytes& street = pack.blobs[list_blobs(pack.manifest).value().front().hash];
  street.back() ^= 1U;
  EXPECT_THAT(join().failure(), HasSubstr("does not match its hash"));
  street.push_back(0);
  EXPECT_THAT(join().failure(), HasSubstr("more than was asked for"));

  const Bytes nonsense(50, 9);
  pack.blobs[hash_blob(nonsense)] = nonsense;
  welcome = {0, 0, hash_blob(nonsense), 50};
  EXPECT_THAT(join().failure(), HasSubstr("is unusable"));
  welcome.manifest_size = 0xFFFFFFFF;
  EXPECT_THAT(join().failure(), HasSubstr("too large"));
}

TEST_F(BadServer, ThatNeverSendsASoundStateIsGivenUpOn) {
  on_inputs = [&] { send_state(2, {{2, 1, 999}}); };
  const Player& player = join();
  EXPECT_EQ(player.phase(), Phase::Failed);
  EXPECT_EQ(player.session->world(), nullptr);
  EXPECT_GT(player.session->counts().malformed, 0U);
}

TEST_F(BadServer, CannotCrashOrHangAClientWithSenselessMessages) {
  Player& player = join();
  ASSERT_EQ(player.phase(), Phase::Playing);
  on_inputs = [] {};
  player.after_frame = [&] {
    const OnlineSession& session = *player.session;
    ASSERT_LE(session.current().tick - session.confirmed().tick, kMaxLead);
    ASSERT_TRUE(session.between() >= 0 && session.between() <= 1);
  };
  Random random{9};
  Tick tick = 2;
  for (int round = 0; round < 600; ++round) {
    // Values that may be in range, in a state that the rules could never reach.
    Facts facts = sound_facts;
    const Fact odd{static_cast<EntityId>(random.between(1, 4)),
                   static_cast<FieldNumber>(random.between(1, 22)),
                   random.percent(60) ? random.between(1, 5) : random.between(-900'000, 900'000)};
    std::erase_if(facts, [&](const Fact& fact) { return fact.key() == odd.key(); });
    facts.insert(std::ranges::upper_bound(facts, odd.key(), {}, &Fact::key), odd);
    tick += random.percent(10) ? 20'000'000 : 1;
    send_state(std::min(tick, kLastTick), facts, static_cast<std::uint16_t>(random.next()));

    const RelayMessage relay{0, static_cast<std::uint32_t>(round), {{tick, {.held = 15}}}};
    puppet.send(Channel::Inputs, encode_relay(relay));
    puppet.send(static_cast<Channel>(random.between(0, 3)), noise(random));
    puppet.send(random.percent(50) ? Control{welcome} : Control{Chunk{noise(random)}});
    lab.run_for(0.03);
  }
  send_state(kLastTick, sound_facts);
  lab.run_for(0.5);
  EXPECT_EQ(player.phase(), Phase::Playing);
  EXPECT_EQ(player.session->current().tick, kLastTick);
  EXPECT_GT(player.session->counts().malformed, 1000U);
  EXPECT_GT(player.session->counts().desyncs, 20U);
}

TEST_F(BadServer, CannotFillAFrameWithWorldsToRead) {
  struct Counter : SessionObserver {
    void on_joined(const Pack& /*pack*/, const World& /*world*/, Epoch /*epoch*/) override {
      ++worlds;
    }
    int worlds = 0;
  } counter;
  Player& player = join({.observer = &counter});
  for (welcome.epoch = 1; welcome.epoch < 100; ++welcome.epoch) puppet.send(welcome);
  lab.run_for(0.2);
  player.session.reset();
  EXPECT_THAT(counter.worlds, testing::AllOf(testing::Ge(2), testing::Le(4)));
}

TEST_F(BadServer, CannotFillAFrameWithSnapshots) {
  const Player& player = join();
  on_inputs = [] {};
  lab.run_for(0.1);
  const auto before = player.session->counts().snapshots;
  for (Tick tick = 3; tick <= 300; ++tick) send_state(tick, sound_facts);
  lab.run_for(0.1);
  EXPECT_EQ(player.session->confirmed().tick, 300U);
  EXPECT_LE(player.session->counts().snapshots - before, 8U);
}

}  // namespace
}  // namespace handfast::test
