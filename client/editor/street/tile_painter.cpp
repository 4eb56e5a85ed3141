#include "client/editor/street/tile_painter.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

namespace handfast::editor {
namespace {

constexpr double kLeastScaleForTiles = 8;
constexpr int kLargestOverview = 4096;  // pixels each way
constexpr double kLargestTile = 4;      // cells; a larger one may pop in at the edge of the view

bool is_shown(const edit::Layer& layer) { return layer.kind == edit::LayerKind::Tiles; }

}  // namespace

void TilePainter::draw(const Viewport& view, TileImages& images, const edit::MapFile& map) {
  if (view.scale() < kLeastScaleForTiles) {
    const Region all = region_of(map.bounds());
    view.draw().AddImage(overview(images, map, false), view.to_screen(all.min),
                         view.to_screen(all.max));
    return;
  }
  follow_tilesets(map);
  for (const edit::Layer& layer : map.layers()) {
    if (is_shown(layer)) draw_layer(view, images, map, layer);
  }
}

void TilePainter::draw_layer(const Viewport& view, TileImages& images, const edit::MapFile& map,
                             const edit::Layer& layer) {
  const Point offset{layer.head.offset.x / tile_size_.x, layer.head.offset.y / tile_size_.y};
  const Region seen = view.visible().grown(kLargestTile);
  // A hidden layer is still solid, so it shows faintly.
  const auto& tint = layer.head.look.tint;
  const ImU32 colour = ImGui::ColorConvertFloat4ToU32(
      {static_cast<float>(tint[0]), static_cast<float>(tint[1]), static_cast<float>(tint[2]),
       layer.head.look.visible ? static_cast<float>(tint[3]) : 0.25F});

  // While a texture is pushed, the tiles that share it need no command of their own.
  ImDrawList& draw = view.draw();
  ImTextureID pushed = nullptr;
  layer.cells->for_each_in(cells_between(cell_at(seen.min - offset), cell_at(seen.max - offset)),
                           [&](edit::Cell cell, edit::Gid gid) {
                             const Known& tile = known(images, map, gid & tiled::kGidBits);
                             if (tile.image.texture != pushed) {
                               if (pushed != nullptr) draw.PopTextureID();
                               pushed = tile.image.texture;
                               if (pushed != nullptr) draw.PushTextureID(pushed);
                             }
                             const Point corner = corner_of(cell) + offset;
                             tile.image.draw(draw, whole(view.to_screen(corner + tile.cover.min)),
                                             whole(view.to_screen(corner + tile.cover.max)), gid,
                                             colour);
                           });
  if (pushed != nullptr) draw.PopTextureID();
}

ImTextureID TilePainter::overview(TileImages& images, const edit::MapFile& map, bool may_lag) {
  if (overview_.get() != 0 && (may_lag || overview_revision_ == map.revision())) {
    return texture_id(overview_);
  }
  follow_tilesets(map);
  const edit::CellBox bounds = map.bounds();
  const int stride = std::max(bounds.width, bounds.height) / (kLargestOverview + 1) + 1;
  const int width = std::max((bounds.width + stride - 1) / stride, 1);
  const int height = std::max((bounds.height + stride - 1) / stride, 1);
  std::vector<ImU32> pixels(static_cast<std::size_t>(width) * height);
  edit::Gid last = 0;
  ImU32 colour = 0;
  for (const edit::Layer& layer : map.layers()) {
    if (!is_shown(layer)) continue;
    layer.cells->for_each_in(bounds, [&](edit::Cell cell, edit::Gid gid) {
      if (std::exchange(last, gid) != gid) {
        colour = known(images, map, gid & tiled::kGidBits).image.mean;
      }
      const auto row = static_cast<std::size_t>((cell.y - bounds.y) / stride);
      if (colour != 0) pixels[row * width + (cell.x - bounds.x) / stride] = colour;
    });
  }
  replaced_overview_ = std::exchange(overview_, upload_texture(width, height, pixels.data()));
  overview_revision_ = map.revision();
  return texture_id(overview_);
}

void TilePainter::follow_tilesets(const edit::MapFile& map) {
  const auto is_same = [](const tiled::TilesetUse& a, const tiled::TilesetUse& b) {
    return a.first_gid == b.first_gid && a.tileset == b.tileset;
  };
  const tiled::Map& head = map.head();
  if (std::ranges::equal(tilesets_, head.tilesets, is_same) && tile_size_ == head.tile_size) return;
  tilesets_ = head.tilesets;
  tile_size_ = head.tile_size;
  known_.clear();
}

const TilePainter::Known& TilePainter::known(TileImages& images, const edit::MapFile& map,
                                             edit::Gid gid) {
  const auto [entry, is_new] = known_.try_emplace(gid);
  Known& tile = entry->second;
  if (!is_new) return tile;
  tile.cover = {{0, 0}, {1, 1}};
  const tiled::TileUse use = tiled::find_tile(map.head().tilesets, gid);
  if (use.tileset == nullptr) return tile;
  tile.image = images.of(*use.tileset, use.id);
  if (use.tileset->fits_grid || tile.image.texture == nullptr) return tile;
  // A tile of another size stands on its cell's bottom left corner.
  const Point foot{use.tileset->offset.x / tile_size_.x, 1 + use.tileset->offset.y / tile_size_.y};
  tile.cover = Region::around(
      foot, foot + Point{tile.image.size.x / tile_size_.x, -tile.image.size.y / tile_size_.y});
  return tile;
}

}  // namespace handfast::editor
