#include "client/bot/footwork.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "common/sim/movement.hpp"
#include "common/sim/step.hpp"

namespace handfast {
namespace {

constexpr Ticks kShortestStunt = 14;
constexpr Ticks kLongestStunt = 4 * kTicksPerSecond;  // a tall ladder
constexpr Ticks kFullJump = 30;
constexpr Fixed kOverGoal = 0.6_fx;

std::vector<Stunt> stunts_towards(int side, Fixed goal_y) {
  constexpr std::int8_t kFull = Stick::kFull;
  const auto on = static_cast<std::int8_t>(side * kFull);
  const auto back = static_cast<std::int8_t>(-on);
  std::vector<Stunt> stunts{
      {{on, 0}, 0, kLongestStunt},                // step off
      {{on, 0}, 0, kLongestStunt, 0, kFullJump},  // jump, and take hold of any ledge
      {{on, 0}, 0, kLongestStunt, 6, 6 + kFullJump},
      {{on, 0}, 0, 26, 0, kFullJump},  // onto something narrow
      {{on, 0}, 0, 14, 0, 14},
  };
  if (goal_y < -1_fx) {
    stunts.push_back({{0, -kFull}, 0, kLongestStunt});             // a ladder
    stunts.push_back({{}, 0, 0, 0, kFullJump});                    // a thin floor, or a hand
    stunts.push_back({{on, 0}, 12, kLongestStunt, 0, kFullJump});  // round an overhang
    stunts.push_back({{back, 0}, 0, 14, 0, kFullJump});
  } else if (goal_y > 1_fx) {
    stunts.push_back({{0, kFull}, 0, kLongestStunt});
    stunts.push_back({{0, kFull}, 0, 4, 0, 4});
  }
  return stunts;
}

std::optional<Vec2> way_to(const World& world, const Body& body, Place goal) {
  const auto there = world.seen_from(body.street, goal);
  if (!there) return std::nullopt;
  return *there - body.position;
}

// What is left of the way afterwards. The partner stands still meanwhile.
std::optional<Vec2> rehearse(const World& world, State state, Seat seat, Place goal, Buttons held,
                             const Stunt& stunt) {
  const Runner& runner = state.runners[seat];
  const std::uint32_t mishaps = runner.count(EventKind::Hurt) + runner.count(EventKind::Fell);
  TickInputs inputs;
  for (Seat each = 0; each < kSeats; ++each) {
    inputs.seats[each] = resting_input(state.runners[each].input);
    inputs.presence[each] = state.runners[each].presence;
  }
  Events unheard;
  Effort effort{Effort::kForPreview};
  auto way = way_to(world, runner.body, goal);
  for (Ticks spent = 0; way && !is_over(runner, spent); ++spent) {
    Intent intent = perform(stunt, spent, *way);
    intent.held |= held;
    inputs.seats[seat] = next_input(inputs.seats[seat], intent);
    if (!step(world, state, inputs, unheard, effort)) return std::nullopt;
    if (state.link.grip != Grip::None) return Vec2{};
    if (runner.count(EventKind::Hurt) + runner.count(EventKind::Fell) != mishaps) {
      return std::nullopt;
    }
    way = way_to(world, runner.body, goal);
  }
  return runner.body.on_ground() ? way : std::nullopt;
}

}  // namespace

Intent perform(const Stunt& stunt, Ticks spent, Vec2 goal) {
  Intent intent;
  if (spent >= stunt.steer_from && spent < stunt.steer_until) {
    intent.stick = stunt.stick;
    const bool is_there = goal.x * sign(stunt.stick.x) < kOverGoal && goal.y > -1_fx;
    if (is_there) intent.stick.x = 0;
  }
  if (spent >= stunt.jump_from && spent < stunt.jump_until) intent.held = bit(Button::Jump);
  if (spent == stunt.jump_from && stunt.jump_until > 0) intent.tapped = bit(Button::Jump);
  return intent;
}

bool is_over(const Runner& runner, Ticks spent) {
  return spent >= kLongestStunt || (spent >= kShortestStunt && runner.body.on_ground());
}

bool is_way_plain(const World& world, const State& state, const Runner& runner, int side) {
  constexpr Fixed kStride = 0.25_fx;
  Effort effort{Effort::kForPreview};
  const Solids solids{world, state, &effort};
  Body body = runner.body;
  // Far enough to stop in, which on ice is a long way.
  const int stopping = body.floor == Material::Ice ? 24 : 4;
  const Fixed look_ahead = kStride + std::max(body.velocity.x * side, Fixed{}) * stopping;
  for (Fixed gone; gone < look_ahead; gone += kStride) {
    const Fixed from = body.position.x;
    Mover{solids, body}.walk(kStride * side);
    if (abs(body.position.x - from) < kStride / 2 || !body.on_ground() ||
        solids.damage_at(body.street, runner_box(body)) > 0) {
      return false;
    }
  }
  return true;
}

std::optional<Stunt> best_stunt(const World& world, const State& state, Seat seat, Place goal,
                                Buttons held) {
  constexpr Fixed kWorthwhile = 0.4_fx;
  constexpr Fixed kDeepestDetour = 4_fx;
  const Runner& runner = state.runners[seat];
  const auto way = way_to(world, runner.body, goal);
  if (!way) return std::nullopt;
  // From afar, height hardly matters: there may be walls to go over.
  const Fixed height_weight = abs(way->x) > 4_fx ? 0.125_fx : 2_fx;
  const auto cost_of = [&](Vec2 left) { return abs(left.x) + abs(left.y) * height_weight; };

  std::optional<Stunt> best;
  Fixed least = cost_of(*way) - kWorthwhile;
  const int side = way->x != Fixed{} ? sign(way->x) : runner.facing;
  for (const Stunt& stunt : stunts_towards(side, way->y)) {
    const auto left = rehearse(world, state, seat, goal, held, stunt);
    if (!left || cost_of(*left) >= least) continue;
    if (left->y < std::min(way->y, Fixed{}) - kDeepestDetour) continue;
    least = cost_of(*left);
    best = stunt;
  }
  return best;
}

}  // namespace handfast
