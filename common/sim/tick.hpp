#pragma once

#include <array>

#include "common/sim/events.hpp"
#include "common/sim/nearby.hpp"
#include "common/sim/solids.hpp"

namespace handfast {

// A runner's input as the systems read it.
struct Controls {
  Stick stick;
  Buttons held = 0;
  Buttons pressed = 0;
  Command command = Command::None;

  [[nodiscard]] bool holds(Button button) const { return (held & bit(button)) != 0; }
  [[nodiscard]] bool presses(Button button) const { return (pressed & bit(button)) != 0; }
};

// A small tilt is an accident of pushing the stick sideways.
constexpr int kVerticalTilt = Stick::kFull / 2;
constexpr bool is_up(Stick stick) { return stick.y <= -kVerticalTilt; }
constexpr bool is_down(Stick stick) { return stick.y >= kVerticalTilt; }
// From -1 to 1.
constexpr Fixed steer_of(Stick stick) { return Fixed::ratio(stick.x, Stick::kFull); }

// What the systems share while one tick runs.
struct TickContext {
  const World& world;
  State& state;
  Solids& solids;
  Events& events;
  Tick now = kNever;
  std::array<Controls, kSeats> controls{};  // by role

  // In the order of their roles, so that no system can tell who sits where.
  [[nodiscard]] std::array<Runner*, kSeats> runners() const {
    return {&state.runner(Role::Alchemist), &state.runner(Role::Striker)};
  }
  [[nodiscard]] Runner& lead() const { return state.runner(state.link.lead); }
  [[nodiscard]] Runner& follower() const { return state.runner(other(state.link.lead)); }
  [[nodiscard]] const Controls& controls_of(const Runner& runner) const {
    return controls[static_cast<std::size_t>(runner.role)];
  }

  void set_motion(Runner& runner, Motion motion, EntityId holding = kNoEntity) const {
    if (runner.motion != motion) runner.motion_since = now;
    runner.motion = motion;
    runner.holding = holding;
  }

  void emit(Runner& runner, EventKind kind) const {
    events.push_back({runner_entity(state.seat_of(runner.role)), kind,
                      ++runner.tally[static_cast<std::size_t>(kind)], now, runner.body.place()});
  }
  void emit(EntityId object, std::uint32_t& counter, EventKind kind, Place place) const {
    events.push_back({object, kind, ++counter, now, place});
  }
};

// Calls update(tick, object) for each awake object of a class. It must not wake a street.
inline void update_each(const TickContext& tick, ObjectClass kind, auto&& update) {
  for_each_awake(tick.world, tick.state, kind, [&](const Object& each) { update(tick, each); });
}

inline const Runner& partner_of(const State& state, const Runner& runner) {
  return state.runner(other(runner.role));
}

}  // namespace handfast
