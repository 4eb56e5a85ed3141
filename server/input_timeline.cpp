#include "server/input_timeline.hpp"

#include <algorithm>

namespace handfast {

InputTimeline::InputTimeline(Input before)
    : schedule_{{kNever, resting_input(before)}},
      applied_{resting_input(before)},
      wanted_{applied_} {}

void InputTimeline::receive(const InputChanges& changes, Tick through, Tick now) {
  if (through <= heard_through_) return;
  const bool was_resting = rests_at_ <= now;
  if (was_resting) plan(now + 1, wanted_);
  for (const InputChange& change : changes) {
    if (change.tick <= heard_through_) continue;
    wanted_ = change.input;
    plan(std::max(change.tick, now + 1), wanted_);
  }
  heard_through_ = through;
  heard_at_ = now;
  rests_at_ = std::max(through, now) + kCoastTicks + 1;
}

void InputTimeline::rest(Tick now) {
  restart(now);
  heard_at_ = kNever;
}

void InputTimeline::restart(Tick now) {
  wanted_ = resting_input(applied_);
  plan(now + 1, wanted_);
  heard_through_ = rests_at_ = kNever;
}

void InputTimeline::release(Tick now) {
  rest(now);
  wanted_.held = 0;
  plan(now + 1, wanted_);
}

Input InputTimeline::advance(Tick tick) {
  if (tick == rests_at_) plan(tick, resting_input(wanted_));
  if (tick < steady_until_) return applied_;
  // What is older than any snapshot that the partner might still be predicting from can go.
  while (schedule_.size() > 1 && schedule_[1].tick + kMaxLead < tick) {
    schedule_.erase(schedule_.begin());
  }
  const InputChange* in_force = change_in_force(schedule_, tick);
  applied_ = in_force->input;
  steady_until_ = in_force == &schedule_.back() ? kLastTick : (in_force + 1)->tick;
  if (schedule_.size() > 1)
    steady_until_ = std::min(steady_until_, schedule_[1].tick + kMaxLead + 1);
  return applied_;
}

// Replaces whatever was planned from `tick` on.
void InputTimeline::plan(Tick tick, Input input) {
  if (schedule_.back().tick <= tick && schedule_.back().input == input) return;
  while (schedule_.back().tick >= tick) schedule_.pop_back();
  if (schedule_.back().input != input) schedule_.push_back({tick, input});
  steady_until_ = std::min(steady_until_, tick);
  ++revision_;
}

}  // namespace handfast
