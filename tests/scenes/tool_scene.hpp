#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "common/level/breeds.hpp"
#include "common/sim/flight.hpp"
#include "common/sim/tuning.hpp"
#include "tests/kit/scene.hpp"
#include "tests/kit/scene_props.hpp"

// Playing a scene with potions and shots. Until they trade, player 1 is the alchemist.

namespace handfast {

constexpr Seat kAlchemist = kPlayer1;
constexpr Seat kStriker = kPlayer2;

// Holds the button, with the mouse on a point of the picture.
inline void aim_at(Scene& scene, Seat seat, Vec2 target) {
  const Vec2 way = target - scene.position(seat) + Vec2{{}, tuning::kShoulderHeight};
  const auto steps = [](Fixed tiles) {
    return static_cast<std::int8_t>((tiles * Aim::kStepsPerTile + 0.5_fx).floor());
  };
  scene.aim(seat, {steps(way.x), steps(way.y)});
  scene.hold(seat, kTool, 1);
}

// Ends on the tick on which it leaves.
inline void let_fly(Scene& scene, Seat seat, Keys still_held = kNothing) {
  scene.hold(seat, still_held, 1);
  while (scene.runner(seat).tool.is_aiming()) scene.wait(1);
}

inline void send_at(Scene& scene, Seat seat, Vec2 target) {
  aim_at(scene, seat, target);
  let_fly(scene, seat);
}

inline void send_towards(Scene& scene, Seat seat, Keys direction) {
  scene.aim(seat, {});
  scene.hold(seat, kTool | direction, 1);
  let_fly(scene, seat, direction);
  scene.hold(seat, kNothing);
}

inline void choose_stone(Scene& scene) {
  scene.command(kAlchemist, Command::CyclePotion);
  scene.wait(1);
}

// The places of the one projectile in the air, on each tick until it has ended.
inline std::vector<Place> follow_flight(Scene& scene) {
  std::vector<Place> places;
  for (const State& state = scene.state(); state.spawned.projectiles.size() > 0; scene.wait(1)) {
    places.push_back(place_at(state.spawned.projectiles.begin()->value, state.tick));
  }
  return places;
}

// An enemy that stands still, a tile wide, and too sturdy to be beaten.
inline Object dummy(std::string name, double x, double y) {
  const auto breeds = breeds_of(ObjectClass::Enemy);
  const auto index = std::ranges::find(breeds, "dummy", &Breed::name) - breeds.begin();
  return Prop::at(ObjectClass::Enemy, std::move(name), x, y)
      .with(Property::Breed, static_cast<std::int32_t>(index))
      .with(Property::Health, 1000_fx);
}

// An empty hall with a floor, and both runners on it.
inline Picture hall(std::size_t width, std::size_t height, std::size_t first, std::size_t second) {
  Picture picture(height - 1, std::string(width, '.'));
  picture.back()[first] = '1';
  picture.back()[second] = '2';
  picture.emplace_back(width, '#');
  return picture;
}

}  // namespace handfast
