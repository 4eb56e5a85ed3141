#pragma once

#include <algorithm>
#include <string_view>
#include <utility>

#include "common/sim/queries.hpp"
#include "tests/scenes/foes.hpp"

namespace handfast {

// A scene whose state a test arranges by hand, where playing up to it would hide the point.
struct Staged {
  explicit Staged(SceneLayout layout) : scene{std::move(layout)}, state{scene.state()} {}

  [[nodiscard]] const World& world() const { return scene.world(); }
  [[nodiscard]] EntityId id(std::string_view name) const { return world().find_object(name)->id; }
  [[nodiscard]] Place place(std::string_view name) const {
    return locate(world(), state, *world().find_object(name));
  }
  [[nodiscard]] bool is_on(std::string_view name) const { return state.devices.get(id(name)).on; }
  [[nodiscard]] int count(EventKind kind) const {
    return static_cast<int>(std::ranges::count(events, kind, &Event::kind));
  }

  // Both players do the same.
  void run(Ticks ticks, const Intent& intent = {}) {
    for (; ticks > 0; --ticks) {
      for (Input& input : inputs.seats) input = next_input(input, intent);
      step(world(), state, inputs, events);
    }
  }

  void put_runners(Place at) {
    for (Runner& runner : state.runners) runner.body = {at.street, at.position};
  }

  // Full grown, straight up from a floor.
  EntityId put_stone(Vec2 root, Ticks lasts) {
    const EntityId stone = spawned_entity(Role::Alchemist, 0);
    state.spawned.outcrops[stone] = {.root = root,
                                     .heading = {{}, -1_fx},
                                     .growth = Outcrop::kFullGrowth,
                                     .began_at = state.tick,
                                     .crumbles_at = state.tick + lasts};
    return stone;
  }

  void wound(std::string_view name) {
    between_ticks(world(), state, [&](const TickContext& tick) {
      land_hit(tick, {.enemy = id(name), .response = Response::Hurt}, 1_fx);
    });
  }

  Scene scene;
  State state;
  TickInputs inputs;
  Events events;
};

}  // namespace handfast
