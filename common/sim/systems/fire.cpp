#include "common/sim/systems/fire.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory_resource>
#include <optional>
#include <string_view>

#include "common/sim/awake_devices.hpp"
#include "common/sim/enemy_hits.hpp"
#include "common/sim/nearby.hpp"
#include "common/sim/systems/devices.hpp"
#include "common/sim/trace.hpp"
#include "common/sim/triggers.hpp"
#include "common/sim/tuning/tools.hpp"

namespace handfast {
namespace {

constexpr std::string_view kWorldsOwnFire = "fire";

bool is_effect(const Object* object) {
  return object != nullptr && object->kind == ObjectClass::DamageEffect;
}

EntityId effect_at(const World& world, Place place) {
  const Box spot{place.position, place.position};
  const Object* found = world.find_object(kWorldsOwnFire);
  for_each_object_near(world, place.street, spot, [&](const Object& object, Vec2 shift) {
    if (is_effect(&object) && object.name != kWorldsOwnFire && touches(object.area + shift, spot)) {
      found = &object;
    }
  });
  return is_effect(found) ? found->id : kNoEntity;
}

void scorch_enemies(const TickContext& tick, const Blast& blast, const DamageEffect& effect) {
  std::array<std::byte, 1024> storage;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  std::pmr::monotonic_buffer_resource memory{storage.data(), storage.size()};
  std::optional<Dose> dose;
  for (const Exposure& exposure :
       enemies_around(tick.world, tick.state, {blast.street, blast.centre}, effect.outer_radius,
                      Role::Alchemist, &memory)) {
    if (!dose) dose = effect.dose_at(tick.now - blast.began_at);
    const Fixed damage = dose->at(effect.multiplier_at(exposure.distance));
    if (damage > Fixed{}) scorch(tick, exposure, damage);
  }
}

void kindle_props(const TickContext& tick, const Blast& blast, const DamageEffect& effect) {
  const Vec2 centre = blast.centre;
  const Box region = grown({centre, centre}, {effect.outer_radius, effect.outer_radius});
  for_each_object_near(tick.world, blast.street, region, [&](const Object& prop, Vec2 shift) {
    const auto kindling = kindling_of(prop, tick.state);
    if (!kindling || !touches(*kindling + shift, region)) return;
    const Box box = *kindling + shift;
    const Vec2 nearest{std::clamp(centre.x, box.min.x, box.max.x),
                       std::clamp(centre.y, box.min.y, box.max.y)};
    if (effect.multiplier_at(length(nearest - centre)) < tuning::kKindlingMultiplier ||
        !is_in_sight(tick.solids, {blast.street, centre}, nearest, prop.id)) {
      return;
    }
    snap(tick, prop);
    tick.emit(prop.id, tick.state.devices[prop.id].events, EventKind::CaughtFire,
              {blast.street, nearest});
  });
}

void burn_away(const TickContext& tick, const Object& thicket) {
  const Tick lit_at = awake_device(tick.state, thicket).broke_at;
  if (lit_at != kNever && !within(tuning::kBurnTicks, lit_at, tick.now)) {
    switch_to(tick, thicket, true);
  }
}

}  // namespace

DamageEffect effect_of(const World& world, const Blast& blast) {
  const Object* object = world.find_object(blast.effect);
  return is_effect(object) ? damage_effect_of(*object) : usual_fire();
}

void start_fire(const TickContext& tick, EntityId id, Place place) {
  tick.state.spawned.blasts[id] = {place.street, place.position, tick.now,
                                   effect_at(tick.world, place)};
}

void burn(const TickContext& tick) {
  Table<Blast>& blasts = tick.state.spawned.blasts;
  blasts.erase_if([&](const auto& row) {
    return !within(effect_of(tick.world, row.value).duration(), row.value.began_at, tick.now);
  });
  for (const auto& [id, blast] : blasts) {
    const DamageEffect effect = effect_of(tick.world, blast);
    scorch_enemies(tick, blast, effect);
    kindle_props(tick, blast, effect);
  }
  update_each(tick, ObjectClass::Thicket, burn_away);
}

}  // namespace handfast
