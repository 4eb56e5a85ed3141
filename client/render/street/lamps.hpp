#pragma once

#include "client/render/modeller.hpp"
#include "client/render/patch.hpp"

// Street lamps, and lanterns on chains.

namespace handfast::render {

constexpr bool is_lamp(const Object& object) {
  return object.kind == ObjectClass::Lamp || object.kind == ObjectClass::Lantern;
}

Light light_of(const World& world, const Object& lamp);
void model_lamp(Patch& patch, const World& world, const Object& lamp, Detail detail = Detail::Fine);

// The glass and its cap, about the flame.
void model_lantern(const Modeller& model);

}  // namespace handfast::render
