#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <limits>

#include "common/base/random.hpp"
#include "common/net/control.hpp"
#include "common/net/delta.hpp"
#include "common/net/endpoint.hpp"
#include "common/net/handshake.hpp"
#include "common/net/input_codec.hpp"
#include "common/net/records.hpp"
#include "common/net/snapshot.hpp"
#include "common/net/text.hpp"
#include "common/os/files.hpp"
#include "tests/support/scratch.hpp"

namespace handfast {
namespace {

using testing::HasSubstr;

Facts random_facts(Random& random) {
  using Value = std::numeric_limits<std::int32_t>;
  Facts facts;
  for (const EntityId entity : {0U, 2U, 3U, 8192U, 0xFFFFFFFFU}) {
    for (const int field : {0, 1, 2, 200, 0xFFFF}) {
      const std::array values{0, 0, 1, -1, Value::min(), Value::max(), random.between(-9999, 9999)};
      const int value = values[static_cast<std::size_t>(random.between(0, values.size() - 1))];
      if (value != 0) facts.push_back({entity, static_cast<FieldNumber>(field), value});
    }
  }
  return facts;
}

InputChanges random_changes(Random& random, std::size_t count) {
  InputChanges changes;
  InputChange change{1000};
  while (changes.size() < count) {
    const auto axis = [&] { return static_cast<std::int8_t>(random.between(-4, 4)); };
    change.tick += static_cast<Ticks>(random.between(1, 200));
    change.input = next_input(change.input, {.stick = {axis(), axis()},
                                             .held = static_cast<Buttons>(random.between(0, 15)),
                                             .command = Command::Respawn});
    changes.push_back(change);
  }
  return changes;
}

Snapshot sample_snapshot() {
  const TickInputs running{{Input{.stick = {4, 0}}, Input{}}, {Presence::Here, Presence::Away}};
  return {3, 600, 594, 0x1122334455667788, {1, 2, 3}, {{}, running, running}, 610, 65535, -7};
}

std::vector<Control> sample_controls() {
  return {Join{"attic", Key{1, 2, 3}, 1, "gate", true},
          Join{.room = "attic", .name = "Zoë", .role = Role::Striker, .is_fleeting = true},
          Join{"main"},
          Welcome{1, 2, BlobHash{9}, 77},
          Refusal{Reason::RoomFull, "no"},
          Want{{BlobHash{1}, BlobHash{2}}, 3},
          ChatLine{1, "¡ya!"},
          ChatLine{std::nullopt, "a notice"},
          RoomInfo{{{{"Zoë", true}, {}}}, "the disk is full"},
          Join{.goal = Goal::Partner,
               .world = "yard",
               .secret = RoomSecret{1},
               .password = Key{2},
               .proof = KeyProof{Key{3}, {4}}},
          Welcome{0, 0, BlobHash{9}, 77, "attic", {5, BlobHash{6}, 7}, true},
          Directory{"Moonlit", "Be kind", {"city", "yard"}, {{"attic", "city", "Zoë", "lane"}}},
          Offer{1, 9, 4, {5, 6}},
          Declined{"no"},
          Chunk{{5, 6, 7}},
          Leave{}};
}

Bytes mutated(Bytes bytes, Random& random) {
  const auto anywhere = [&] {
    return static_cast<std::size_t>(random.between(0, static_cast<int>(bytes.size()) - 1));
  };
  for (int count = random.between(1, 4); count > 0; --count) {
    bytes[anywhere()] = static_cast<std::uint8_t>(random.next());
  }
  if (random.percent(30)) bytes.resize(anywhere());
  return bytes;
}

TEST(Delta, TurnsAnyFactsIntoAnyOthers) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Random random{seed};
    const Facts base = seed % 10 == 0 ? Facts{} : random_facts(random);
    const Facts now = seed % 10 == 1 ? Facts{} : random_facts(random);
    Bytes delta;
    write_delta(base, now, delta);
    ASSERT_EQ(apply_delta(base, delta).value(), now) << "seed " << seed;
  }
}

TEST(Delta, WhatDoesNotChangeCostsNothing) {
  Random random{1};
  const Facts facts = random_facts(random);
  Bytes delta;
  write_delta(facts, facts, delta);
  EXPECT_EQ(delta, Bytes{});
}

