#include "common/sim/systems/places.hpp"

#include <algorithm>

#include "common/sim/awake_devices.hpp"
#include "common/sim/story.hpp"
#include "common/sim/systems/devices.hpp"
#include "common/sim/systems/lookout.hpp"

namespace handfast {
namespace {

bool holds_who_it_wants(const TickContext& tick, const Object& place) {
  const auto has = [&](Role role) {
    return is_within_area(tick.world, tick.state.runner(role), place.street, place.area);
  };
  switch (place.choice<Who>(Property::Who)) {
    case Who::Either: return has(Role::Alchemist) || has(Role::Striker);
    case Who::Both: return has(Role::Alchemist) && has(Role::Striker);
    case Who::Alchemist: return has(Role::Alchemist);
    case Who::Striker: return has(Role::Striker);
    case Who::HandInHand:
      return tick.state.link.is_clasped() && has(Role::Alchemist) && has(Role::Striker);
  }
  return false;
}

bool is_met(const TickContext& tick, const Object& place) {
  return holds_who_it_wants(tick, place) && is_armed(tick.state, place);
}

void update_trigger(const TickContext& tick, const Object& trigger) {
  const bool met = is_met(tick, trigger);
  if (met || !trigger.flag(Property::Once)) switch_to(tick, trigger, met);
}

void update_keepsake(const TickContext& tick, const Object& keepsake) {
  const auto finds = [&](const Runner* runner) {
    return is_within_area(tick.world, *runner, keepsake.street, keepsake_box(keepsake));
  };
  if (std::ranges::any_of(tick.runners(), finds)) switch_to(tick, keepsake, true);
}

void update_ending(const TickContext& tick, const Object& ending) {
  if (!is_met(tick, ending) || tick.state.devices.get(ending.id).on) return;
  switch_to(tick, ending, true);
  Story& story = tick.state.story;
  story.finished = true;
  story.ending = ending.id;
  story.ended_at = tick.now;
}

}  // namespace

void touch_places(const TickContext& tick) {
  Lookout lookout{tick};
  for_each_awake_device(tick, ObjectClass::Trigger,
                        [&](const Object& trigger, const Device& device) {
                          if (device.on || lookout.sees_anyone_at(trigger))
                            update_trigger(tick, trigger);
                        });
  for_each_awake(tick.world, tick.state, ObjectClass::Keepsake, [&](const Object& keepsake) {
    if (lookout.sees_anyone_in(keepsake.street, keepsake_box(keepsake)))
      update_keepsake(tick, keepsake);
  });
  update_each(tick, ObjectClass::Ending, update_ending);
}

}  // namespace handfast
