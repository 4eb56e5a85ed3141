#pragma once

#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

#include "client/editor/studio.hpp"

namespace handfast::editor {

// Draws a map's tile layers. From near it draws the tiles that are in sight, and from afar one
// small picture of the whole map, so a frame costs about the same on any street.
class TilePainter {
 public:
  void draw(const Viewport& view, TileImages& images, const edit::MapFile& map);
  // That picture, with a pixel a tile. With `may_lag`, an earlier one will do.
  [[nodiscard]] ImTextureID overview(TileImages& images, const edit::MapFile& map, bool may_lag);

 private:
  struct Known {
    TileImage image;
    Region cover;  // from its cell's corner
  };

  void follow_tilesets(const edit::MapFile& map);
  const Known& known(TileImages& images, const edit::MapFile& map, edit::Gid gid);
  void draw_layer(const Viewport& view, TileImages& images, const edit::MapFile& map,
                  const edit::Layer& layer);

  std::vector<tiled::TilesetUse> tilesets_;
  Point tile_size_;
  std::unordered_map<edit::Gid, Known> known_;
  render::GlName overview_;
  render::GlName replaced_overview_;  // this frame may have been drawn with it already
  std::uint64_t overview_revision_ = 0;
};

}  // namespace handfast::editor
