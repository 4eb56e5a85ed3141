#pragma once

#include "client/app/game.hpp"
#include "client/watch/remote.hpp"

namespace handfast::app {

// Nobody steers: the controls work the replay. Its clock stands still while a menu is open.
class ReplayGame final : public Game {
 public:
  [[nodiscard]] static Result<std::unique_ptr<Game>> open(const Options& options);

  explicit ReplayGame(std::unique_ptr<ReplaySession> session) : session_{std::move(session)} {}

  [[nodiscard]] const ReplaySession& session() const override { return *session_; }
  [[nodiscard]] const Remote& remote() const { return remote_; }
  [[nodiscard]] const ReplayGame* as_replay() const override { return this; }

  void advance(Micros now, input::Controls& controls, bool under_menu) override;

  [[nodiscard]] bool follows(Seat seat) const override {
    return remote_.follows(session_->current(), seat);
  }
  [[nodiscard]] std::optional<GameFailure> failure() const override;

 private:
  std::unique_ptr<ReplaySession> session_;
  Remote remote_;
  std::optional<Micros> advanced_at_;
  Micros clock_ = 0;
};

}  // namespace handfast::app
