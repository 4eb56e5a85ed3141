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

// Someone at a machine of the lab, holding down whatever `intent` says.
struct Player {
  MachineId machine = 0;
  std::unique_ptr<OnlineSession> session;
  Intent intent;
  bool is_frozen = false;
  std::function<void()> after_frame;

  [[nodiscard]] Phase phase() const { return session->status().phase; }
  [[nodiscard]] std::string failure() const { return session->status().failure; }
  [[nodiscard]] const Runner& self() const { return session->confirmed().runners[session->seat()]; }
  [[nodiscard]] const Runner& partner() const {
    return session->confirmed().runners[other(session->seat())];
  }
};

class Rig : public testing::Test {
 protected:
  void serve(ServerOptions options = {}, std::shared_ptr<const World> world = yard()) {
    lab.stop_server();
    ASSERT_TRUE(lab.start_server(std::move(world), std::move(options)));
  }

  // Waits until they are playing or have failed.
  Player& join(OnlineOptions options = {}, const LinkProfile& link = kNear) {
    Player& player = players_.emplace_back();
    player.machine = lab.network().add_machine(link);
    lab.set_frame(player.machine, [&player](Micros now) {
      if (!player.session || player.is_frozen) return;
      player.session->advance(now, [&](Seat, const State&) {
        const Intent intent = player.intent;
        player.intent.tapped = 0;
        return intent;
      });
      if (player.after_frame) player.after_frame();
    });
    start(player, std::move(options));
    return player;
  }

  void start(Player& player, OnlineOptions options) {
    if (options.address.empty()) options.address = Lab::address();
    player.session = OnlineSession::open(std::move(options)).value();
    const auto is_settled = [&] {
      return player.phase() == Phase::Playing || player.phase() == Phase::Failed;
    };
    EXPECT_TRUE(lab.run_until(is_settled, 30));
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
