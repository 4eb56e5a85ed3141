#pragma once

#include <imgui.h>

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "client/editor/gui/viewport.hpp"
#include "client/render/gpu.hpp"
#include "client/render/murals/decode.hpp"
#include "common/authoring/edit/tilesets.hpp"

namespace handfast::editor {

[[nodiscard]] ImTextureID texture_id(const render::GlName& texture);
// `pixels` are red, green, blue and opacity, from the top row down.
[[nodiscard]] render::GlName upload_texture(int width, int height, const void* pixels);

struct TileImage {
  ImTextureID texture = nullptr;  // null if its image cannot be read: it is then a plain square
  ImVec2 from;
  ImVec2 to;
  Point size;                  // in pixels
  ImU32 mean = rgb(0x70749A);  // what it looks like from afar

  // `flips` are a gid's top bits.
  void draw(ImDrawList& list, ImVec2 min, ImVec2 max, std::uint32_t flips,
            ImU32 tint = IM_COL32_WHITE) const;
};

// Tilesets' images on the graphics card. Each is read when it is first shown.
class TileImages {
 public:
  [[nodiscard]] TileImage of(const tiled::Tileset& tileset, std::uint32_t id);
  [[nodiscard]] const TileImage& of(const edit::TileRef& tile);
  // For a tileset that is open already, and may not be on disk yet.
  void learn(const edit::TileRef& tile, std::shared_ptr<const tiled::Tileset> tileset);

 private:
  struct Sheet {
    render::Bitmap bitmap;
    render::GlName texture;
  };

  const Sheet& sheet(const std::filesystem::path& file, std::optional<std::uint32_t> clear_colour);

  std::map<std::string, Sheet> sheets_;
  std::map<std::string, std::shared_ptr<const tiled::Tileset>> tilesets_;
  std::map<std::pair<std::string, std::uint32_t>, TileImage> tiles_;
};

}  // namespace handfast::editor
