#pragma once

#include "common/level/object.hpp"

// The parts of the inspector that are drawn and dragged rather than typed. Each changes a copy of
// the object's settings, and returns whether it did.

namespace handfast::editor {

// Whether one of these stands in for the property's plain row.
[[nodiscard]] bool has_diagram(ObjectClass kind, Property key);

// A button for each shape. Any choice before the shapes, such as "usual", gets one too.
bool edit_shape(Object& settings, const PropertySpec& shape);
// The shape, with a bar on each side that turns it solid or not.
bool edit_solid_sides(Object& settings);
bool edit_hitbox_split(Object& settings);
bool edit_damage_ramp(Object& settings);
bool edit_damage_curve(Object& settings);
// `span` is the distance between its anchors.
bool edit_hang(Object& settings, Fixed span);

}  // namespace handfast::editor
