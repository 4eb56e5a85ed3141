#include "client/app/replay_game.hpp"

#include <cmath>

namespace handfast::app {

Result<std::unique_ptr<Game>> ReplayGame::open(const Options& options) {
  auto session = ReplaySession::open(options.replay);
  if (!session) return fail(session.error());
  (*session)->seek(std::llround(options.seek_seconds * kTicksPerSecond));
  return std::make_unique<ReplayGame>(std::move(*session));
}

void ReplayGame::advance(Micros now, input::Controls& controls, bool under_menu) {
  if (!under_menu) {
    clock_ += now - advanced_at_.value_or(now);
    input::PlayerInput& player = controls.player(0);
    // A pad has no button for the checkpoint, and a replay has no use for the one for chat.
    if (player.take_tap(input::Control::Chat)) player.tap(input::Control::Respawn);
    remote_.apply(player.take_intent(), now, *session_);
  }
  advanced_at_ = now;
  session_->advance(clock_, {});
}

std::optional<GameFailure> ReplayGame::failure() const {
  const SessionStatus status = session_->status();
  if (status.phase != Phase::Failed) return std::nullopt;
  return GameFailure{{status.failure}};
}

}  // namespace handfast::app
