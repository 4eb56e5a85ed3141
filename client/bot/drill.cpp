#include "client/bot/drill.hpp"

#include "client/bot/script_pilot.hpp"
#include "common/base/random.hpp"
#include "common/sim/queries.hpp"
#include "common/sim/step.hpp"
#include "common/sim/systems/reaching.hpp"

namespace handfast {
namespace {

constexpr int kMarginalPercent = 25;
constexpr Fixed kLeastMarginal = 0.85_fx;
constexpr Fixed kMostMarginal = 1.1_fx;
constexpr int kChangeOfMindPercent = 30;
constexpr Ticks kTurnAwayTicks = 30;
constexpr int kMostDraws = 100;

Script drawn_from(Script script, Random& random) {
  for (auto& steps : script) {
    for (RouteStep& step : steps) {
      step.ticks += static_cast<Ticks>(random.between(0, static_cast<int>(step.more_ticks)));
      step.target.further += step.more_tiles * Fixed::ratio(random.between(0, 1000), 1000);
    }
  }
  return script;
}

// Plays the script in the head, with no clasp, to see how near the hands come and when.
Attempt rehearse(const Route& drill, const World& world, Rules rules, Script script) {
  Attempt attempt{.script = std::move(script), .closest = 1000_fx};
  std::array pilots{ScriptPilot{attempt.script}, ScriptPilot{attempt.script}};
  State state = initial_state(world, world.find_object(drill.start)->id, rules);
  TickInputs inputs;
  Events unheard;
  for (Ticks time = 0; time < drill.period; ++time) {
    for (Seat seat = 0; seat < kSeats; ++seat) {
      Intent intent = pilots[seat].decide(world, state, seat);
      // A hand that is lowered reaches from elsewhere, so whoever stands above does offer theirs.
      const Body& body = state.runners[seat].body;
      const auto partner = offset_between(world, body, state.runners[other(seat)].body);
      if (pilots[seat].awaits_cue() && body.on_ground() && partner && partner->y > 1_fx) {
        intent.held |= bit(Button::Hand);
      }
      inputs.seats[seat] = next_input(inputs.seats[seat], intent);
    }
    step(world, state, inputs, unheard);

    const auto share = share_of_reach(world, state);
    if (!share || !pilots[0].awaits_cue() || !pilots[1].awaits_cue()) continue;
    if (*share >= attempt.closest) continue;
    if (attempt.closest > 1_fx) attempt.contact = time;
    attempt.closest = *share;
  }
  return attempt;
}

class DrillPilot final : public Pilot {
 public:
  DrillPilot(Route drill, std::uint64_t seed) : drill_{std::move(drill)}, seed_{seed} {}

  Intent decide(const World& world, const State& shown, Seat seat) override {
    const std::uint32_t number = shown.tick / drill_.period;
    if (number_ && number != number_) {
      attempt_ = plan_attempt(drill_, world, shown.rules, seed_, number);
      pilot_.emplace(attempt_.script);
    }
    number_ = number;
    if (!pilot_) return {};

    Intent intent = pilot_->decide(world, shown, seat);
    const Ticks time = shown.tick % drill_.period;
    const bool has_changed =
        shown.runners[seat].role == attempt_.waverer && time >= attempt_.changes_at;
    if (pilot_->awaits_cue() && time >= attempt_.cue() + kReaction &&
        !(has_changed && attempt_.change == ChangeOfMind::LetGo)) {
      intent.held |= bit(Button::Hand);
    }
    if (has_changed && attempt_.change == ChangeOfMind::TurnAway &&
        time < attempt_.changes_at + kTurnAwayTicks) {
      if (time == attempt_.changes_at) away_ = side_away_from_partner(world, shown, seat);
      intent.stick = {static_cast<std::int8_t>(away_ * Stick::kFull), 0};
    }
    return intent;
  }

  [[nodiscard]] std::string activity() const override {
    if (!pilot_) return "waiting for the first attempt";
    return "attempt " + std::to_string(number_.value_or(0)) + ", " + pilot_->activity();
  }

 private:
  static int side_away_from_partner(const World& world, const State& shown, Seat seat) {
    const auto partner =
        offset_between(world, shown.runners[seat].body, shown.runners[other(seat)].body);
    return partner && partner->x > Fixed{} ? -1 : 1;
  }

  Route drill_;
  std::uint64_t seed_;
  std::optional<std::uint32_t> number_;
  Attempt attempt_;
  std::optional<ScriptPilot> pilot_;
  int away_ = 0;
};

}  // namespace

Attempt plan_attempt(const Route& drill, const World& world, Rules rules, std::uint64_t seed,
                     std::uint32_t number) {
  Random random{scramble(seed) + number};
  const bool is_marginal = random.percent(kMarginalPercent);
  const Script& script = drill.scripts[number % drill.scripts.size()];

  // Draws the script's ranges until the hands pass as near as was chosen.
  Attempt attempt;
  for (int draw = 0; draw < kMostDraws; ++draw) {
    attempt = rehearse(drill, world, rules, drawn_from(script, random));
    if (attempt.closest <= kMostMarginal && (attempt.closest >= kLeastMarginal) == is_marginal)
      break;
  }

  if (random.percent(kChangeOfMindPercent)) {
    attempt.change = random.percent(50) ? ChangeOfMind::LetGo : ChangeOfMind::TurnAway;
    attempt.waverer = random.percent(50) ? Role::Alchemist : Role::Striker;
    // At any time after offering the hand, up to the contact itself.
    attempt.changes_at =
        attempt.cue() + static_cast<Ticks>(random.between(kReaction + 1, kCueLead));
  }
  return attempt;
}

std::unique_ptr<Pilot> make_drill_pilot(Route drill, std::uint64_t seed) {
  return std::make_unique<DrillPilot>(std::move(drill), seed);
}

}  // namespace handfast
