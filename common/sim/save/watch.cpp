#include "common/sim/save/watch.hpp"

#include <cstdint>
#include <initializer_list>

#include <algorithm>
#include "common/base/random.hpp"
#include "common/sim/kept.hpp"
#include "common/sim/story.hpp"

namespace handfast {
namespace {

std::uint64_t digest_of_awake(const World& world, const State& state) {
  std::uint64_t digest = 1;
  const auto add = [&](std::initializer_list<std::int64_t> values) {
    for (const std::int64_t value : values) {
      digest = scramble(digest + static_cast<std::uint64_t>(value));
    }
  };
  add({state.progress.checkpoint, static_cast<std::int64_t>(state.runners[0].role)});
  // The clock is worth a write only now and then.
  constexpr Ticks kTimeStep = 30 * kTicksPerSecond;
  const Story& story = state.story;
  add({story.finished ? 1 : 0, story.district, story.timed_since,
       district_time(state, story.district).ticks / kTimeStep,
       static_cast<std::int64_t>(state.walked.size()),
       std::ranges::count_if(state.runners, &Runner::has_lantern)});
  for (const auto& [id, crate] : state.crates) {
    const Object& object = world.object(id);
    const Body& body = crate.body;
    if (!object.flag(Property::Global) || body.place() == object.place()) continue;
    add({id, body.street, body.position.x.raw, body.position.y.raw, body.velocity.x.raw,
         body.velocity.y.raw});
  }
  // Pacing its beat is not worth a write every moment.
  for (const auto& [id, enemy] : state.enemies) {
    if (!world.object(id).flag(Property::Global)) continue;
    add({id, enemy.wounds.raw, enemy.body.street, enemy.body.position.y.floor()});
  }
  for (const auto& [id, device] : state.devices) {
    if (!is_remembered(world, state, world.object(id))) continue;
    add({id, device.on ? 1 : 0, device.run, device.broke_at});
  }
  return digest;
}

}  // namespace

bool SaveWatch::has_changed(const World& world, const State& state) {
  const std::uint64_t digest = digest_of_awake(world, state);
  if (digest == awake_digest_ && parked_.shares_rows_with(state.parked) &&
      devices_.shares_rows_with(state.devices.asleep) && undo_.shares_rows_with(state.undo)) {
    return false;
  }
  awake_digest_ = digest;
  parked_ = state.parked;
  devices_ = state.devices.asleep;
  undo_ = state.undo;
  return true;
}

}  // namespace handfast
