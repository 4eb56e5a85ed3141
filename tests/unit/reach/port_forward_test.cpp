#include "common/net/port_forward.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <functional>
#include <future>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "common/os/clock.hpp"

// The routers here are pretended, for quirks that miniupnpd lacks. tests/slow/friends has that one.

namespace handfast {
namespace {

using testing::HasSubstr;
using Phase = Forwarding::Phase;

constexpr Endpoint kListening{kAnyAddress, 7000};

struct Box {
  std::atomic<IpAddress> outside{*parse_ip_address("203.0.113.7")};
  std::function<int(std::uint16_t port, int lease)> answer = [](auto, auto) { return 0; };
  std::atomic<int> forwarded{0};  // the outside port
  std::atomic<int> searches{0};
};

class PretendRouter final : public Router {
 public:
  explicit PretendRouter(Box& box) : box_{box} {}

  std::optional<IpAddress> outside_address() override { return box_.outside.load(); }
  int forward(std::uint16_t outside_port, std::uint16_t /*own_port*/, int lease_seconds) override {
    const int answer = box_.answer(outside_port, lease_seconds);
    if (answer == kDone || answer == kUnconfirmed) box_.forwarded = outside_port;
    return answer;
  }
  void stop_forwarding(std::uint16_t outside_port) override { box_.forwarded -= outside_port; }

 private:
  Box& box_;
};

bool comes(const std::function<bool()>& condition) {
  const Micros end = os::now() + 60 * kMicrosPerSecond;
  while (!condition() && os::now() < end) os::sleep_for(1000);
  return condition();
}

class Forwarder : public testing::Test {
 protected:
  Forwarding outcome() {
    forward.open(kListening);
    EXPECT_TRUE(comes([&] { return forward.status().phase != Phase::Asking; }));
    return forward.status();
  }

  void TearDown() override {
    forward.close();
    EXPECT_TRUE(comes([&] { return box.forwarded == 0; }));
  }

  std::shared_ptr<Box> kept = std::make_shared<Box>();  // the worker may outlive the test
  Box& box = *kept;
  PortForward forward{1, [shared = kept](IpAddress) {
                        ++shared->searches;
                        return std::make_unique<PretendRouter>(*shared);
                      }};
};

TEST_F(Forwarder, TakesTheNextPortFromARouterThatHasOnlyPermanentLeases) {
  box.answer = [](std::uint16_t port, int lease) {
    if (lease != 0) return Router::kOnlyPermanentLeases;
    return port == 7000 ? Router::kPortIsTaken : Router::kDone;
  };
  EXPECT_EQ(to_string(outcome().outside.value()), "203.0.113.7:7001");
  EXPECT_EQ(box.forwarded, 7001);
}

TEST_F(Forwarder, FollowsTheRouterToANewAddress) {
  ASSERT_EQ(outcome().phase, Phase::Open);
  ++box.outside;
  EXPECT_TRUE(comes([&] { return forward.status().outside->address == box.outside; }));
  EXPECT_EQ(box.searches, 1);
}

TEST_F(Forwarder, ClosesANewPortThatTheRouterDoesNotConfirm) {
  box.answer = [](auto, auto) { return Router::kUnconfirmed; };
  EXPECT_THAT(outcome().message, HasSubstr("stopped answering"));
  EXPECT_TRUE(comes([&] { return box.forwarded == 0; }));
}

TEST_F(Forwarder, KeepsAPortInUseWhoseRenewalIsNotConfirmed) {
  box.answer = [asked = 0](auto, auto) mutable {
    return ++asked == 1 ? Router::kDone : Router::kUnconfirmed;
  };
  outcome();
  ASSERT_TRUE(comes([&] { return forward.status().phase != Phase::Open; }));
  EXPECT_EQ(box.forwarded, 7000);
}

TEST_F(Forwarder, ARefusalNamesThePortToForward) {
  box.answer = [](auto, auto) { return 606; };
  EXPECT_THAT(outcome().message, testing::AllOf(HasSubstr("606"), HasSubstr("UDP port 7000")));
}

TEST_F(Forwarder, SaysWhenForwardingCannotHelp) {
  const std::map<std::string, std::string> words{{"192.168.0.2", "192.168.0.2, is private"},
                                                 {"100.72.0.9", "is carrier-grade"},
                                                 {"0.0.0.0", "no public address"}};
  for (const auto& [address, expected] : words) {
    box.outside = *parse_ip_address(address);
    const Forwarding status = outcome();
    EXPECT_THAT(status.message, testing::AllOf(HasSubstr(expected), HasSubstr("will not help"),
                                               HasSubstr("friend can host")));
    EXPECT_FALSE(status.outside);
    EXPECT_EQ(box.forwarded, 0);
  }
}

TEST_F(Forwarder, NeverLooksForARouterFromLoopback) {
  forward.open({kLoopback, 7000});
  EXPECT_THAT(forward.status().message, HasSubstr("not tried"));
  ASSERT_EQ(outcome().phase, Phase::Open);
  EXPECT_EQ(box.searches, 1);
}

TEST(PortForward, NothingWaitsForASearchThatHangs) {
  std::promise<void> release;
  const auto began = std::make_shared<std::atomic<bool>>(false);
  {
    PortForward forward{1, [began, released = release.get_future().share()](IpAddress) {
                          *began = true;
                          released.wait();
                          return nullptr;
                        }};
    forward.open(kListening);
    ASSERT_TRUE(comes([&] { return began->load(); }));
    EXPECT_EQ(forward.status().phase, Phase::Asking);
  }
  release.set_value();
  EXPECT_TRUE(comes([&] { return began.use_count() == 1; })) << "the worker never ended";
}

}  // namespace
}  // namespace handfast
