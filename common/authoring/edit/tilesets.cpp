#include "common/authoring/edit/tilesets.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <system_error>
#include <utility>

#include "common/authoring/edit/written.hpp"
#include "common/authoring/spawns.hpp"
#include "common/authoring/text.hpp"
#include "common/authoring/tiled/limits.hpp"
#include "common/authoring/tiles.hpp"
#include "common/os/files.hpp"
#include "common/os/folders.hpp"

namespace handfast::edit {
namespace {

namespace fs = std::filesystem;
using tiled::Node;

constexpr double kMostTilesASide = 4096;  // of a sheet, however large it says that it is

bool is_same_file(const fs::path& a, const fs::path& b) {
  std::error_code ignored;
  return a == b || fs::equivalent(a, b, ignored);
}

TileRef tileset_ref(const MapFile& map, const Node& written) {
  if (written.find("source") == nullptr) {
    const std::string name{written.value("name")};
    return {map.file(), name.empty() ? "unnamed" : name};
  }
  return {tiled::find_file(map.file(), std::string{written.value("source")})};
}

Result<MapFile> open_map(const fs::path& file, const MapFile* held) {
  if (held != nullptr) return *held;
  return os::read_text(file, tiled::kMaxFileBytes).and_then([&](std::string&& text) {
    return MapFile::parse(std::move(text), file);
  });
}

Result<std::size_t> embedded_index(const MapFile& home, const TileRef& tile) {
  const std::vector<const Node*> nodes = home.tileset_nodes();
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (tileset_ref(home, *nodes[i]).embedded_name == tile.embedded_name) return i;
  }
  return fail(home.file().string() + " has no tileset " + authoring::quote(tile.embedded_name));
}

Result<std::shared_ptr<const tiled::Tileset>> embedded(const TileRef& tile, const MapFile* held) {
  const auto home = open_map(tile.tileset, held);
  if (!home) return fail(home.error());
  return embedded_index(*home, tile).map([&](std::size_t index) {
    return home->head().tilesets[index].tileset;
  });
}

// A world may have its own copy of the game's tileset, and a map its own of an embedded one.
std::optional<std::size_t> index_in(const MapFile& map, const TileRef& tile, const MapFile* home) {
  const std::vector<const Node*> nodes = map.tileset_nodes();
  std::optional<std::size_t> alike;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const TileRef own = tileset_ref(map, *nodes[i]);
    if (own.embedded_name != tile.embedded_name) continue;
    if (is_same_file(own.tileset, tile.tileset)) return i;
    const tiled::Tileset& mine = *map.head().tilesets[i].tileset;
    if (tile.embedded_name.empty()) {
      if (own.tileset.filename() != tile.tileset.filename()) continue;
      if (is_same_file(tile.tileset, terrain_tileset().value_or(fs::path{}))) alike = i;
    } else if (const auto theirs = embedded(tile, home); !theirs) {
      alike = i;  // its map has gone, or was never saved
    } else if ((*theirs)->image.file == mine.image.file && tile_ids(**theirs) == tile_ids(mine)) {
      alike = i;
    }
  }
  return alike;
}

Result<Node> node_for(const MapFile& map, const TileRef& tile, const MapFile* held) {
  if (tile.embedded_name.empty()) {
    Node reference{Node::Kind::Element, map.syntax() == tiled::Syntax::Json ? "" : "tileset"};
    reference.set("source", path_from(map.file().parent_path(), tile.tileset));
    return reference;
  }
  const auto home = open_map(tile.tileset, held);
  if (!home) return fail(home.error());
  if (home->syntax() != map.syntax()) {
    return fail("the tileset " + authoring::quote(tile.embedded_name) + " is embedded in " +
                tile.tileset.string() + ", which is in the other syntax; export it from Tiled");
  }
  return embedded_index(*home, tile).map([&](std::size_t index) {
    Node copy = *home->tileset_nodes()[index];
    rebase_paths(copy, home->file(), map.file());
    return copy;
  });
}

// Columns and rows.
std::pair<std::uint32_t, std::uint32_t> grid_of(const tiled::Tileset& tileset) {
  const auto count = [&](double sheet, double tile) {
    if (!(tile >= 1) || !(tileset.spacing >= 0)) return 0U;
    const double fitting = (sheet - tileset.margin + tileset.spacing) / (tile + tileset.spacing);
    return static_cast<std::uint32_t>(std::clamp(fitting, 0.0, kMostTilesASide));
  };
  return {count(tileset.image.size.x, tileset.tile_size.x),
          count(tileset.image.size.y, tileset.tile_size.y)};
}

TileMeaning meaning_of(const MapFile& map, std::size_t layer, tiled::Chunk chunk, Point offset) {
  const authoring::LayerRole role = role_of(map, layer);
  if (role.is_scenery) return {};
  const Point tile = map.head().tile_size;
  const auto to_tiles = authoring::Transform::shift(offset).then(
      authoring::Transform::scale({1 / tile.x, 1 / tile.y}));
  TileMeaning meaning;
  std::vector<Box> cancels;
  authoring::Findings ignored;
  authoring::add_tile_layer(map.head(), {.chunks = {std::move(chunk)}}, role, to_tiles,
                            meaning.blocks, cancels, ignored);
  meaning.cancels = !cancels.empty();
  return meaning;
}

}  // namespace

