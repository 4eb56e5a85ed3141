#include "common/sim/systems/lighting.hpp"

#include "common/sim/awake_devices.hpp"
#include "common/sim/lanterns.hpp"
#include "common/sim/story.hpp"
#include "common/sim/systems/devices.hpp"
#include "common/sim/systems/lookout.hpp"
#include "common/sim/tuning/story.hpp"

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

// More than all the places from which a lantern would reach it.
Box surroundings_of(const Object& ledge) {
  const Fixed reach = ledge.number(Property::Reach) + tuning::kLanternHeight;
  return grown(ledge.area, {reach, reach});
}

void update_ledge(const TickContext& tick, const Object& ledge) {
  const bool is_lit = lights_on(tick.world, tick.state, ledge) >= ledge.whole(Property::Lanterns);
  if (is_lit) switch_to(tick, ledge, true);
  if (!awake_device(tick.state, ledge).on) return;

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
  Lookout lookout{tick};
  for_each_awake(tick.world, tick.state, ObjectClass::LanternStand, [&](const Object& stand) {
    if (lookout.sees_anyone_at(stand)) update_stand(tick, stand);
  });
  for_each_awake_device(
      tick, ObjectClass::LightLedge, [&](const Object& ledge, const Device& device) {
        if (device.on || lookout.sees_anyone_in(ledge.street, surroundings_of(ledge)))
          update_ledge(tick, ledge);
      });
}

}  // namespace handfast
