#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <deque>
#include <memory>
#include <string>

#include "client/predict/online_session.hpp"
#include "common/authoring/load_world.hpp"
#include "tests/lab/lab.hpp"
#include "tests/support/paths.hpp"
#include "tests/testkit/client.hpp"

namespace handfast::test {

constexpr LinkProfile kNear{.round_trip_ms = 20};
constexpr LinkProfile kFar{.round_trip_ms = 150, .jitter_ms = 20, .loss_percent = 5};
constexpr LinkProfile kVeryFar{.round_trip_ms = 300, .jitter_ms = 40, .loss_percent = 10};
constexpr LinkProfile kCut{.loss_percent = 100};

inline std::shared_ptr<const World> yard() {
  static const auto world =
      std::make_shared<const World>(load_world(source_path("assets/worlds/yard")).value());
  return world;
}

using Player = Client;

// The test kit's clients and lab, for tests that reach behind its public face.
class Rig : public testing::Test {
 protected:
  void serve(ServerOptions options = {}, std::shared_ptr<const World> world = yard()) {
    lab.stop_server();
    ASSERT_TRUE(lab.start_server(std::move(world), std::move(options)));
  }

  // Waits until they are playing or have failed.
  Player& join(OnlineOptions options = {}, const LinkProfile& link = kNear) {
    Player& player = players_.emplace_back();
    player.move_into(lab, link);
    start(player, std::move(options));
    return player;
  }

  void start(Player& player, OnlineOptions options) {
    if (options.address.empty()) options.address = Lab::address();
    player.session = OnlineSession::open(std::move(options)).value();
    EXPECT_TRUE(lab.run_until([&] { return player.is_settled(); }, 30));
  }

  void set_link(const Player& player, const LinkProfile& link) {
    lab.network().set_links(player.machine, link, link);
  }

  // Its farewell goes nowhere.
  void crash(Player& player) {
    set_link(player, kCut);
    player.session.reset();
    set_link(player, kNear);
  }

  [[nodiscard]] bool reaches(const Player& player, Phase phase, double seconds = 10) {
    return lab.run_until([&] { return player.phase() == phase; }, seconds);
  }

  [[nodiscard]] bool join_hands(Player& first, Player& second) {
    first.intent.held = second.intent.held = bit(Button::Hand);
    return lab.run_until([&] { return first.session->confirmed().link.grip == Grip::Joined; }, 5);
  }

  Lab lab{1};

 private:
  std::deque<Player> players_;
};

}  // namespace handfast::test
