#pragma once

#include <optional>
#include <string_view>

#include "client/editor/studio.hpp"

// Drawing objects and clips, and finding which one the pointer is on.

namespace handfast::editor {

enum class Emphasis : std::uint8_t { Plain, Hovered, Selected, Ghost };

void draw_figure(const Viewport& view, const edit::Figure& figure, std::optional<ObjectClass> kind,
                 Emphasis emphasis);
// With its tile, if it has one, and its name, unless that is empty.
void draw_item(const Viewport& view, TileImages& images, const edit::Item& item, Emphasis emphasis,
               std::string_view name);
// As it would lie with its corner there.
void draw_clip(const Viewport& view, TileImages& images, const edit::Clip& clip, Point corner);
// To fit a square on screen.
void draw_thumbnail(ImDrawList& draw, TileImages& images, const edit::Clip& clip, ImVec2 corner,
                    float side);

// What it covers on screen: a point has the pin that stands on it.
[[nodiscard]] Region cover_of(const Viewport& view, const edit::Figure& figure);
// Of those under the pointer, the smallest.
[[nodiscard]] edit::ItemPtr item_under_pointer(const Viewport& view,
                                               std::span<const edit::ItemPtr> items);

// Null unless that is all that the clip holds.
[[nodiscard]] const edit::TileRef* lone_tile(const edit::Clip& clip);
[[nodiscard]] const edit::NewObject* lone_object(const edit::Clip& clip);
[[nodiscard]] edit::Swatch swatch_of(ObjectClass kind);
// Labelled by what it holds.
[[nodiscard]] edit::Swatch swatch_of(edit::Clip clip);

}  // namespace handfast::editor
