#pragma once

#include <memory>
#include <string>

#include "common/sim/queries.hpp"
#include "tests/kit/scene_props.hpp"
#include "tests/kit/scene_world.hpp"

namespace handfast::test {

// Two flat streets. Whoever runs right from `start` pushes the global `crate` through the
// checkpoint `further`, which is not open.
inline SceneLayout crate_street_layout() {
  SceneLayout layout{.picture = Picture(6, std::string(80, '.')), .seam = 50};
  layout.picture[4][3] = '1';
  layout.picture[5] = std::string(80, '#');
  layout.objects = {
      Prop::in(ObjectClass::Checkpoint, "further", rectangle(9, 3, 1, 2)),
      Prop::in(ObjectClass::Crate, "crate", rectangle(6, 4, 1, 1)).with(Property::Global)};
  return layout;
}

inline std::shared_ptr<const World> shared_world(const SceneLayout& layout) {
  return std::make_shared<const World>(world_from(layout).value());
}

inline std::shared_ptr<const World> crate_street() { return shared_world(crate_street_layout()); }

inline std::shared_ptr<const World> crate_street_without_crate() {
  SceneLayout layout = crate_street_layout();
  layout.objects.pop_back();
  return shared_world(layout);
}

constexpr Intent kPushing{.stick = {Stick::kFull, 0}};
constexpr Fixed kCrateHome = 6.5_fx;

inline Fixed crate_x(const World& world, const State& state) {
  return locate(world, state, *world.find_object("crate")).position.x;
}

}  // namespace handfast::test
