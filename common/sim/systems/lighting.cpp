#include "common/sim/systems/lighting.hpp"

#include "common/sim/lanterns.hpp"
#include "common/sim/story.hpp"
#include "common/sim/systems/devices.hpp"

namespace handfast {
namespace {

void update_stand(const TickContext& tick, const Object& stand) {
  const bool gives = !stand.flag(Property::Takes);
  for (Runner* runner : tick.runners()) {
    if (runner->has_lantern == gives ||
        !is_within_area(tick.world, *runner, stand.street, stand.area)) {
      continue;
    }
    runner->has_lantern = gives;
    tick.emit(*runner, gives ? EventKind::TookLantern : EventKind::GaveUpLantern);
  }
}

void update_ledge(const TickContext& tick, const Object& ledge) {
  const bool is_lit = lights_on(tick.world, tick.state, ledge) >= ledge.whole(Property::Lanterns);
  if (is_lit) switch_to(tick, ledge, true);
  if (!tick.state.devices.get(ledge.id).on) return;

  Device& device = tick.state.devices[ledge.id];
  if (is_lit) {
    device.left_at = kNever;
  } else if (device.left_at == kNever) {
    device.left_at = tick.now;
  } else if (ledge_waning(ledge, device, tick.now) == 1_fx) {
    switch_to(tick, ledge, false);
  }
}

}  // namespace

void shine_lanterns(const TickContext& tick) {
  update_each(tick, ObjectClass::LanternStand, update_stand);
  update_each(tick, ObjectClass::LightLedge, update_ledge);
}

}  // namespace handfast
