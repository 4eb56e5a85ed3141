#include <utility>
#include <vector>

#include "common/level/breeds.hpp"
#include "common/level/classes/rows.hpp"

namespace handfast::rows {
namespace {

PropertySpec breed(ObjectClass kind, Words name) {
  std::vector<Words> names;
  for (const Breed& each : breeds_of(kind)) names.push_back(each.name);
  return choice(Property::Breed, name, std::move(names), "How it looks and behaves.");
}

PropertySpec hitbox_shape() {
  std::vector<Words> shapes = shape().choices;
  shapes.insert(shapes.begin(), "usual");
  return choice(Property::HitShape, "hitbox", std::move(shapes), "The shape of its main hitbox.");
}

PropertySpec beat(Fixed fallback) {
  return number(Property::Beat, "beat", fallback, 0_fx, 24_fx,
                "How far it goes to either side, in tiles.");
}

}  // namespace

std::vector<ClassSpec> enemies() {
  using enum Property;
  // clang-format off
  return {
    {ObjectClass::Enemy, "enemy", Geometry::Spot, true,
     "One of the city's watch. It is on once it is beaten.",
     {breed(ObjectClass::Enemy, "kind"), side("The way that it faces at first."), beat(6_fx),
      number(Health, "health", 0_fx, 0_fx, 1000_fx, "A shot takes 1. With 0 it has its kind's."),
      wired_to("Switches that rouse it. With none it is always awake."), needs_all(), inverted(),
      hitbox_shape(), flag(SolidTop, "solid_top", true, "Its main hitbox can be hit from above."),
      flag(SolidRight, "solid_front", true, "It can be hit from the front."),
      flag(SolidBottom, "solid_bottom", true, "It can be hit from below."),
      flag(SolidLeft, "solid_back", true, "It can be hit from behind."),
      numbers(SplitColumns, "columns", 0_fx, 1_fx,
              "One or two lines that split it, from 0 at its back to 1 at its front."),
      numbers(SplitRows, "rows", 0_fx, 1_fx, "Likewise, from 0 at its top to 1 at its bottom."),
      numbers(SplitBoxes, "boxes", -16_fx, 16_fx,
              "Instead of lines: the x, y, width and height of each box, in the same measure."),
      text(PartResponses, "responses",
           "For each part, row by row or box by box: hurt, weak_point, deflect, absorb or ignore.")},
     check_hitbox},
    {ObjectClass::Ally, "ally", Geometry::Spot, true,
     "Greets a runner, walks to a bridge that is wired to it, and cranks. It is on from then.",
     {breed(ObjectClass::Ally, "trade"), side("The way that it faces at first."), beat(12_fx),
      wired_to("Switches that free it to help. With none it is always free."), needs_all(),
      inverted()}},
  };
  // clang-format on
}

}  // namespace handfast::rows