TEST(Delta, RefusesDisorderOverflowAndTruncation) {
  EXPECT_FALSE(apply_delta({}, Bytes{2, 1, 2, 0, 0, 1, 2, 0}));
  EXPECT_FALSE(apply_delta({}, Bytes{2, 0x81, 0x80, 0x04, 2, 0}));
  EXPECT_FALSE(apply_delta({}, Bytes{2, 0, 0xFF, 0xFF, 0xFF, 0xFF, 0x0F, 0}));
  EXPECT_FALSE(apply_delta({}, Bytes{2, 1, 2}));
  EXPECT_FALSE(
      apply_delta({}, Bytes{0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x00, 0}));
}

TEST(Delta, AStateCannotGrowPastItsLimit) {
  Facts facts;
  for (EntityId entity = 1; entity <= kMaxFacts; ++entity) facts.push_back({entity, 1, 1});
  EXPECT_TRUE(apply_delta(facts, {}));
  EXPECT_FALSE(apply_delta(facts, Bytes{1, 1, 2, 0}));
}

TEST(Wire, MatchesTheExamplesInTheProtocolDocument) {
  const Facts facts{{2, 2, 65536}, {2, 14, -1}};
  Bytes delta;
  write_delta({}, facts, delta);
  EXPECT_EQ(to_hex(delta), "02038080080c0100");
  EXPECT_EQ(hash_of(facts), 0xe19320b0c1564ee0U);

  const Input running = next_input({}, {.stick = {4, 0}});
  const Input jumping = next_input(running, {.stick = {4, 0}, .held = bit(Button::Jump)});
  EXPECT_EQ(to_hex(encode_inputs({0, 1000, 96, 110, {{100, running}, {105, jumping}}})),
            "00e807606e6404058022");
  EXPECT_EQ(to_hex(preamble()), "48414e44464153540100");
}

// FlatBuffers' own check of a schema misses some changes that break old peers.
TEST(Wire, StillWritesTheBytesOfThisVersion) {
  EXPECT_EQ(to_hex(encode_snapshot(sample_snapshot())),
            "20000000000000000000160028000c0010002000140018001c0008000a0007001600000000000003fffff9"
            "ff580200005202000024000000100000006202000088776655443322110a00000001000100010204010002"
            "00000300000001020300");
  EXPECT_EQ(to_hex(encode_control(sample_controls().front())),
            "0c00000008000e000700080008000000000000011400000000000e00140008000c000600100007000e0000"
            "00000002013c00000014000000040000000400000067617465000000002000000001020300000000000000"
            "00000000000000000000000000000000000000000000050000006174746963000000");
}

