#include "client/ui/hud.hpp"

namespace handfast::ui {
namespace {

std::optional<Notice> partner_notice(const Session& session, const HudFacts& facts) {
  for (Seat seat = 0; seat < kSeats; ++seat) {
    if (session.plays(seat)) continue;
    switch (session.current().runners[seat].presence) {
      case Presence::Empty: return Notice{"Waiting for a partner", facts.invitation};
      case Presence::Away:
        return Notice{"Your partner has gone quiet",
                      "Their link dropped or their game froze. Their seat is held for them."};
      case Presence::Here: break;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Notice> notice_for(const Session& session, const HudFacts& facts) {
  const SessionStatus status = session.status();
  switch (status.phase) {
    case Phase::Connecting: return Notice{"Connecting…", "Escape cancels."};
    case Phase::Loading:
      return Notice{"Fetching the world…",
                    std::to_string(static_cast<int>(status.progress * 100)) + "%"};
    case Phase::Reconnecting: return Notice{"Reconnecting…", status.failure};
    case Phase::Failed: return Notice{"The game has ended", status.failure};
    case Phase::Playing: break;
  }
  return partner_notice(session, facts);
}

}  // namespace handfast::ui
