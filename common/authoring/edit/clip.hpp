#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/authoring/edit/objects.hpp"
#include "common/authoring/edit/tilesets.hpp"

// Copy and paste, between any two maps.

namespace handfast::edit {

struct ClipTile {
  Cell cell;
  TileRef tile;
};

// One end of a wire: an object's name, and its property.
struct Listener {
  std::string name;
  std::string port;
};

struct ClipObject {
  NewObject object;             // with all that it inherits
  std::optional<TileRef> tile;  // of a tile object
  // Where it was copied from, if it was, so that what Settings cannot say is pasted too.
  MapPtr home;
  ItemPtr item;
  std::string known_as;             // the name that wires have for it, if it has none of its own
  std::vector<Listener> listeners;  // wired to it again if it was cut
};

// Tiles and objects, measured from its own top left corner.
struct Clip {
  int width = 0;
  int height = 0;
  std::vector<ClipTile> tiles;
  std::vector<ClipObject> objects;
};

Clip clip_of(const TileRef& tile);
// One of that class, with its usual figure.
Clip clip_of(ObjectClass kind);

// Those whose middle is in the box.
std::vector<ObjectRef> objects_in(const Project& project, std::string_view map, CellBox box);
// The layer's tiles in the box, if a layer is given, and those objects of the map. An empty box
// stands for the least one round the objects.
[[nodiscard]] Result<Clip> copy(const Project& project, std::string_view map,
                                std::optional<std::size_t> layer, CellBox box,
                                std::span<const ObjectRef> objects);
// With its corner there. Empty cells leave what is under them. A name that is taken gets a number,
// and wires within the clip follow. Tiles go to `layer`, or else to the terrain layer.
[[nodiscard]] Result<std::vector<ObjectRef>> paste(Project& project, std::string_view map,
                                                   std::optional<std::size_t> layer,
                                                   const Clip& clip, Point at);

// Moves objects of one street to another, by that much. They keep their names and all their wires.
[[nodiscard]] Result<std::vector<ObjectRef>> move_to_street(Project& project,
                                                            std::span<const ObjectRef> refs,
                                                            std::string_view street, Point by);

}  // namespace handfast::edit
