#pragma once

#include "client/render/street/masonry.hpp"

namespace handfast::render {

// How far a hall reaches behind its street.
constexpr float kHallDepth = 24;

inline bool has_hall(const Object& object) {
  return object.kind == ObjectClass::Dark && object.flag(Property::Hall);
}

// The part of a dark place's hall that belongs to a stretch, in street space: rows of arches on
// columns, with walls all round that shut the city out.
void model_hall(const Modeller& model, const Street& street, const Object& dark, Stretch stretch);

}  // namespace handfast::render
