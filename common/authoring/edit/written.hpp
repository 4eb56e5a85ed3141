#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "common/authoring/edit/figure.hpp"
#include "common/authoring/tiled/document.hpp"
#include "common/authoring/tiled/element.hpp"

// Objects and layers as they are written, in either syntax.

namespace handfast::edit {

// Every child of that name.
void erase(tiled::Node& node, std::string_view name);

// A map's or a group's, depth first, as the loader finds them.
std::vector<tiled::Node*> layer_nodes(tiled::Node& owner, tiled::Syntax syntax);
std::vector<const tiled::Node*> layer_nodes(const tiled::Node& owner, tiled::Syntax syntax);
// As XML has it, such as "objectgroup".
std::string_view layer_tag(const tiled::Node& layer, tiled::Syntax syntax);
bool is_layer(const tiled::Node& node, tiled::Syntax syntax);
// What holds the owner's "layers", "objects" or "tilesets". In XML, that is the owner itself.
tiled::Node& list_in(tiled::Node& owner, tiled::Syntax syntax, std::string_view list);

tiled::Node new_object(tiled::Syntax syntax, std::string_view class_name, std::string_view name);
tiled::Node new_layer(tiled::Syntax syntax, std::string_view tag, std::string_view name);
// For the loader to read. Throws a tiled::Fault.
tiled::Element element_of(const tiled::Node& object, tiled::Syntax syntax);

// Both go by any spelling of the name.
bool has_property(const tiled::Node& owner, std::string_view name);
void erase_property(tiled::Node& owner, std::string_view name);

// Pixels, rounded so that sums of tiles do not leave long tails of digits.
void set_pixels(tiled::Node& node, std::string_view name, double pixels);
// Adds pixels to its offset.
void shift_layer(tiled::Node& layer, Point by);
// `points` are from the object's position.
void set_shape(tiled::Node& object, tiled::Syntax syntax, Shape shape,
               const std::vector<Point>& points);

// With the fewest digits that read back as the same number, and no exponent.
std::string exact_text(double number);

// Absolute, and with no "." or "..".
std::filesystem::path in_full(const std::filesystem::path& path);
// How a file in `folder` names `file`.
std::string path_from(const std::filesystem::path& folder, const std::filesystem::path& file);
// Rewrites the paths in it, for a move from one map's file to another's.
void rebase_paths(tiled::Node& node, const std::filesystem::path& from,
                  const std::filesystem::path& to);
// Passes each of its properties that refers to an object through `renumber`.
void renumber_references(tiled::Node& node,
                         const std::function<std::int64_t(std::int64_t)>& renumber);

}  // namespace handfast::edit
