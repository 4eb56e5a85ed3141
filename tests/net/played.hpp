#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tests/support/paths.hpp"
#include "tests/testkit/testkit_gtest.hpp"

// For the tests that need only the test kit's public face. rig.hpp is for those that reach behind.

namespace handfast::testkit {

constexpr Link kNear{.round_trip_ms = 20};
constexpr Link kFar{.round_trip_ms = 150, .jitter_ms = 20, .loss_percent = 5};
constexpr Link kVeryFar{.round_trip_ms = 300, .jitter_ms = 40, .loss_percent = 10};
constexpr Link kCut{.loss_percent = 100};
constexpr double kCrateHome = 6.5;

inline Level yard() { return {.files = test::source_path("assets/worlds/yard")}; }

// Two flat streets. Whoever runs right from `start` pushes the global `crate`, which is the last
// prop, through the checkpoint `further`, which is not open.
inline Level crate_street() {
  Level level{.picture = std::vector(6, std::string(80, '.')),
              .props = {{"checkpoint", "further", {9, 3}, {1, 2}},
                        {"crate", "crate", {6, 4}, {1, 1}, {{"global", "true"}}}},
              .seam = 50};
  level.picture[4][3] = '1';
  level.picture[5] = std::string(80, '#');
  return level;
}

inline double crate_in(const State& state) { return state.object("crate").position.x; }
inline Runner self(const Player& player) { return player.confirmed().runner(player.seat()); }
inline Runner partner(const Player& player) { return player.confirmed().runner(3 - player.seat()); }
inline std::string phase(const Player& player) { return player.connection().phase; }
inline std::string failure(const Player& player) { return player.connection().failure; }

inline std::pair<std::string, Point> place_of(const Runner& runner) {
  return {runner.street, runner.position};
}

class Played : public testing::Test {
 protected:
  void serve(const Level& level = yard(), Options options = {}) {
    game.emplace(level, std::move(options));
  }

  Player arrive(const Visit& visit = {}, const Link& link = kNear) {
    return game->arrive(visit, link);
  }

  void pass(double seconds) { game->run_for(Seconds{seconds}); }

  void wait_for_phase(const Player& player, const std::string& wanted) {
    game->wait_until([&] { return phase(player) == wanted; });
  }

  // As the first of them is told.
  void join_hands(Player first, Player second) {
    first.hold(kHand);
    second.hold(kHand);
    game->wait_until([&] { return first.confirmed().grip() == "joined"; }, Seconds{5});
  }

  std::optional<TestGame> game;
};

}  // namespace handfast::testkit
