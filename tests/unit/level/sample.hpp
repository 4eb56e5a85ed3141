#pragma once

#include <vector>

#include "common/level/world.hpp"
#include "common/math/shapes.hpp"

namespace handfast {

// Two joined streets that use every field: `west` has start, crate, bridge and lift, in that order,
// and `east` has a lever.
inline std::vector<Street> sample_streets() {
  Street west{.name = "west", .size = {32_fx, 16_fx}, .base_height = 2_fx, .next_name = "east"};
  west.path = Path{{.nodes = {{0, 0}, {20, 3}, {30, 10}}, .start_heading = {{1, 0}}}};
  west.blocks = {
      {polygon_of({{0_fx, 12_fx}, west.size}), {Material::Ice, true}},
      {make_shape(ShapeKind::Circle, {{9_fx, 9_fx}, {11_fx, 11_fx}}, kNoSolidSides), {}, 2}};
  west.edges = {{{0_fx, 12_fx}, {32_fx, 12_fx}, {Material::Ice, true}, true}};
  west.objects = {
      make_object(ObjectClass::Checkpoint, "start", box_on({2_fx, 12_fx}, {})),
      make_object(ObjectClass::Crate, "caisse à thé", box_on({5_fx, 12_fx}, {1_fx, 1_fx})),
      make_object(ObjectClass::Bridge, "bridge", {{12_fx, 6_fx}, {20_fx, 6_fx}}),
      make_object(ObjectClass::Platform, "lift", {{25_fx, 4_fx}, {25_fx, 8_fx}})};
  west.objects[1].set(Property::Heavy, 1);
  west.objects[2].points = {{12_fx, 6_fx}, {20_fx, 6_fx}};
  west.objects[2].wires = {{Property::CutBy, "lever"}};
  west.objects[3].points = {{25_fx, 4_fx}, {25_fx, 6_fx}, {25_fx, 8_fx}};
  west.objects[3].spacing = 2_fx;

  Street east{.name = "east", .size = {16_fx, 10_fx}};
  east.objects = {make_object(ObjectClass::Lever, "lever", box_on({3_fx, 8_fx}, {}))};
  return {west, east};
}

}  // namespace handfast
