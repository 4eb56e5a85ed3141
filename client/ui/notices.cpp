#include <string>
#include <vector>

#include "client/ui/hud.hpp"
#include "client/ui/widgets.hpp"
#include "common/sim/signals.hpp"

namespace handfast::ui {
namespace {

using input::Control;

constexpr float kBelowPlates = 80;
constexpr float kGap = 8;
constexpr float kProposalSize = 16;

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

// Something that one runner has asked for, and that the other must ask for too.
std::vector<Hint> proposal(Canvas& canvas, const Session& session, const HudFacts& facts,
                           Seat asker, Control control, const std::string& deed) {
  const Role role = session.current().runners[asker].role;
  const std::string name = fitted(canvas, name_on_screen(session, asker), kProposalSize, 170);
  std::vector<Hint> row{{{}, name + " asks to " + deed, kMist, role}};
  if (const auto& labels = facts.labels[other(asker)]) {
    const bool is_bound = !(*labels)[control].empty();
    row.push_back({{(*labels)[is_bound ? control : Control::Pause]},
                   is_bound ? "Agree" : "Agree in the menu",
                   colour_of(other(role))});
  }
  return row;
}

// Returns the height that it took.
float draw_countdown(Canvas& canvas, const Countdown& countdown, float top) {
  constexpr float kRadius = 52;
  const float age = countdown.age.to_float();
  const Point middle{canvas.width() / 2, top + 1.4F * kRadius};
  canvas.disc(middle, kRadius * (1 + 0.4F * age), {kInk.faded(0), kLamp.faded(1 - age), 3});
  canvas.disc(middle, kRadius, {kInk.faded(0.82F), kLamp, 3});
  const bool is_go = countdown.number == 0;
  canvas.text(middle, is_go ? "Go" : std::to_string(countdown.number),
              {is_go ? 48.F : 64.F, is_go ? kLamp : kCream, Align::Centre});
  return 2.6F * kRadius;
}

}  // namespace

std::optional<Notice> notice_for(const Session& session, const HudFacts& facts) {
  const SessionStatus status = session.status();
  switch (status.phase) {
    case Phase::Connecting: return Notice{"Connecting…", ""};
    case Phase::Loading:
      return Notice{"Fetching the world…",
                    std::to_string(static_cast<int>(status.progress * 100)) + "%"};
    case Phase::Reconnecting: return Notice{"Reconnecting…", status.failure};
    case Phase::Failed: return Notice{"The game has ended", status.failure};
    case Phase::Playing: break;
  }
  return partner_notice(session, facts);
}

float draw_announcements(Canvas& canvas, const Session& session, const HudFacts& facts) {
  float top = kBelowPlates;
  if (const auto notice = notice_for(session, facts)) {
    top += draw_notice(canvas, top, notice->heading, notice->detail) + kGap;
  }
  if (!facts.save_trouble.empty()) {
    top += draw_notice(canvas, top, "Progress is not being saved", facts.save_trouble) + kGap;
  }

  const State& state = session.current();
  const auto announce = [&](Seat asker, Control control, const std::string& deed) {
    const std::vector<Hint> row = proposal(canvas, session, facts, asker, control, deed);
    top += draw_pill(canvas, {canvas.width() / 2, top + kProposalSize}, row, kProposalSize).height +
           kGap;
  };
  for (Seat seat = 0; seat < kSeats; ++seat) {
    const Runner& runner = state.runners[seat];
    if (asks_to_restart(state, runner)) announce(seat, Control::RestartSection, "restart");
    if (runner.tool.offers_trade()) announce(seat, Control::TradeRoles, "trade roles");
  }
  if (const auto countdown = countdown_of(state)) top += draw_countdown(canvas, *countdown, top);
  return top;
}

}  // namespace handfast::ui
