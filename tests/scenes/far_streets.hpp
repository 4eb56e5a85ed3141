#pragma once

#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

#include "tests/kit/scene.hpp"
#include "tests/kit/scene_props.hpp"

// A floor at y = 6 through two streets, so long that one sleeps while the runners are in the other.

namespace handfast::far_streets {

constexpr int kSeam = 50;
constexpr double kFloor = 6;

inline SceneLayout layout(std::vector<Object> objects) {
  const std::string air(120, '.');
  return {.picture = {air, air, air, air, air, "..12" + air.substr(4), std::string(120, '#'), air,
                      air, air},
          .objects = std::move(objects),
          .seam = kSeam};
}

inline Prop spot(ObjectClass kind, std::string name, double x) {
  return Prop::at(kind, std::move(name), x, kFloor);
}
inline Prop crate(std::string name, double x) {
  return Prop::in(ObjectClass::Crate, std::move(name), rectangle(x - 0.5, kFloor - 1, 1, 1));
}
inline Prop plate(std::string name, double x) {
  return Prop::in(ObjectClass::Plate, std::move(name), rectangle(x - 1, kFloor - 0.25, 2, 0.25));
}
// These two are under the floor, where they are in nobody's way.
inline Prop door(std::string name, double x) {
  return Prop::in(ObjectClass::Door, std::move(name), rectangle(x, 9, 1, 1));
}
inline Prop bridge(std::string name, double x) {
  return Prop::bridge(std::move(name), point(x, 8), point(x + 6, 8));
}

// Both runners run there and stop, jumping over any crate on the way.
inline void run_to(Scene& scene, double x) {
  const auto steer = [&](Seat seat) {
    const double way = x - scene.x(seat);
    const Keys keys = way > 0.7 ? kRight : way < -0.7 ? kLeft : kNothing;
    const Runner& runner = scene.runner(seat);
    bool is_blocked = false;
    for (const auto& row : scene.state().crates) {
      const double ahead =
          scene.position(scene.world().object(row.id).name).x.to_double() - scene.x(seat);
      is_blocked = is_blocked || (ahead * way > 0 && ahead < 2.5 && ahead > -2.5);
    }
    const bool holds_jump = runner.input.holds(Button::Jump);
    const bool jumps = runner.body.on_ground() ? is_blocked && !holds_jump : holds_jump;
    scene.hold(seat, keys | (jumps && keys != kNothing ? kJump : kNothing));
    return keys == kNothing && runner.body.on_ground();
  };
  ASSERT_TRUE(scene.wait_until(
      [&] {
        const bool first = steer(kPlayer1);
        return steer(kPlayer2) && first;
      },
      2000));
  scene.hold_both(kNothing, 20);
}

// To the far end of the other street, until this one sleeps.
inline void leave(Scene& scene, StreetId street) {
  run_to(scene, street == 0 ? 100 : 2);
  ASSERT_TRUE(scene.wait_until([&] { return !scene.state().is_awake(street); }));
}

inline void use(Scene& scene) {
  scene.hold(kPlayer1, kUse, 1);
  scene.hold(kPlayer1, kNothing, 40);
}

// Both push it to the right, and let it come to rest.
inline void push_past(Scene& scene, const char* name, double x) {
  scene.hold_both(kRight);
  ASSERT_TRUE(scene.wait_until([&] { return scene.position(name).x.to_double() > x; }, 2000));
  scene.hold_both(kNothing, 30);
}

inline void restart(Scene& scene) {
  scene.command(kPlayer1, Command::RestartSection);
  scene.command(kPlayer2, Command::RestartSection);
  ASSERT_TRUE(scene.wait_for(EventKind::Restarted, 1));
  scene.wait(40);
}

}  // namespace handfast::far_streets
