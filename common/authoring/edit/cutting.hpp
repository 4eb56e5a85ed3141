#pragma once

#include <optional>

#include "common/authoring/edit/map_file.hpp"

namespace handfast::edit {

// What lies between two x of an object that is terrain, and reaches between them. Nothing if that
// is not one figure that means the same: part of an ellipse, or two prongs of a polygon.
std::optional<Figure> terrain_between(const Item& item, double left, double right);

}  // namespace handfast::edit
