#include "common/sim/systems/controls.hpp"

#include "common/sim/systems/link.hpp"
#include "common/sim/tuning.hpp"

namespace handfast {
namespace {

constexpr unsigned kBitsInSlot = 4;
constexpr unsigned kSlotMask = (1U << kBitsInSlot) - 1;
constexpr Ticks kSlots = tuning::kLinkedDelay + 1;
static_assert(kSlots * kBitsInSlot < 32);

// A ring rather than a shift register: a steady stick changes nothing, and so costs no bytes.
void remember(std::int32_t& ring, std::int8_t tilt, Tick now) {
  const unsigned at = now % kSlots * kBitsInSlot;
  const unsigned others = static_cast<unsigned>(ring) & ~(kSlotMask << at);
  ring = static_cast<std::int32_t>(others | (static_cast<std::uint8_t>(tilt) & kSlotMask) << at);
}

std::int8_t oldest(std::int32_t ring, Tick now) {
  const unsigned bits = static_cast<unsigned>(ring) >> ((now + 1) % kSlots * kBitsInSlot);
  return static_cast<std::int8_t>(static_cast<int>((bits & kSlotMask) ^ 8U) - 8);
}

Controls changes(Input before, Input now) {
  Controls controls{.stick = now.stick, .held = now.held};
  for (std::size_t button = 0; button < kButtonCount; ++button) {
    if (now.presses[button] != before.presses[button]) {
      controls.pressed |= bit(static_cast<Button>(button));
    }
  }
  if (now.commands != before.commands) controls.command = now.command;
  return controls;
}

Fixed pair_steering(const TickContext& tick) {
  const Link& link = tick.state.link;
  if (link.wind_up != WindUp::None) return link.locked_steer;
  const Fixed lead = steer_of(delayed_stick(tick.lead(), tick.now));
  const Fixed follower = steer_of(delayed_stick(tick.follower(), tick.now));
  // Whoever is left steering is not held back by a partner who is away.
  const bool lead_is_here = tick.lead().presence == Presence::Here;
  const bool both_are_here = lead_is_here && tick.follower().presence == Presence::Here;
  if (link.grip == Grip::Carrying) return (lead_is_here ? lead : follower) * tuning::kCarrySteer;
  if (both_are_here) return (lead + follower) / 2;
  return lead_is_here ? lead : follower;
}

}  // namespace

void read_controls(TickContext& tick, const TickInputs& inputs) {
  for (Seat seat = 0; seat < kSeats; ++seat) {
    Runner& runner = tick.state.runners[seat];
    const Input input = inputs.seats[seat];
    // Emptying a seat resets its counters, which must not press anything.
    const bool is_emptied = inputs.presence[seat] == Presence::Empty;
    tick.controls[static_cast<std::size_t>(runner.role)] =
        changes(is_emptied ? input : runner.input, input);
    runner.input = input;
    runner.presence = inputs.presence[seat];
    remember(runner.hand.sticks_x, input.stick.x, tick.now);
    remember(runner.hand.sticks_y, input.stick.y, tick.now);
    if (tick.controls_of(runner).presses(Button::Jump)) runner.jump.pressed_at = tick.now;
  }
}

Stick delayed_stick(const Runner& runner, Tick now) {
  return {oldest(runner.hand.sticks_x, now), oldest(runner.hand.sticks_y, now)};
}

Fixed steering(const TickContext& tick, const Runner& runner) {
  if (runner.hand.kneel != Kneel::No) return {};
  if (tick.state.link.grip != Grip::None && !is_slipping(tick.state, runner)) {
    return pair_steering(tick);
  }
  return steer_of(tick.controls_of(runner).stick);
}

}  // namespace handfast
