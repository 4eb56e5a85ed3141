#pragma once

#include <array>
#include <string_view>
#include <utility>

#include "common/authoring/tiled/map.hpp"

// Tiled's words, which the reader and the writers must agree on.

namespace handfast::tiled {

constexpr auto kLayerTags =
    std::to_array<std::string_view>({"layer", "objectgroup", "imagelayer", "group"});

// An object with none of these is a rectangle or a tile.
constexpr auto kShapeTags = std::to_array<std::pair<std::string_view, Shape>>({
    {"ellipse", Shape::Ellipse},
    {"capsule", Shape::Capsule},
    {"point", Shape::Dot},
    {"polygon", Shape::Polygon},
    {"polyline", Shape::Polyline},
    {"text", Shape::Text},
});

// An <image>'s attributes, and what JSON calls them as members of the image's owner.
constexpr auto kImageMembers = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"source", "image"},
    {"width", "imagewidth"},
    {"height", "imageheight"},
    {"trans", "transparentcolor"},
});

}  // namespace handfast::tiled
