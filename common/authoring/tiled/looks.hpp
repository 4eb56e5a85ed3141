#pragma once

#include <filesystem>

#include "common/authoring/tiled/element.hpp"
#include "common/authoring/tiled/map.hpp"

// What a file says about drawing. Both readers throw a Fault.

namespace handfast::tiled {

// The image of a tileset, a tile or a layer in `file`.
Image image_of(const Element& owner, const std::filesystem::path& file);

// What the element leaves unsaid is as in `inherited`.
Look look_of(const Element& element, const Look& inherited);

// The look of something inside a layer or a group.
Look operator*(const Look& outer, const Look& inner);

}  // namespace handfast::tiled
