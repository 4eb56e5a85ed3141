#pragma once

#include <array>
#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "common/os/clock.hpp"
#include "tests/kit/crate_street.hpp"
#include "tests/net/rig.hpp"
#include "tests/support/process.hpp"
#include "tests/support/scratch.hpp"

namespace handfast::test {

// For sessions that wait for a real thread, to stretch a password or read a save, or for a choice.
class HostingRig : public Rig {
 protected:
  void TearDown() override {
    visitors_.clear();
    lab.stop_server();
  }

  // The fake clock runs little faster than the real one, so that those threads are not late.
  [[nodiscard]] bool comes_true(const std::function<bool()>& condition) {
    for (const Micros began_at = os::now(); !condition(); os::sleep_for(2000)) {
      if (os::now() - began_at > kPatience / 4) return false;
      lab.run_for(0.02);
    }
    return true;
  }

  // On a machine of their own. It does not wait.
  Player& set_out(OnlineOptions options) {
    Player& player = visitors_.emplace_back();
    player.machine = lab.network().add_machine(kNear);
    lab.set_frame(player.machine, [&player](Micros now) {
      if (!player.session) return;
      player.session->advance(now, [&](Seat, const State&) { return player.intent; });
      if (player.after_frame) player.after_frame();
    });
    reopen(player, std::move(options));
    return player;
  }

  // Both wait until they are playing, have failed or are shown a directory.
  Player& arrive(OnlineOptions options = {}) { return settle(set_out(std::move(options))); }
  Player& come_again(Player& player, OnlineOptions options = {}) {
    reopen(player, std::move(options));
    return settle(player);
  }

  Player& settle(Player& player) {
    EXPECT_TRUE(comes_true([&] {
      return player.phase() == Phase::Playing || player.phase() == Phase::Failed ||
             player.session->directory() != nullptr;
    }));
    return player;
  }

  void leave(Player& player) {
    player.session.reset();
    lab.run_for(0.1);
  }

  void restart(ServerOptions options) {
    EXPECT_TRUE(lab.server().shut_down());
    serve(std::move(options), world);
  }

  // Gives where the crate has come to rest.
  Fixed push(Player& player, double seconds = 2) {
    player.intent = kPushing;
    lab.run_for(seconds);
    player.intent = {};
    lab.run_for(1);
    EXPECT_GT(crate(player), kCrateHome + 1_fx);
    return crate(player);
  }

  static Fixed crate(const Player& player) {
    return crate_x(*player.session->world(), player.session->confirmed());
  }
  static FailureKind kind(const Player& player) { return player.session->failure_kind(); }
  static std::string room_of(const Player& player) { return player.session->invite().value().room; }
  static Invite at_the_lab(Invite invite) {
    invite.addresses = {{Lab::address()}};
    return invite;
  }

  Scratch data;  // the server's
  std::array<Scratch, 2> homes;
  std::shared_ptr<const World> world = crate_street();

 private:
  static void reopen(Player& player, OnlineOptions options) {
    player.session.reset();
    if (options.address.empty()) options.address = Lab::address();
    player.session = OnlineSession::open(std::move(options)).value();
  }

  std::deque<Player> visitors_;
};

}  // namespace handfast::test
