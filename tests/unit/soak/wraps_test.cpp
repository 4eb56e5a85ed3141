// Each narrow counter, taken across its end. docs/testing.md lists them.

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <limits>
#include <optional>

#include "client/bot/bot.hpp"
#include "common/net/sealed_link.hpp"
#include "common/sim/step.hpp"
#include "tests/kit/crate_street.hpp"
#include "tests/lab/lab.hpp"

namespace handfast::test {
namespace {

constexpr Micros kEnetClockPeriod = (Micros{1} << 32U) * 1000;
constexpr Micros kStampPeriod = Micros{65'536} * 1000;
constexpr LinkProfile kLossy{.round_trip_ms = 60, .jitter_ms = 10, .loss_percent = 5};

// Two bare hosts. The client numbers its packets, and the server keeps the numbers.
class Wire {
 public:
  Wire(const LinkProfile& link, Micros now) : now_{now} {
    network_.enter(network_.add_machine(link));
    client_.emplace(Host::connect({kLoopback, kDefaultPort}).value());
    run(2000);
  }

  void send(Channel channel) {
    const auto number = std::bit_cast<std::array<std::uint8_t, 4>>(sent++);
    client_->send(0, channel, number);
  }

  // A server buffers only so many reliable packets behind a lost one, so the game also waits.
  void send_in_turn() {
    constexpr std::uint32_t kMostUnderWay = 60;
    while (sent - arrived.size() >= kMostUnderWay && disconnects_ == 0) run(1);
    send(Channel::Control);
  }

  void run(int milliseconds) {
    for (; milliseconds > 0; --milliseconds) {
      network_.advance(now_ += 1000);
      for (Host* host : {&server_, &*client_}) {
        host->receive(now_, [this](const HostEvent& event) { take(event); });
        host->flush();
      }
    }
  }

  void skip(Micros time) { now_ += time; }

  void expect_each_once_and_in_order() const {
    EXPECT_EQ(disconnects_, 0);
    EXPECT_EQ(arrived.size(), sent);
    EXPECT_EQ(std::ranges::adjacent_find(arrived, std::greater_equal{}), arrived.end());
  }

  std::uint32_t sent = 0;
  std::vector<std::uint32_t> arrived;

 private:
  void take(const HostEvent& event) {
    if (event.kind == HostEvent::Kind::Disconnected) ++disconnects_;
    if (event.kind != HostEvent::Kind::Received) return;
    std::array<std::uint8_t, 4> number{};
    std::ranges::copy(event.packet, number.begin());
    arrived.push_back(std::bit_cast<std::uint32_t>(number));
  }

  FakeNetwork network_{1};
  Host server_ = Host::listen({kLoopback, kDefaultPort}, 1, 1).value();
  std::optional<Host> client_;
  Micros now_;
  int disconnects_ = 0;
};

constexpr std::uint32_t kPastSixteenBits = 70'000;

TEST(Wraps, ReliableSequenceNumbersUnderLoss) {
  Wire wire{kLossy, 0};
  while (wire.sent < kPastSixteenBits) {
    for (int count = 0; count < 10; ++count) wire.send_in_turn();
    wire.run(10);
  }
  wire.run(20'000);
  wire.expect_each_once_and_in_order();
}

// A lost packet is sent again in one datagram with others that are too far ahead to be kept.
TEST(Wraps, ABurstBeyondWhatAServerBuffersStillArrives) {
  Wire wire{{.round_trip_ms = 60, .jitter_ms = 10, .loss_percent = 20}, 0};
  for (int count = 0; count < 150; ++count) {
    wire.send(Channel::Control);
    wire.run(1);
  }
  wire.run(20'000);
  wire.expect_each_once_and_in_order();
}

TEST(Wraps, UnsequencedGroupsWithDuplicates) {
  Wire wire{{.round_trip_ms = 20, .duplicate_percent = 10}, 0};
  while (wire.sent < kPastSixteenBits) {
    for (int count = 0; count < 10; ++count) wire.send(Channel::Inputs);
    wire.run(1);
  }
  wire.run(1000);
  wire.expect_each_once_and_in_order();
}

TEST(Wraps, EnetsClockWithResendsUnderWay) {
  Wire wire{kLossy, kEnetClockPeriod - 3 * kMicrosPerSecond};
  for (int millisecond = 0; millisecond < 2000; ++millisecond) {
    wire.send_in_turn();
    wire.run(1);
  }
  wire.run(20'000);
  wire.expect_each_once_and_in_order();
}

// ENet takes a time that is more than a day back for one that is ahead, and we send no pings.
TEST(Wraps, ADayWithNoReliablePacket) {
  Wire wire{kLossy, 0};
  wire.run(5000);
  wire.skip(Micros{25} * 3600 * kMicrosPerSecond);
  for (int count = 0; count < 200; ++count) {
    wire.send(Channel::Control);
    wire.run(5);
  }
  wire.run(20'000);
  wire.expect_each_once_and_in_order();
}

// Sealing four billion packets would take an hour, so this finds the word that counts them.
SealedLink with_packets_left(std::uint32_t left) {
  using Words = std::array<std::uint32_t, sizeof(SealedLink) / sizeof(std::uint32_t)>;
  SealedLink link{Key{1}, Key{1}};
  Bytes packet;
  constexpr std::uint32_t kSealed = 77;
  for (std::uint32_t count = 0; count < kSealed; ++count) {
    link.seal(Channel::Inputs, Bytes{1}, packet);
  }
  auto words = std::bit_cast<Words>(link);
  std::ranges::replace(words, kSealed, std::numeric_limits<std::uint32_t>::max() - left);
  return std::bit_cast<SealedLink>(words);
}

TEST(Wraps, ANonceIsNeverUsedAgain) {
  SealedLink sender = with_packets_left(2);
  SealedLink receiver{Key{1}, Key{1}};
  Bytes packet;
  Bytes message;
  for (int count = 0; count < 2; ++count) {
    sender.seal(Channel::Inputs, Bytes{7}, packet);
    EXPECT_EQ(receiver.open(Channel::Inputs, packet, message), Opened::Fresh);
    EXPECT_EQ(receiver.open(Channel::Inputs, packet, message), Opened::Repeated);
  }
  for (int count = 0; count < 2; ++count) {
    sender.seal(Channel::Inputs, Bytes{7}, packet);
    EXPECT_TRUE(packet.empty());
  }
}

class WrapsInARoom : public testing::Test {
 protected:
  void begin(const ServerOptions& options = {}) {
    ASSERT_TRUE(lab.start_server(world, options));
    lab.set_frame(lab.network().add_machine(kLossy), [this](Micros now) { bot.advance(now); });
    ASSERT_TRUE(lab.run_until([&] { return session.status().phase == Phase::Playing; }, 10));
  }

  void expect_clean_play() {
    const std::uint64_t snapshots = session.counts().snapshots;
    lab.run_for(3);
    const OnlineCounts counts = session.counts();
    EXPECT_GT(counts.snapshots, snapshots + 20);
    EXPECT_EQ(session.confirmed().runners[0].presence, Presence::Here);
    EXPECT_LT(session.link_quality()->round_trip_ms, 150);
    EXPECT_EQ(counts.desyncs + counts.malformed + counts.reconnects, 0U);
  }

  std::shared_ptr<const World> world = crate_street();
  Lab lab{1, kStampPeriod - 3 * kMicrosPerSecond};
  Bot bot{OnlineSession::open({.address = Lab::address()}).value(), make_wanderer(1),
          Bot::Start::AtOnce};
  const OnlineSession& session = bot.session();
};

TEST_F(WrapsInARoom, EpochsAndStamps) {
  begin();
  const Edition edition = edition_of(world);
  for (int reload = 0; reload < 260; ++reload) {
    lab.server().reload(edition);
    lab.run_for(reload < 250 ? 0.05 : 1);
  }
  EXPECT_EQ(lab.server().lobby().find_room("main")->epoch(), 260 % 256);
  expect_clean_play();
}

TEST_F(WrapsInARoom, ARoomThatRunsOutOfTicksGoesOnFromItsSave) {
  const EntityId further = world->find_object("further")->id;
  State old = initial_state(*world, further);
  old.tick = kLastTick - 20 * kTicksPerSecond;
  begin({.only_room = "main", .first_state = old});
  expect_clean_play();
  EXPECT_GT(session.confirmed().tick, old.tick);
  lab.run_for(20);
  expect_clean_play();
  EXPECT_LT(session.confirmed().tick, 30 * kTicksPerSecond);
  EXPECT_TRUE(session.confirmed().devices.get(further).on ||
              session.confirmed().progress.checkpoint == further);
}

}  // namespace
}  // namespace handfast::test
