#pragma once

#include <cstdint>
#include <optional>

#include "client/watch/replay_session.hpp"

namespace handfast {

// Works a replay with the controls that steer a runner, so every key, pad and layout that can play
// the game can also watch it.
class Remote {
 public:
  static constexpr Micros kRepeatsAfter = 400'000;

  // How far Left and Right go, in frames. Holding Hand makes it `far`.
  [[nodiscard]] static constexpr std::int64_t stride(bool paused, bool far) {
    constexpr std::int64_t kSecond = kTicksPerSecond;
    if (paused) return far ? kSecond : 1;
    return far ? 60 * kSecond : 5 * kSecond;
  }

  // Call it before each advance().
  void apply(const Intent& intent, Micros now, ReplaySession& session);

  // Whom the camera keeps in view. Unless one is chosen, those who were being played.
  [[nodiscard]] bool follows(const State& state, Seat seat) const;
  [[nodiscard]] std::optional<Role> chosen() const { return chosen_; }

 private:
  void scrub(int way, bool far, Micros now, ReplaySession& session);
  void choose_next();

  int across_ = 0;
  int down_ = 0;
  Micros repeats_at_ = 0;
  std::optional<Role> chosen_;
};

}  // namespace handfast
