#include "common/sim/systems/signalling.hpp"

#include "common/sim/crossing.hpp"
#include "common/sim/tuning.hpp"
#include "common/sim/tuning/keeping.hpp"

namespace handfast {
namespace {

void mark(const TickContext& tick, Runner& runner) {
  const Aim aim = runner.input.aim;
  Place place = runner.body.place();
  place.position += {Fixed::ratio(aim.x, Aim::kStepsPerTile),
                     Fixed::ratio(aim.y, Aim::kStepsPerTile) - tuning::kShoulderHeight};
  cross_ways(tick.world, place);
  runner.calls.marked_at = tick.now;
  runner.calls.mark_street = place.street;
  runner.calls.mark = place.position;
  tick.emit(runner, EventKind::Marked);
}

// The tick of "go" is fixed at the start, so lag can only shorten the partner's "3".
void count_down(const TickContext& tick, Runner& runner) {
  if (tick.now < tick.state.progress.go_at) return;
  tick.state.progress.go_at = tick.now + tuning::kCountFrom * tuning::kCountTicks;
  tick.emit(runner, EventKind::CountedDown);
}

}  // namespace

void update_signals(const TickContext& tick) {
  for (Runner* runner : tick.runners()) {
    const Command command = tick.controls_of(*runner).command;
    if (command == Command::Mark) mark(tick, *runner);
    if (command == Command::CountDown) count_down(tick, *runner);
  }
}

}  // namespace handfast
