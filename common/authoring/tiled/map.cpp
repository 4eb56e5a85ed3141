#include "common/authoring/tiled/map.hpp"

#include <algorithm>

#include "common/authoring/text.hpp"

namespace handfast::tiled {
namespace {

void gather(const std::vector<Layer>& layers, std::vector<const Layer*>& all) {
  for (const Layer& layer : layers) {
    all.push_back(&layer);
    gather(layer.layers, all);
  }
}

}  // namespace

Point TileUse::size() const {
  if (tile != nullptr && tile->size.x > 0 && tile->size.y > 0) return tile->size;
  return tileset == nullptr ? Point{} : tileset->tile_size;
}

std::vector<const Layer*> Map::all_layers() const {
  std::vector<const Layer*> all;
  gather(layers, all);
  return all;
}

TileUse find_tile(const std::vector<TilesetUse>& tilesets, std::uint32_t cell) {
  const std::uint32_t gid = cell & kGidBits;
  const TilesetUse* owner = nullptr;
  for (const TilesetUse& use : tilesets) {
    if (use.first_gid > gid) continue;
    if (owner == nullptr || use.first_gid >= owner->first_gid) owner = &use;
  }
  if (owner == nullptr) return {};
  const auto& tiles = owner->tileset->tiles;
  const auto found = tiles.find(gid - owner->first_gid);
  return {owner->tileset.get(), found == tiles.end() ? nullptr : &found->second, cell & ~kGidBits};
}

std::filesystem::path resolve_path(const std::filesystem::path& from_file, std::string written) {
  std::ranges::replace(written, '\\', '/');
  return (from_file.parent_path() / authoring::trimmed(written)).lexically_normal();
}

std::string location(const std::filesystem::path& file, int line) {
  return line == 0 ? file.string() : file.string() + ":" + std::to_string(line);
}

}  // namespace handfast::tiled
