#include "common/sim/signals.hpp"

#include "common/sim/kept.hpp"
#include "common/sim/tick.hpp"
#include "common/sim/tuning/keeping.hpp"

namespace handfast {

std::optional<Mark> mark_of(const World& world, const State& state, const Runner& runner) {
  const Calls& calls = runner.calls;
  if (!within(tuning::kMarkTicks, calls.marked_at, state.tick) ||
      calls.mark_street >= world.streets().size()) {
    return std::nullopt;
  }
  return Mark{{calls.mark_street, calls.mark},
              Fixed::ratio(state.tick - calls.marked_at, tuning::kMarkTicks)};
}

std::optional<Countdown> countdown_of(const State& state) {
  constexpr Ticks kBeforeGo = tuning::kCountFrom * tuning::kCountTicks;
  const Ticks spent = state.tick + kBeforeGo - state.progress.go_at;
  if (state.progress.go_at == kNever || spent >= kBeforeGo + tuning::kCountTicks) {
    return std::nullopt;
  }
  return Countdown{tuning::kCountFrom - static_cast<int>(spent / tuning::kCountTicks),
                   Fixed::ratio(spent % tuning::kCountTicks, tuning::kCountTicks)};
}

bool asks_to_restart(const State& state, const Runner& runner) {
  return within(tuning::kRestartWaits, runner.calls.restart_at, state.tick);
}

WayBack way_back(const State& state, const Runner& runner) {
  if (state.link.grip != Grip::None || runner.motion == Motion::Fallen ||
      runner.motion == Motion::Downed) {
    return WayBack::None;
  }
  if (!state.progress.helped) return WayBack::ToPartner;
  return is_unlocked(state, partner_of(state, runner).checkpoint) ? WayBack::ToTheirCheckpoint
                                                                  : WayBack::None;
}

}  // namespace handfast