TEST(Wire, EveryMessageSurvivesARoundTrip) {
  for (const Control& control : sample_controls()) {
    EXPECT_EQ(decode_control(encode_control(control)), control);
  }
  EXPECT_EQ(decode_snapshot(encode_snapshot(sample_snapshot())), sample_snapshot());
  Random random{1};
  for (const std::size_t count : {std::size_t{0}, std::size_t{1}, kMaxInputChanges}) {
    const InputMessage inputs{255, 65535, 990, kLastTick, random_changes(random, count)};
    EXPECT_EQ(decode_inputs(encode_inputs(inputs)), inputs);
    EXPECT_LE(encode_inputs(inputs).size(), kMaxUnreliableBytes);
    const RelayMessage relay{1, 70'000, inputs.changes};
    EXPECT_EQ(decode_relay(encode_relay(relay)), relay);
  }
}

TEST(Wire, RefusesWhatVerifiesButMakesNoSense) {
  Random random{1};
  EXPECT_FALSE(decode_inputs(encode_inputs({.through = 9, .changes = {{10, {}}}})));
  EXPECT_FALSE(decode_inputs(encode_inputs({.through = 9, .changes = {{5, {}}, {5, {}}}})));
  EXPECT_FALSE(decode_inputs(encode_inputs({.through = 9, .changes = {{5, {.stick = {7, 0}}}}})));
  EXPECT_FALSE(decode_relay(encode_relay({0, 1, random_changes(random, kMaxInputChanges + 1)})));
  EXPECT_FALSE(decode_control(encode_control(Join{.seat = 2})));
  EXPECT_FALSE(decode_control(encode_control(Welcome{.seat = 2})));
  EXPECT_FALSE(decode_control(encode_control(Want{std::vector<BlobHash>(kMaxWantedBlobs + 1)})));

  const auto decodes = [](Tick tick, Tick baseline, std::size_t inputs) {
    return decode_snapshot(
               encode_snapshot(
                   {.tick = tick, .baseline = baseline, .inputs = std::vector<TickInputs>(inputs)}))
        .has_value();
  };
  EXPECT_TRUE(decodes(500, 499, kMaxConfirmedTicks));
  EXPECT_FALSE(decodes(500, 499, kMaxConfirmedTicks + 1));
  EXPECT_FALSE(decodes(500, 499, 0));
  EXPECT_FALSE(decodes(500, 500, 1));
  EXPECT_FALSE(decodes(kLastTick + 1, 0, 1));
}

TEST(Wire, WhateverDecodesFromGarbageIsASoundMessage) {
  Random random{7};
  const Bytes inputs = encode_inputs({0, 1, 2, 9000, random_changes(random, 5)});
  const Bytes snapshot = encode_snapshot(sample_snapshot());
  const Facts base = random_facts(random);
  Bytes delta;
  write_delta(base, random_facts(random), delta);
  int refused = 0;
  const auto check = [&](const Bytes& sound, auto decode, auto encode) {
    const auto message = decode(mutated(sound, random));
    refused += message ? 0 : 1;
    return !message || decode(encode(*message)) == message;
  };
  for (int round = 0; round < 3000; ++round) {
    ASSERT_TRUE(check(inputs, decode_inputs, encode_inputs)) << round;
    ASSERT_TRUE(check(inputs, decode_relay, encode_relay)) << round;
    ASSERT_TRUE(check(snapshot, decode_snapshot, encode_snapshot)) << round;
    for (const Control& control : sample_controls()) {
      ASSERT_TRUE(check(encode_control(control), decode_control, encode_control)) << round;
    }
    const Facts facts = apply_delta(base, mutated(delta, random)).value_or(Facts{});
    ASSERT_EQ(std::ranges::adjacent_find(facts, std::greater_equal{}, &Fact::key), facts.end());
  }
  EXPECT_GT(refused, 10'000);
}

struct Ends {
  SealedLink client;
  SealedLink server;
};

Ends shake_hands() {
  const ClientHandshake client;
  const auto answer = ServerIdentity{Key{1}}.answer(client.hello()).value();
  return {client.finish(answer.reply).value().link, answer.link};
}

TEST(Handshake, ProvesTheServersIdentityForThisHelloOnly) {
  const ServerIdentity identity{Key{1}};
  const ClientHandshake client;
  const Bytes reply = identity.answer(client.hello()).value().reply;
  EXPECT_EQ(client.finish(reply).value().identity, identity.public_key());
  EXPECT_NE(ServerIdentity{Key{2}}.public_key(), identity.public_key());
  EXPECT_FALSE(ClientHandshake{}.finish(reply));
  for (std::size_t index = 0; index < reply.size(); ++index) {
    Bytes changed = reply;
    changed[index] ^= 1U;
    EXPECT_FALSE(client.finish(changed)) << "byte " << index;
  }
}

TEST(Handshake, RefusesAShortHelloAndAWeakKey) {
  Bytes hello = preamble();
  EXPECT_FALSE(ServerIdentity{Key{1}}.answer(hello));
  hello.resize(ClientHandshake{}.hello().size());
  EXPECT_FALSE(ServerIdentity{Key{1}}.answer(hello));
}

TEST(SealedLink, OpensOnlyWhatThePeerSealedForThatChannel) {
  auto [client, server] = shake_hands();
  const Bytes secret(32, 0xAB);
  Bytes packet;
  Bytes message;
  client.seal(Channel::Inputs, secret, packet);
  EXPECT_THAT(to_hex(packet), testing::Not(HasSubstr("abababab")));
  for (std::size_t index = 0; index < packet.size(); ++index) {
    Bytes changed = packet;
    changed[index] ^= 0x80U;
    EXPECT_EQ(server.open(Channel::Inputs, changed, message), Opened::Forged);
    EXPECT_EQ(server.open(Channel::Inputs, ByteView{packet}.first(index), message), Opened::Forged);
  }
  EXPECT_EQ(server.open(Channel::Control, packet, message), Opened::Forged);
  EXPECT_EQ(client.open(Channel::Inputs, packet, message), Opened::Forged);
  EXPECT_EQ(shake_hands().server.open(Channel::Inputs, packet, message), Opened::Forged);

  EXPECT_EQ(server.open(Channel::Inputs, packet, message), Opened::Fresh);
  EXPECT_EQ(message, secret);
  EXPECT_EQ(server.open(Channel::Inputs, packet, message), Opened::Repeated);
}

TEST(SealedLink, TakesLatePacketsOnceWithinEachChannelsWindow) {
  auto [client, server] = shake_hands();
  Bytes reliable;
  client.seal(Channel::Control, Bytes{1}, reliable);
  std::vector<Bytes> packets(100);
  for (Bytes& packet : packets) client.seal(Channel::Inputs, Bytes{1}, packet);

  Bytes message;
  EXPECT_EQ(server.open(Channel::Inputs, packets[99], message), Opened::Fresh);
  EXPECT_EQ(server.open(Channel::Inputs, packets[36], message), Opened::Fresh);
  EXPECT_EQ(server.open(Channel::Inputs, packets[36], message), Opened::Repeated);
  EXPECT_EQ(server.open(Channel::Inputs, packets[35], message), Opened::Repeated);
  EXPECT_EQ(server.open(Channel::Control, reliable, message), Opened::Fresh);
  EXPECT_EQ(server.loss(Channel::Inputs), 62.0 / 64);
  EXPECT_EQ(server.loss(Channel::Control), 0);
}

TEST(Names, AreReadAsPeopleTypeThem) {
  EXPECT_EQ(to_string(parse_host_and_port(" My-Host.lan : 80\r\n").value()), "my-host.lan:80");
  EXPECT_EQ(parse_host_and_port("localhost").value().port, kDefaultPort);
  for (const char* bad : {"", ":80", "a:", "a:0", "a:65536", "a:8o", "a:-1", "::1", "a b:1"}) {
    EXPECT_FALSE(parse_host_and_port(bad)) << bad;
  }
  EXPECT_EQ(normal_room_name("  Café 🌙\r\n").value(), "café 🌙");
  EXPECT_TRUE(normal_room_name(std::string(kMaxRoomNameBytes, 'a')));
  EXPECT_FALSE(normal_room_name(std::string(kMaxRoomNameBytes + 1, 'a')));
  for (const char* bad : {" ", "a\nb", "a\tb", "\x1b[2J", "\xff", "\xc0\xaf", "\xed\xa0\x80"}) {
    EXPECT_FALSE(normal_room_name(bad)) << printable(bad);
  }
}

TEST(Names, AServersTextCannotTakeOverATerminal) {
  const auto refusal = decode_control(encode_control(Refusal{{}, "a\n\x1b[2J\xc2\x9b\xff"}));
  EXPECT_EQ(std::get<Refusal>(refusal.value()).text, "a??[2J???");
  const auto long_one = decode_control(encode_control(Refusal{{}, std::string(9000, 'a')}));
  EXPECT_EQ(std::get<Refusal>(long_one.value()).text.size(), kMaxTextBytes);
}

TEST(Records, ASecretIsPrivateLastsAndSurvivesAnEditor) {
  test::Scratch folder;
  const Key secret = lasting_secret(folder / "key", "test").value();
  EXPECT_EQ(lasting_secret(folder / "key", "test").value(), secret);
  using std::filesystem::perms;
  EXPECT_EQ(std::filesystem::status(folder / "key").permissions(),
            perms::owner_read | perms::owner_write);
  folder.write("key", "\xEF\xBB\xBFhandfast test 1 \r\n " + to_hex(secret) + "\r\n\r\n");
  EXPECT_EQ(lasting_secret(folder / "key", "test").value(), secret);
}

TEST(Records, ADamagedOrNewerSecretIsNamedAndKept) {
  test::Scratch folder;
  for (const char* text : {"", "handfast test 2\n", "handfast test 1\n", "handfast test 1\nab\n"}) {
    const auto path = folder.write("key", text);
    const auto secret = lasting_secret(path, "test");
    ASSERT_FALSE(secret) << text;
    EXPECT_THAT(secret.error().message, HasSubstr(path.string() + " is damaged"));
    EXPECT_EQ(os::read_text(path, 100).value(), text);
  }
}

}  // namespace
}  // namespace handfast
