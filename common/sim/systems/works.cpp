#include "common/sim/systems/works.hpp"

#include "common/sim/prop_shapes.hpp"
#include "common/sim/systems/devices.hpp"
#include "common/sim/systems/undoing.hpp"
#include "common/sim/tracks.hpp"

namespace handfast {
namespace {

void update_siding(const TickContext& tick, const Object& siding) {
  const bool is_set = is_powered(tick.state, siding);
  switch_to(tick, siding, is_set);

  const Object& platform = tick.world.object(siding.subject);
  const Device before = tick.state.devices.get(platform.id);
  if (before.diverted == is_set) return;
  const auto spent =
      ticks_before_junction(platform, before.diverted, travelled(platform, before, tick.now));
  if (!spent) return;

  note_device(tick, platform);
  Device& device = tick.state.devices[platform.id];
  device.diverted = is_set;
  device.since = tick.now;
  device.run = *spent;
  tick.emit(platform.id, device.events, EventKind::Diverted,
            {siding.street, siding.points.front()});
}

void announce_wall(const TickContext& tick, const Object& wall) {
  const Device* found = tick.state.devices.awake.find(wall.id);
  if (found == nullptr || is_at_rest(wall, *found, tick.now - 1)) return;
  const Ticks slid = wall_ticks_slid(wall, *found, tick.now);
  const bool has_moved = slid != wall_ticks_slid(wall, *found, tick.now - 1);
  const bool will_move = slid != wall_ticks_slid(wall, *found, tick.now + 1);
  if (has_moved == will_move) return;

  Device& device = tick.state.devices[wall.id];
  tick.emit(wall.id, device.events, will_move ? EventKind::WallMoved : EventKind::WallStopped,
            {wall.street, wall_box(wall, device, tick.now).foot()});
}

}  // namespace

void run_works(const TickContext& tick) {
  update_each(tick, ObjectClass::Siding, update_siding);
  update_each(tick, ObjectClass::ShiftingWall, announce_wall);
}

}  // namespace handfast
