#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "common/authoring/edit/map_file.hpp"
#include "common/authoring/tiles.hpp"
#include "common/level/terrain.hpp"

// What a map's gids stand for.

namespace handfast::edit {

// A tile, apart from any map.
struct TileRef {
  std::filesystem::path tileset;  // its file, or that of the map in which it is embedded
  std::string embedded_name;      // only for an embedded tileset
  std::uint32_t id = 0;           // with its flips

  bool operator==(const TileRef&) const = default;
};

// The game's own terrain.tsx.
[[nodiscard]] Result<std::filesystem::path> terrain_tileset();

// Nothing for an empty cell, or a gid that no tileset has.
std::optional<TileRef> tile_ref(const MapFile& map, Gid gid);
// Adds the tile's tileset to the map if it lacks it. `home` is the map that an embedded one comes
// from, if that is at hand, and otherwise its file is read.
[[nodiscard]] Result<Gid> adopt_tile(MapFile& map, const TileRef& tile,
                                     const MapFile* home = nullptr);
// For showing a palette's tiles. `home` is as above.
[[nodiscard]] Result<std::shared_ptr<const tiled::Tileset>> open_tileset(
    const TileRef& tile, const MapFile* home = nullptr);

// Where a tile's picture is, in pixels.
struct TilePicture {
  std::filesystem::path image;  // empty if it has none
  Point corner;
  Point size;
};
TilePicture picture_of(const tiled::Tileset& tileset, std::uint32_t id);
std::vector<std::uint32_t> tile_ids(const tiled::Tileset& tileset);

// What a layer, and the groups that hold it, say about its tiles.
authoring::LayerRole role_of(const MapFile& map, std::size_t layer);

// What the game makes of a tile on a layer, as if it were in the cell at 0.
struct TileMeaning {
  std::vector<Block> blocks;
  bool cancels = false;
};
TileMeaning meaning_of(const MapFile& map, std::size_t layer, Gid gid);

// The y of the first floor of tiles at or below a point that has room above it.
std::optional<double> floor_under(const MapFile& map, Point from);

}  // namespace handfast::edit
