#include "client/bot/script_pilot.hpp"

#include "common/sim/queries.hpp"

namespace handfast {
namespace {

// Side by side, it is the middle of the pair that goes somewhere.
Fixed distance_to(const Landmark& target, const Viewpoint& view) {
  const Body& body = view.now.runner(view.role).body;
  Fixed distance = way_to(view.world, view.now, body.place(), target).value_or(Vec2{}).x;
  if (view.now.link.grip == Grip::Joined) {
    const Body& partner = view.now.runner(other(view.role)).body;
    distance -= offset_between(view.world, body, partner).value_or(Vec2{}).x / 2;
  }
  return distance;
}

}  // namespace

Intent ScriptPilot::decide(const World& world, const State& shown, Seat seat) {
  if (seen_.empty()) {
    began_at_ = shown.tick;
    role_ = shown.runners[seat].role;
  }
  // A correction may yet move that restart.
  if (counts_from_restart_ && within(kTicksPerSecond, began_at_, shown.tick) &&
      within(kTicksPerSecond, shown.progress.restarted_at, shown.tick)) {
    began_at_ = shown.progress.restarted_at;
  }
  seen_.push_back(shown);
  if (seen_.size() > kReaction + 1) seen_.pop_front();
  const Viewpoint view{world, shown, seen_.front(), shown.runners[seat].role};

  Intent intent;
  aim_.reset();
  while (!is_done() && run(steps()[next_], view, intent)) {
    ++next_;
    step_ticks_ = 0;
    side_ = 0;
  }
  ++step_ticks_;
  intent.stick = aim_.value_or(stick_);
  intent.held = held_ | (jump_ticks_ > 0 ? bit(Button::Jump) : 0);
  if (jump_ticks_ > 0) --jump_ticks_;
  tools_.complete(view, intent);
  return intent;
}

std::string ScriptPilot::activity() const {
  if (seen_.empty()) return "not started";
  if (is_done()) return "done";
  return "line " + std::to_string(steps()[next_].line) + ": " + steps()[next_].text;
}

Ticks ScriptPilot::ticks_held_up() const {
  if (is_done() || seen_.empty()) return step_ticks_;
  const Verb verb = steps()[next_].verb;
  return verb == Verb::Wait || verb == Verb::WaitUntil ? 0 : step_ticks_;
}

bool ScriptPilot::run(const RouteStep& step, const Viewpoint& view, Intent& intent) {
  // A press takes its tick, so that the next step sees what came of it.
  const bool is_pressed = step_ticks_ > 0;
  switch (step.verb) {
    case Verb::RunTo: return run_to(step.target, view);
    case Verb::RunPast: return run_past(step.target, view);
    case Verb::Steer: stick_ = step.stick.value_or(Stick{}); return true;
    case Verb::Hold: held_ |= bit(step.button); return true;
    case Verb::OfferOnCue: awaits_cue_ = true; return true;
    case Verb::Release:
      held_ &= ~bit(step.button);
      awaits_cue_ = awaits_cue_ && step.button != Button::Hand;
      return true;
    case Verb::Wait: return step_ticks_ >= step.ticks;
    case Verb::WaitUntil: return view.now.tick - began_at_ >= step.ticks;
    case Verb::WaitFor: return holds(step.condition, view);
    case Verb::StartClock: return start_clock(view.now, intent);
    case Verb::Press: intent.tapped |= bit(step.button); return true;
    case Verb::Point:
    case Verb::Aim:
    case Verb::Lob:
    case Verb::Kick:
    case Verb::Choose:
    case Verb::Trade: return tools_.run(step, view, step_ticks_, intent);
    case Verb::Command:
      if (!is_pressed) intent.command = step.command;
      return is_pressed;
    case Verb::Jump:
    case Verb::Tap:
      if (is_pressed) return true;
      intent.tapped |= bit(step.button);
      aim_ = step.stick;
      if (step.verb == Verb::Jump) jump_ticks_ = step.ticks;
      return false;
  }
  return true;
}

// A restart is a moment that both clients come to agree on, and it resets every street.
bool ScriptPilot::start_clock(const State& shown, Intent& intent) {
  if (step_ticks_ == 0) intent.command = Command::RestartSection;
  counts_from_restart_ = step_ticks_ > 0 && shown.progress.restarted_at > began_at_;
  if (counts_from_restart_) began_at_ = shown.progress.restarted_at;
  return counts_from_restart_;
}

bool ScriptPilot::run_past(const Landmark& target, const Viewpoint& view) {
  const Fixed distance = distance_to(target, view);
  if (side_ == 0) side_ = distance < Fixed{} ? -1 : 1;
  stick_ = {static_cast<std::int8_t>(side_ * Stick::kFull), 0};
  return distance * side_ <= Fixed{};
}

bool ScriptPilot::run_to(const Landmark& target, const Viewpoint& view) {
  constexpr Fixed kCloseEnough = 0.25_fx;
  const Body& body = view.now.runner(view.role).body;
  // How many ticks' worth of its speed a runner goes on after letting go of the stick.
  const bool is_linked = view.now.link.grip != Grip::None;
  const int coasting = (is_linked ? 13 : 3) + (body.on_ground() ? 0 : 3);
  const Fixed distance = distance_to(target, view);
  const Fixed after_coasting = distance - body.velocity.x * coasting;

  const Fixed tolerance = is_linked ? kCloseEnough * 2 : kCloseEnough;
  const bool will_arrive = abs(after_coasting) < (stick_.x == 0 ? tolerance : tolerance / 2);
  const int tilt = abs(after_coasting) > tolerance * 3 ? Stick::kFull : Stick::kFull / 2;
  stick_ = {static_cast<std::int8_t>(will_arrive ? 0 : sign(after_coasting) * tilt), 0};
  return will_arrive && body.on_ground() && abs(body.velocity.x) < 0.02_fx;
}

}  // namespace handfast
