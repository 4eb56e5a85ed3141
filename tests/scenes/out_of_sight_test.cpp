#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

#include "common/authoring/terrain.hpp"
#include "common/sim/queries.hpp"
#include "common/sim/save/save.hpp"
#include "tests/scenes/far_streets.hpp"

namespace handfast {
namespace {

using namespace far_streets;
using enum ObjectClass;

Street storey(std::string name, int base, Box floor, const char* below) {
  Street street{.name = std::move(name), .size = point(40, 200), .blocks = {{polygon_of(floor)}}};
  street.base_height = Fixed::from_int(base);
  street.edges = exposed_edges(street.blocks);
  if (below == nullptr) return street;
  Object drop = Prop::in(Drop, street.name + "_drop", rectangle(10, 199, 30, 1));
  drop.set_text(Property::To, below);
  drop.set_numbers(Property::At, {25_fx});
  street.objects.push_back(drop);
  return street;
}

// A crate on a ledge, over a shaft through two more streets that ends on a plate.
World shaft() {
  std::vector<Street> streets{storey("top", 400, rectangle(0, 190, 10, 10), "middle"),
                              storey("middle", 200, rectangle(0, 190, 5, 10), "bottom"),
                              storey("bottom", 0, rectangle(0, 190, 40, 10), nullptr)};
  streets[0].objects.push_back(Prop::at(Checkpoint, "start", 3, 190));
  streets[0].objects.push_back(
      Prop::in(Crate, "crate", rectangle(7, 188, 2, 2)).with(Property::Global));
  streets[2].objects.push_back(Prop::in(Plate, "plate", rectangle(10, 189.75, 30, 0.25)));
  return World::assemble("shaft", std::move(streets)).value();
}

TEST(OutOfSight, ACrateFallsThroughSleepingStreetsEvenAcrossASave) {
  const World world = shaft();
  const Object& falling = *world.find_object("crate");
  State state = initial_state(world, world.start());
  Events events;
  const auto run = [&](State& room, Stick stick, auto&& is_done) {
    const Input input = next_input({}, {.stick = stick});
    for (int tick = 0; tick < 3000 && !is_done(); ++tick)
      step(world, room, {{input, input}}, events);
    ASSERT_TRUE(is_done());
  };
  ASSERT_FALSE(state.is_awake(2));
  run(state, {Stick::kFull, 0}, [&] { return locate(world, state, falling).position.y > 190_fx; });
  run(state, {-Stick::kFull, 0}, [&] { return locate(world, state, falling).street == 1; });
  State resumed = restore(world, take_save(world, state)).state;

  for (State* room : {&state, &resumed}) {
    run(*room, {}, [&] { return room->parked.size() == 1; });
    EXPECT_EQ(room->crates.size(), 0U);
    EXPECT_TRUE(room->devices.get(world.find_object("plate")->id).on);
  }
  const Place rest = locate(world, state, falling);
  EXPECT_EQ(rest.street, 2);
  EXPECT_EQ(rest.position.y, 190_fx);
  EXPECT_EQ(locate(world, resumed, falling), rest);
}

TEST(OutOfSight, AStackThatStraddlesASeamStaysAsItWas) {
  Scene scene{layout(
      {crate("lower", kSeam - 0.2).with(Property::Global),
       Prop::in(Crate, "upper", rectangle(kSeam - 0.3, kFloor - 2, 1, 1)).with(Property::Global)})};
  run_to(scene, 40);
  const int landings = scene.count(EventKind::CrateLanded);
  scene.watch([&] {
    ASSERT_EQ(scene.position("lower"), point(kSeam - 0.2, kFloor));
    ASSERT_EQ(scene.position("upper").y, Fixed::nearest(kFloor - 1));
  });
  scene.hold_both(kRight, 35);
  scene.hold_both(kRight | kJump, 400);
  scene.hold_both(kNothing, 600);
  ASSERT_GT(scene.x(kPlayer1), 90);
  EXPECT_EQ(scene.count(EventKind::CrateLanded), landings);
}

}  // namespace
}  // namespace handfast
