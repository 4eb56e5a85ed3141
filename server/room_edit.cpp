#include "server/room_edit.hpp"

#include <cmath>
#include <utility>
#include <vector>

#include "common/authoring/text.hpp"
#include "common/sim/movement.hpp"
#include "common/sim/queries.hpp"
#include "common/sim/systems/actor.hpp"
#include "common/sim/systems/crates.hpp"
#include "common/sim/systems/devices.hpp"
#include "common/sim/systems/enemies.hpp"
#include "common/sim/systems/respawning.hpp"
#include "common/sim/systems/streets.hpp"
#include "server/quoting.hpp"

namespace handfast {
namespace {

constexpr Fixed kNearEnoughToStand = 0.01_fx;
constexpr double kFurthestTiles = 10'000;

Error unknown(const std::string& what, std::string_view name,
              const std::vector<std::string_view>& known) {
  return {"the world has no " + what + " " + in_quotes(std::string{name}) +
          authoring::nearest_hint(name, known)};
}

Result<Place> place_of(const World& world, const RoomEdit& edit, StreetId present) {
  const auto street = edit.street.empty() ? present : world.find_street(edit.street);
  if (!street) {
    std::vector<std::string_view> names;
    for (const Street& each : world.streets()) names.emplace_back(each.name);
    return fail(unknown("street", edit.street, names));
  }
  const bool is_near = std::abs(edit.x) < kFurthestTiles && std::abs(edit.y) < kFurthestTiles;
  if (!is_near) return fail("that place is outside any street");
  return Place{*street, {Fixed::nearest(edit.x), Fixed::nearest(edit.y)}};
}

Result<> check_room(const TickContext& tick, const Body& body, const Build& build,
                    const std::string& name) {
  const Vec2 street = tick.world.street(body.street).size;
  if (body.position.x < Fixed{} || body.position.x > street.x || body.position.y > street.y) {
    return fail("that would put " + name + " outside the street");
  }
  tick.solids.gather(tick.state);
  if (tick.solids.is_inside(body.street, box_on(body.position, build.size), build.ignoring)) {
    return fail("that would put " + name + " inside something solid");
  }
  return {};
}

Result<> put_runner(const TickContext& tick, const RoomEdit& edit) {
  Runner& runner = tick.state.runners[edit.seat];
  const auto feet = place_of(tick.world, edit, runner.body.street);
  if (!feet) return fail(feet.error());
  interrupt(tick, runner, Motion::Free);
  runner.passage = {};
  runner.body = {.street = feet->street, .position = feet->position};
  wake_street(tick, feet->street);
  return check_room(tick, runner.body, kRunnerBuild, "runner " + std::to_string(edit.seat + 1))
      .map([&] {
        Mover{tick.solids, runner.body}.find_ground(kNearEnoughToStand);
      });
}

Result<> put_object(const TickContext& tick, const Object& object, const RoomEdit& edit) {
  const std::string name = in_quotes(object.name);
  const StreetId present = locate(tick.world, tick.state, object).street;
  const auto foot = place_of(tick.world, edit, present);
  if (!foot) return fail(foot.error());
  if (foot->street != object.street && !object.flag(Property::Global)) {
    return fail(name + " is not global, so it stays on its own street");
  }
  wake_street(tick, present);
  wake_street(tick, foot->street);
  const Body body{.street = foot->street, .position = foot->position};
  if (tick.state.crates.find(object.id) != nullptr) {
    return check_room(tick, body, build_of(object), name).map([&] {
      put_crate(tick, object, *foot);
    });
  }
  if (tick.state.enemies.find(object.id) == nullptr) {
    return fail("only a crate, an enemy or an ally can be moved, and " + name +
                " is none of them; draw it in the level");
  }
  const Actor actor{tick, object, tick.state.enemies[object.id]};
  return check_room(tick, body, actor.build(), name).map([&] { actor.self.body = body; });
}

Result<> set_switch(const TickContext& tick, const Object& object, bool is_on) {
  if (object.kind != ObjectClass::Flag && object.kind != ObjectClass::Lever) {
    return fail(in_quotes(object.name) + " is neither a flag nor a lever");
  }
  wake_street(tick, object.street);
  switch_to(tick, object, is_on);
  if (tick.state.devices.get(object.id).on != is_on) {
    return fail("a raised flag holds " + in_quotes(object.name) + " on");
  }
  wake_listeners(tick);
  return {};
}

Result<> make(const TickContext& tick, const RoomEdit& edit) {
  if (edit.kind == RoomEdit::Kind::PlaceRunner) return put_runner(tick, edit);
  return object_named(tick.world, edit.object).and_then([&](const Object* object) {
    return edit.kind == RoomEdit::Kind::PlaceObject ? put_object(tick, *object, edit)
                                                    : set_switch(tick, *object, edit.is_on);
  });
}

}  // namespace

Result<State> edited(const World& world, State state, const RoomEdit& edit) {
  Solids solids{world, state};
  Events unheard;
  const TickContext tick{world, state, solids, unheard, state.tick};
  return make(tick, edit).map([&] {
    muster_enemies(tick);  // sleepers get up only on the tick on which their street wakes
    return std::move(state);
  });
}

Result<const Object*> object_named(const World& world, std::string_view name) {
  if (const Object* object = world.find_object(name)) return object;
  std::vector<std::string_view> names;
  for (const Street& street : world.streets()) {
    for (const Object& object : street.objects) names.emplace_back(object.name);
  }
  return fail(unknown("object", name, names));
}

}  // namespace handfast