Result<fs::path> terrain_tileset() {
  return os::assets_folder().map(
      [](const fs::path& assets) { return assets / "tiles" / "terrain.tsx"; });
}

std::optional<TileRef> tile_ref(const MapFile& map, Gid gid) {
  const tiled::TileUse use = tiled::find_tile(map.head().tilesets, gid);
  if (use.tileset == nullptr) return std::nullopt;
  const auto found =
      std::ranges::find(map.head().tilesets, use.tileset,
                        [](const tiled::TilesetUse& each) { return each.tileset.get(); });
  const auto index = static_cast<std::size_t>(found - map.head().tilesets.begin());
  TileRef tile = tileset_ref(map, *map.tileset_nodes()[index]);
  tile.id = use.id | use.flips;
  return tile;
}

Result<Gid> adopt_tile(MapFile& map, const TileRef& tile, const MapFile* home) {
  const auto gid_from = [&](Gid first) {
    return (first + (tile.id & tiled::kGidBits)) | (tile.id & ~tiled::kGidBits);
  };
  if (const auto index = index_in(map, tile, home))
    return gid_from(map.head().tilesets[*index].first_gid);
  return node_for(map, tile, home)
      .and_then([&](Node&& node) { return map.add_tileset(std::move(node)); })
      .map(gid_from);
}

Result<std::shared_ptr<const tiled::Tileset>> open_tileset(const TileRef& tile,
                                                           const MapFile* home) {
  if (!tile.embedded_name.empty()) return embedded(tile, home);
  auto holder =
      MapFile::parse(R"(<map width="1" height="1" tilewidth="1" tileheight="1"/>)", tile.tileset);
  return holder->add_tileset(node_for(*holder, tile, nullptr).value()).map([&](Gid /*first*/) {
    return holder->head().tilesets.front().tileset;
  });
}

TilePicture picture_of(const tiled::Tileset& tileset, std::uint32_t id) {
  id &= tiled::kGidBits;
  const auto own = tileset.tiles.find(id);
  if (own != tileset.tiles.end() && !own->second.image.file.empty()) {
    return {own->second.image.file, own->second.corner, own->second.size};
  }
  const auto [columns, rows] = grid_of(tileset);
  if (id >= columns * rows) return {};
  const std::uint32_t column = id % columns;
  const std::uint32_t row = id / columns;
  const Point size = tileset.tile_size;
  return {tileset.image.file,
          {tileset.margin + column * (size.x + tileset.spacing),
           tileset.margin + row * (size.y + tileset.spacing)},
          size};
}

std::vector<std::uint32_t> tile_ids(const tiled::Tileset& tileset) {
  const auto [columns, rows] = grid_of(tileset);
  std::vector<std::uint32_t> ids(std::size_t{columns} * rows);
  std::iota(ids.begin(), ids.end(), 0U);
  for (const auto& [id, tile] : tileset.tiles) {
    if (id >= columns * rows) ids.push_back(id);
  }
  return ids;
}

authoring::LayerRole role_of(const MapFile& map, std::size_t layer) {
  std::vector<authoring::LayerRole> open{{}};
  authoring::Findings ignored;
  for (const Layer& each : map.layers().first(layer + 1)) {
    open.resize(static_cast<std::size_t>(each.depth) + 1);
    open.push_back(open.back().within(each.head, {}, ignored));
  }
  return open.back();
}

TileMeaning meaning_of(const MapFile& map, std::size_t layer, Gid gid) {
  return meaning_of(map, layer, {.width = 1, .cells = {gid}}, {});
}

std::optional<double> floor_under(const MapFile& map, Point from) {
  const CellBox bounds = map.bounds();
  if (bounds.empty() || !(from.x >= bounds.x && from.x <= bounds.right())) return std::nullopt;
  const int column = std::min(static_cast<int>(std::floor(from.x)), bounds.right() - 1);
  std::vector<Block> blocks;
  for (std::size_t i = 0; i < map.layers().size(); ++i) {
    const Layer& layer = map.layers()[i];
    if (layer.kind != LayerKind::Tiles) continue;
    tiled::Chunk strip{.width = 1};
    for (int y = bounds.y; y < bounds.bottom(); ++y)
      strip.cells.push_back(layer.cells->at({column, y}));
    for (const Block& block : meaning_of(map, i, std::move(strip), layer.head.offset).blocks) {
      if (block.damage == 0) blocks.push_back(block);
    }
  }
  const auto floor =
      authoring::highest_floor(blocks, from.x - column, std::max(from.y - bounds.y, 1.0));
  return floor ? std::optional{*floor + bounds.y} : std::nullopt;
}

}  // namespace handfast::edit
