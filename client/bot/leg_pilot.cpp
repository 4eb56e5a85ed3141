#include "client/bot/leg_pilot.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "client/bot/script_pilot.hpp"
#include "common/sim/signals.hpp"
#include "common/sim/tuning.hpp"

namespace handfast {
namespace {

constexpr Ticks kStuckAfter = 30 * kTicksPerSecond;
// Long enough for a partner's client to see both runners in place, even if a few packets are lost.
constexpr Ticks kMeeting = 15;
// If it missed that all the same, the partner has gone ahead.
constexpr Ticks kLongestMeeting = 6 * kTicksPerSecond;
constexpr Ticks kAfterRestart = tuning::kRespawnTicks + kMeeting;

// Where a restart would put this runner.
Landmark place_at(const RouteLeg& leg, Role role) {
  return {leg.checkpoint, tuning::kLinkedSpacing / (role == Role::Alchemist ? -2 : 2)};
}

Script walk_to(const RouteLeg& leg) {
  Script script;
  for (const Role role : {Role::Alchemist, Role::Striker}) {
    script[static_cast<std::size_t>(role)] = {{.line = leg.line,
                                               .text = "leg: " + leg.checkpoint,
                                               .verb = Verb::RunTo,
                                               .target = place_at(leg, role)}};
  }
  return script;
}

bool stand_at(const RouteLeg& leg, const World& world, const State& state) {
  const auto is_in_place = [&](Role role) {
    const Viewpoint view{world, state, state, role};
    return holds({.predicate = Predicate::Still}, view) &&
           holds({.predicate = Predicate::At, .landmark = place_at(leg, role)}, view);
  };
  return state.link.grip == Grip::None && is_in_place(Role::Alchemist) &&
         is_in_place(Role::Striker);
}

class LegPilot final : public Pilot {
 public:
  explicit LegPilot(Route route) : route_{std::move(route)} {}

  Intent decide(const World& world, const State& shown, Seat seat) override {
    notice_fresh_start(world, shown);
    awaits_partner_ = awaits_partner_ && shown.runners[other(seat)].presence != Presence::Here;
    if (awaits_partner_ || within(kAfterRestart, restarted_at_, shown.tick)) return {};

    if (!is_meeting_ && pilot_->is_done() && leg_ + 1 < route_.legs.size()) {
      pilot_.emplace(walk_to(route_.legs[leg_ + 1]));
      is_meeting_ = true;
    }
    if (is_meeting_ && has_met(world, shown)) {
      retries_ = 0;
      begin(leg_ + 1);
    }
    Intent intent = pilot_->decide(world, shown, seat);
    if (wants_restart(world, shown, seat)) intent.command = Command::RestartSection;
    return intent;
  }

  [[nodiscard]] bool is_done() const override {
    return pilot_ && pilot_->is_done() && leg_ + 1 == route_.legs.size();
  }

  [[nodiscard]] std::size_t leg() const override { return leg_; }

  [[nodiscard]] std::string activity() const override {
    if (!is_meeting_ || !pilot_->is_done()) return pilot_ ? pilot_->activity() : "not started";
    const RouteLeg& next = route_.legs[leg_ + 1];
    return "line " + std::to_string(next.line) + ": waiting for both to reach " + next.checkpoint;
  }

 private:
  void begin(std::size_t leg) {
    leg_ = leg;
    pilot_.emplace(route_.scripts[leg]);
    is_meeting_ = false;
    met_at_.reset();
  }

  void notice_fresh_start(const World& world, const State& shown) {
    // A server that restarts counts its ticks from the beginning.
    const bool is_new_room =
        !pilot_ || (route_.legs.size() > 1 && shown.tick + kTicksPerSecond < last_tick_);
    last_tick_ = shown.tick;
    if (is_new_room) {
      awaits_partner_ = pilot_.has_value();
      seen_restart_ = shown.progress.restarted_at;
      restarted_at_ = kNever;
    } else if (route_.retries > 0 && shown.progress.restarted_at > seen_restart_) {
      // A correction may move one restart by a few ticks.
      if (!within(kAfterRestart, restarted_at_, shown.tick)) ++retries_;
      restarted_at_ = seen_restart_ = shown.progress.restarted_at;
    } else {
      return;
    }
    begin(nearest_leg_from(world.object(shown.progress.checkpoint).name));
  }

  [[nodiscard]] std::size_t nearest_leg_from(const std::string& checkpoint) const {
    for (std::size_t away = 0; away < route_.legs.size(); ++away) {
      for (const std::size_t leg : {leg_ + away, leg_ - away}) {
        if (leg < route_.legs.size() && route_.legs[leg].checkpoint == checkpoint) return leg;
      }
    }
    return leg_;
  }

  bool has_met(const World& world, const State& shown) {
    const RouteLeg& next = route_.legs[leg_ + 1];
    const bool is_reached = world.object(shown.progress.checkpoint).name == next.checkpoint;
    if (!met_at_ && is_reached && pilot_->is_done() &&
        (stand_at(next, world, shown) || pilot_->ticks_held_up() > kLongestMeeting)) {
      met_at_ = shown.tick;
    }
    return met_at_ && shown.tick >= *met_at_ + kMeeting;
  }

  [[nodiscard]] bool wants_restart(const World& world, const State& shown, Seat seat) const {
    if (route_.retries == 0 || asks_to_restart(shown, shown.runners[seat])) return false;
    if (asks_to_restart(shown, shown.runners[other(seat)])) return true;
    return retries_ < route_.retries && pilot_->ticks_held_up() > kStuckAfter &&
           !(is_done() && reached_goal(route_, world, shown));
  }

  Route route_;
  std::size_t leg_ = 0;
  std::optional<ScriptPilot> pilot_;
  bool is_meeting_ = false;  // it has done the leg's steps, and goes to the next one's checkpoint
  bool awaits_partner_ = false;  // who has yet to rejoin
  std::optional<Tick> met_at_;
  Tick last_tick_ = kNever;
  Tick seen_restart_ = kNever;
  Tick restarted_at_ = kNever;  // of a restart that came while it played
  int retries_ = 0;             // of this leg
};

}  // namespace

std::unique_ptr<Pilot> make_leg_pilot(Route route) {
  return std::make_unique<LegPilot>(std::move(route));
}

}  // namespace handfast
