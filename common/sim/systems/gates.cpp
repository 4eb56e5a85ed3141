#include "common/sim/systems/gates.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "common/sim/crossing.hpp"
#include "common/sim/movement.hpp"
#include "common/sim/prop_shapes.hpp"
#include "common/sim/systems/passing.hpp"
#include "common/sim/tuning/ways.hpp"

namespace handfast {
namespace {

bool is_inside(const Way& gate, StreetId street, const Runner& runner) {
  const Vec2 feet = runner.body.position;
  return gate.kind == ObjectClass::Gate && runner.body.street == street && can_pass(runner) &&
         feet.x >= gate.area.min.x && feet.x <= gate.area.max.x &&
         overlaps(gate.area, runner_box(runner.body));
}

// A gate and its way back are the same place, so the heading decides which street that place is on.
const Way* gate_to_pass(const World& world, const State& state, const Runner& runner) {
  const Runner& partner = partner_of(state, runner);
  const StreetId street = runner.body.street;
  for (const Way& gate : world.street(street).ways) {
    if (!is_inside(gate, street, runner)) continue;
    const bool together = is_inside(gate, street, partner);
    const bool follows = partner.body.street == gate.to && state.link.grip == Grip::None;
    const Fixed speed = runner.body.velocity.x + (together ? partner.body.velocity.x : Fixed{});
    if ((together || follows) && gate.takes(sign(speed))) return &gate;
  }
  return nullptr;
}

// What the runners can see would otherwise vanish, and what they stand on with it.
void pass_stone_and_fire(const TickContext& tick, StreetId street, const Way& gate) {
  const auto pass = [&](StreetId& home, Vec2& position) {
    const auto there = home == street ? taken_along(tick.world, gate, position) : std::nullopt;
    if (!there) return;
    home = there->street;
    position = there->position;
  };
  for (auto& row : tick.state.spawned.outcrops) pass(row.value.street, row.value.root);
  for (auto& row : tick.state.spawned.blasts) pass(row.value.street, row.value.centre);
  if (tick.state.spawned.outcrops.size() > 0) tick.solids.gather(tick.state);
}

// Those in the gate, in a runner's hands, or in what is left of the street beyond it.
bool goes_along(const TickContext& tick, const Way& gate, EntityId id, const Body& crate) {
  Box region = gate.area;
  if (gate.rightwards) region.max.x += tuning::kOverlapReach;
  if (gate.leftwards) region.min.x -= tuning::kOverlapReach;
  const Fixed there = crate.position.x + gate.shift().x;
  const bool is_held = std::ranges::any_of(tick.state.runners, [&](const Runner& runner) {
    return runner.holding == id && runner.body.street == crate.street;
  });
  return there > Fixed{} && there < tick.world.street(gate.to).size.x &&
         (is_held || touches(region, crate_box(tick.world.object(id), crate)));
}

// The lowest first, so that each finds its ground. Searched afresh, since waking adds rows.
void pass_crates(const TickContext& tick, StreetId street, const Way& gate) {
  for (;;) {
    const Table<Crate>::Row* lowest = nullptr;
    for (const auto& row : tick.state.crates) {
      const Body& body = row.value.body;
      if (body.street != street || !goes_along(tick, gate, row.id, body)) continue;
      if (lowest == nullptr || body.position.y > lowest->value.body.position.y) lowest = &row;
    }
    if (lowest == nullptr) return;
    pass_crate(tick, lowest->id, {gate.to, lowest->value.body.position + gate.shift()});
  }
}

}  // namespace

void pass_gates(const TickContext& tick) {
  // A sling holds on to its post.
  if (tick.state.link.wind_up == WindUp::Sling) return;
  const auto runners = tick.runners();
  const std::array gates{gate_to_pass(tick.world, tick.state, *runners[0]),
                         gate_to_pass(tick.world, tick.state, *runners[1])};
  for (std::size_t i = 0; i < gates.size(); ++i) {
    if (gates[i] == nullptr) continue;
    Runner& runner = *runners[i];
    pass_stone_and_fire(tick, runner.body.street, *gates[i]);
    pass_crates(tick, runner.body.street, *gates[i]);
    pass_runner(tick, runner, *gates[i], runner.body.position + gates[i]->shift());
    tick.emit(runner, EventKind::PassedGate);
  }
}

void prompt_gates(const Solids& solids, const State& state, const Runner& runner,
                  Prompts& prompts) {
  const Runner& partner = partner_of(state, runner);
  const StreetId street = runner.body.street;
  // One who runs through is not waiting.
  if (partner.body.velocity.x != Fixed{}) return;
  for (const Way& gate : solids.world().street(street).ways) {
    if (!is_inside(gate, street, partner) || is_inside(gate, street, runner)) continue;
    const Fixed end = gate.rightwards ? gate.area.min.x : gate.area.max.x;
    const bool has_yet_to_pass = gate.takes(sign(end - runner.body.position.x));
    if (has_yet_to_pass) prompts.push_back({Action::PassGate, {street, gate.area.foot()}});
  }
}

}  // namespace handfast
