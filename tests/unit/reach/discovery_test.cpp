#include "common/net/discovery.hpp"

#include <gmock/gmock.h>

#include <optional>
#include <string>
#include <vector>

// No socket is opened here. tests/slow/friends has real networks.

namespace handfast {
namespace {

IpAddress ip(const std::string& text) { return parse_ip_address(text).value(); }

class Discovery : public testing::Test {
 protected:
  std::optional<Bytes> ask_from(IpAddress asker, ByteView query) {
    return responder.answer(query, {asker, 4000}, game, interfaces, now);
  }
  std::optional<Bytes> ask_from(const std::string& asker) {
    return ask_from(ip(asker), seen.query());
  }

  const std::vector<os::Interface> interfaces{{"eth0", ip("192.168.1.20"), 0xFFFFFF00, true},
                                              {"eth0:1", ip("192.168.1.21"), 0xFFFFFF00, true},
                                              {"wlan0", ip("10.1.0.5"), 0xFFFF0000, true},
                                              {"tun0", ip("10.8.0.2"), 0xFFFFFF00, false},
                                              {"cloud0", ip("10.9.0.2"), 0xFFFFFFFF, true}};
  LanGame game{"Höst", "yard", "00112233445566778899", {kAnyAddress, 7000}, 1, 2, true};
  Responder responder;
  Sightings seen;
  Micros now = 1;
};

TEST_F(Discovery, AGameOnTwoNetworksIsListedOnceUntilItFallsSilent) {
  seen.hear(*ask_from("192.168.1.9"), ip("192.168.1.20"), now);
  seen.hear(*ask_from("10.1.7.7"), ip("10.1.0.5"), now + 10);
  ASSERT_EQ(seen.games().size(), 1U);
  EXPECT_EQ(seen.games()[0].game, game);
  EXPECT_EQ(seen.games()[0].addresses().size(), 2U);

  seen.forget_silent(now + Sightings::kForgetAfter + 1);
  ASSERT_EQ(seen.games().at(0).addresses().size(), 1U);
  EXPECT_EQ(to_string(seen.games()[0].addresses()[0]), "10.1.0.5:7000");
  seen.forget_silent(now + Sightings::kForgetAfter + 11);
  EXPECT_TRUE(seen.games().empty());
}

TEST_F(Discovery, NoReplyIsLargerThanItsQuery) {
  game.name = game.world = "\n" + std::string(46, 'a') + "é" + std::string(300, 'b');
  const Bytes query = seen.query();
  for (std::size_t size = 0; size <= query.size(); ++size, now += kMicrosPerSecond) {
    const auto reply = ask_from(ip("192.168.1.9"), ByteView{query}.first(size));
    EXPECT_LE(reply.value_or(Bytes{}).size(), size);
  }
  seen.hear(ask_from("192.168.1.9").value(), ip("192.168.1.20"), now);
  EXPECT_EQ(seen.games().at(0).game.name, "?" + std::string(46, 'a'));
}

TEST_F(Discovery, OnlyNeighboursAreAnswered) {
  EXPECT_FALSE(ask_from("203.0.113.7"));
  EXPECT_FALSE(ask_from("192.168.2.9"));
  EXPECT_FALSE(ask_from("192.168.1.255"));
  game.listening.address = ip("192.168.1.21");
  EXPECT_FALSE(ask_from("10.1.7.7"));
  seen.hear(ask_from("192.168.1.9").value(), ip("192.168.1.20"), now);
  EXPECT_EQ(seen.games().at(0).addresses().at(0).host, "192.168.1.21");
}

TEST_F(Discovery, RepliesAreLimitedForEachAskerAndInAll) {
  int answered = 0;
  for (int query = 0; query < 50; ++query) answered += ask_from("10.1.7.7") ? 1 : 0;
  EXPECT_EQ(answered, Responder::kRepliesPerSecondToOne);
  for (IpAddress asker = 1; asker < 500; ++asker) {
    answered += ask_from(ip("10.1.0.0") + asker, seen.query()) ? 1 : 0;
  }
  EXPECT_EQ(answered, Responder::kRepliesPerSecond);
  now += kMicrosPerSecond;
  EXPECT_TRUE(ask_from("10.1.7.7"));
}

TEST_F(Discovery, StrayAndDamagedPacketsListNothing) {
  const Bytes reply = *ask_from("10.1.7.7");
  Bytes padded = reply;
  padded.resize(kQueryBytes);
  EXPECT_FALSE(ask_from(ip("10.1.7.7"), padded)) << "two games could answer each other for ever";
  for (std::size_t size = 0; size < reply.size(); ++size) {
    seen.hear(ByteView{reply}.first(size), ip("10.1.0.5"), now);
  }
  seen.hear(*ask_from(ip("10.1.7.7"), Sightings{}.query()), ip("10.1.0.5"), now);
  game.fingerprint = "twenty letters, too.";
  seen.hear(*ask_from("10.1.7.7"), ip("10.1.0.5"), now);
  EXPECT_TRUE(seen.games().empty());
}

TEST_F(Discovery, TheListIsBounded) {
  for (int each = 100; each < 200; ++each, now += kMicrosPerSecond) {
    game.fingerprint.replace(0, 3, std::to_string(each));
    seen.hear(*ask_from("10.1.7.7"), ip("10.1.0.5"), 1);
  }
  EXPECT_EQ(seen.games().size(), Sightings::kMostGames);
}

TEST_F(Discovery, AsksEachNetworkOnceAndNoneFromLoopback) {
  EXPECT_THAT(broadcast_addresses(kAnyAddress, interfaces),
              testing::ElementsAre(ip("192.168.1.255"), ip("10.1.255.255")));
  EXPECT_THAT(broadcast_addresses(ip("10.1.0.5"), interfaces),
              testing::ElementsAre(ip("10.1.255.255")));
  EXPECT_TRUE(broadcast_addresses(kLoopback, interfaces).empty());
}

}  // namespace
}  // namespace handfast
