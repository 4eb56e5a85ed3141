#include "common/sim/systems/ladders.hpp"

#include "common/sim/movement.hpp"
#include "common/sim/nearby.hpp"
#include "common/sim/prop_shapes.hpp"
#include "common/sim/systems/jumping.hpp"
#include "common/sim/systems/runners.hpp"

namespace handfast {
namespace {

struct Ladder {
  EntityId id = kNoEntity;
  Box box;  // in the runner's street
};

// A ladder within the runner's grasp, or under their feet.
std::optional<Ladder> ladder_at(const World& world, const State& state, const Body& body) {
  const Box grasp = grown(box_on(body.position, {0.25_fx, tuning::kShoulderHeight}), {{}, 0.01_fx});
  std::optional<Ladder> found;
  const auto try_grasp = [&](const Object& object, Vec2 shift) {
    const auto box = ladder_box(object, state);
    if (!found && box && overlaps(*box + shift, grasp)) found = Ladder{object.id, *box + shift};
  };
  for_each_near(world, ObjectClass::Ladder, body.street, grasp, try_grasp);
  for_each_near(world, ObjectClass::Bridge, body.street, grasp, try_grasp);
  return found;
}

// The one test behind both the action and its prompt.
std::optional<Ladder> ladder_to_take(const World& world, const State& state, const Runner& runner,
                                     bool upwards) {
  if (!has_free_hands(state, runner) || has_just_let_go(runner, state.tick)) return std::nullopt;
  const auto ladder = ladder_at(world, state, runner.body);
  if (!ladder) return std::nullopt;
  const Fixed feet = runner.body.position.y;
  const bool leads_that_way = upwards ? feet > ladder->box.min.y : feet < ladder->box.max.y;
  return leads_that_way ? ladder : std::nullopt;
}

}  // namespace

void try_ladder(const TickContext& tick, Runner& runner) {
  const Stick stick = tick.controls_of(runner).stick;
  if ((!is_up(stick) && !is_down(stick)) || runner.hand.kneel != Kneel::No) return;
  const auto ladder = ladder_to_take(tick.world, tick.state, runner, is_up(stick));
  if (!ladder) return;
  tick.set_motion(runner, Motion::OnLadder, ladder->id);
  runner.body.velocity = {};
  runner.body.ground = kNoEntity;
  runner.jump = {};
}

void climb_ladder(const TickContext& tick, Runner& runner) {
  Body& body = runner.body;
  const Stick stick = tick.controls_of(runner).stick;
  const int way = static_cast<int>(is_down(stick)) - static_cast<int>(is_up(stick));
  const auto ladder = ladder_at(tick.world, tick.state, body);
  const bool steps_off = way == 0 && std::abs(stick.x) == Stick::kFull &&
                         !within(tuning::kDropTicks, runner.motion_since, tick.now);
  if (!ladder || steps_off || wants_jump(runner, tick.now)) {
    tick.set_motion(runner, Motion::Free);
    runner.jump.left_ground_at = runner.jump.let_go_at = tick.now;
    body.velocity = {};
    return;
  }

  Build build = kRunnerBuild;
  build.ignoring.thin_floors = true;
  const Fixed to_top = ladder->box.min.y - body.position.y;
  const Fixed to_foot = std::max(ladder->box.max.y - body.position.y, Fixed{});
  body.velocity.y = std::min(std::max(tuning::kLadderSpeed * way, to_top), to_foot);
  Mover mover{tick.solids, body, build};
  mover.shift({limit(ladder->box.centre().x - body.position.x, tuning::kLadderSpeed), {}});
  const bool is_stopped = !mover.shift({{}, body.velocity.y}) || body.velocity.y == to_foot;
  if ((way > 0 && is_stopped) || (way < 0 && body.position.y == ladder->box.min.y)) {
    tick.set_motion(runner, Motion::Free);
    body.velocity = {};
    Mover{tick.solids, body}.find_ground(0.01_fx);
  }
}

void prompt_ladders(const Solids& solids, const State& state, const Runner& runner,
                    Prompts& prompts) {
  if (const auto ladder = ladder_to_take(solids.world(), state, runner, true)) {
    const Vec2 rung{ladder->box.centre().x, runner.body.position.y - tuning::kRunnerSize.y};
    prompts.push_back({Action::Climb, {runner.body.street, rung}});
  }
}

}  // namespace handfast
