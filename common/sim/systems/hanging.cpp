#include "common/sim/systems/hanging.hpp"

#include "common/sim/queries.hpp"
#include "common/sim/systems/controls.hpp"
#include "common/sim/systems/jumping.hpp"
#include "common/sim/systems/link.hpp"
#include "common/sim/systems/running.hpp"
#include "common/sim/systems/stances.hpp"

namespace handfast {
namespace {

constexpr Vec2 kShoulder{{}, -tuning::kShoulderHeight};

bool can_haul(const Link& link) {
  return link.grip == Grip::Hanging && link.wind_up == WindUp::None;
}

Fixed swing_push(const TickContext& tick) {
  if (tick.state.link.wind_up != WindUp::None) return {};
  Fixed push;
  for (const Runner* runner : tick.runners()) push += steer_of(delayed_stick(*runner, tick.now));
  return limit(push, 1_fx) * tuning::kSwingPush;
}

}  // namespace

Vec2 hanging_offset(const Runner& holder) {
  return lowered_hand(holder) + Vec2{{}, tuning::kHangLength} - kShoulder;
}

Fixed swing_speed(const TickContext& tick) {
  const Body& hanger = tick.follower().body;
  const Vec2 offset = offset_between(tick.world, tick.lead().body, hanger).value_or(Vec2{});
  const Fixed height = std::max(hanging_offset(tick.lead()).y - offset.y, Fixed{});
  return sqrt(dot(hanger.velocity, hanger.velocity) + product(tuning::kGravity * 2, height));
}

void try_haul(const TickContext& tick) {
  if (!can_haul(tick.state.link)) return;
  bool is_wanted = false;
  for (Runner* runner : tick.runners()) {
    is_wanted =
        is_wanted || is_up(delayed_stick(*runner, tick.now)) || wants_jump(*runner, tick.now);
    runner->jump.pressed_at = kNever;
  }
  if (is_wanted) set_grip(tick, Grip::Hauling);
}

void apply_hanging_forces(const TickContext& tick, Vec2 offset) {
  shuffle_to_edge(tick, tick.lead());
  Runner& hanger = tick.follower();
  Vec2& velocity = hanger.body.velocity;
  if (hanger.body.on_ground()) steer_runner(hanger, {});
  apply_gravity(hanger.body);
  velocity = (velocity + Vec2{swing_push(tick), {}}) * tuning::kSwingDamping;

  // The arms are a rope: take back whatever of the move would stretch them.
  const Vec2 arm = offset + kShoulder - lowered_hand(tick.lead()) + velocity;
  const Vec2 pull = limit(arm, tuning::kHangLength) - arm;
  velocity = limit(velocity + pull, tuning::kArmPull);
}

void apply_hauling_forces(const TickContext& tick, Vec2 offset) {
  Runner& holder = tick.lead();
  Body& hanger = tick.follower().body;
  // It starts slowly, while the partner's machine may not have heard of it.
  const Ticks spent = std::min(tick.now - tick.state.link.since + 1, tuning::kHaulTimeout);
  const Fixed speed = std::min(tuning::kHaulAcceleration * spent, tuning::kHaulSpeed);
  if (offset.y > Fixed{} && !(hanger.on_ground() && offset.y < tuning::kRunnerStep)) {
    shuffle_to_edge(tick, holder);
    hanger.velocity = {limit(lowered_hand(holder).x - offset.x, speed),
                       -std::min(speed, offset.y + 0.05_fx)};
    return;
  }
  // Level with the floor: both step back from the edge.
  const Fixed back = tuning::kKneelShuffle * -holder.facing;
  const bool has_room = has_floor_at(tick.solids, holder.body, back * 4);
  holder.body.velocity.x = has_room ? back : Fixed{};
  hanger.velocity = {back, tuning::kGravity};
}

void end_hang_when_over(const TickContext& tick, Vec2 offset) {
  const Link& link = tick.state.link;
  const Body& hanger = tick.follower().body;
  const bool is_up_beside = hanger.on_ground() && offset.y < tuning::kShoulderHeight &&
                            has_floor_at(tick.solids, hanger, 0.25_fx * tick.lead().facing);
  if (link.grip == Grip::Hauling && is_up_beside) tick.emit(tick.lead(), EventKind::Hauled);
  if (is_up_beside || !tick.lead().body.on_ground()) {
    set_grip(tick, Grip::Joined);
  } else if (link.grip == Grip::Hauling && !within(tuning::kHaulTimeout, link.since, tick.now)) {
    set_grip(tick, offset.y < tuning::kShoulderHeight ? Grip::Joined : Grip::Hanging);
  }
}

void prompt_hauling(const Solids& /*solids*/, const State& state, const Runner& runner,
                    Prompts& prompts) {
  if (can_haul(state.link)) prompts.push_back({Action::Haul, runner.body.place()});
}

}  // namespace handfast
