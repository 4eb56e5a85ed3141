#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>
#include <string_view>

#include "common/level/breeds.hpp"
#include "common/sim/enemy_hits.hpp"
#include "tests/kit/scene.hpp"
#include "tests/kit/scene_props.hpp"

namespace handfast {

constexpr int kFacingLeft = 1;  // as Property::Side

// An enemy of this kind, named "foe".
inline Prop foe(std::string_view kind, double x, double y) {
  const auto breeds = breeds_of(ObjectClass::Enemy);
  const auto found = std::ranges::find(breeds, kind, &Breed::name);
  if (found == breeds.end()) throw std::invalid_argument{"no kind is named " + std::string{kind}};
  return Prop::at(ObjectClass::Enemy, "foe", x, y)
      .with(Property::Breed, static_cast<std::int32_t>(found - breeds.begin()));
}

inline Enemy foe_in(const World& world, const State& state, std::string_view name = "foe") {
  return state.enemies.get(world.find_object(name)->id);
}
inline Enemy foe_in(const Scene& scene, std::string_view name = "foe") {
  return foe_in(scene.world(), scene.state(), name);
}

constexpr int kArenaFloor = 9;

// A level floor 60 long, with the runners at these columns.
inline Picture arena(std::size_t first, std::size_t second) {
  Picture picture(kArenaFloor, std::string(60, '.'));
  picture.back()[first] = '1';
  picture.back()[second] = '2';
  picture.emplace_back(60, '#');
  return picture;
}

// Lets a test deal damage to a state between ticks, as a shot or a fire would during one.
inline Events between_ticks(const World& world, State& state, auto&& deal) {
  Solids solids{world, state};
  Events events;
  deal(TickContext{world, state, solids, events, state.tick});
  return events;
}

}  // namespace handfast
