#include "client/editor/gui/tile_images.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

#include "common/os/files.hpp"

namespace handfast::editor {
namespace {

constexpr std::size_t kMaxImageBytes = std::size_t{64} << 20U;
constexpr std::size_t kChannels = 4;

std::string key_of(const edit::TileRef& tile) {
  return tile.tileset.string() + '\n' + tile.embedded_name;
}

// Dear ImGui blends colours that are not premultiplied.
void undo_premultiplying(Bytes& pixels) {
  for (std::size_t at = 0; at < pixels.size(); at += kChannels) {
    const unsigned opacity = pixels[at + 3];
    if (opacity == 0 || opacity == 255) continue;
    for (std::size_t i = at; i < at + 3; ++i) {
      pixels[i] = static_cast<std::uint8_t>(std::min(255U, pixels[i] * 255U / opacity));
    }
  }
}

ImU32 mean_of(const render::Bitmap& bitmap, Point corner, Point size) {
  constexpr int kSamples = 8;  // each way
  std::array<unsigned, kChannels> sums{};
  for (int row = 0; row < kSamples; ++row) {
    for (int column = 0; column < kSamples; ++column) {
      const auto x = static_cast<std::size_t>(
          std::clamp(corner.x + size.x * (column + 0.5) / kSamples, 0.0, bitmap.width - 1.0));
      const auto y = static_cast<std::size_t>(
          std::clamp(corner.y + size.y * (row + 0.5) / kSamples, 0.0, bitmap.height - 1.0));
      const std::uint8_t* pixel = &bitmap.pixels[(y * bitmap.width + x) * kChannels];
      for (std::size_t i = 0; i < 3; ++i) sums[i] += unsigned{pixel[i]} * pixel[3];
      sums[3] += pixel[3];
    }
  }
  if (sums[3] == 0) return 0;
  return IM_COL32(sums[0] / sums[3], sums[1] / sums[3], sums[2] / sums[3], 255);
}

}  // namespace

ImTextureID texture_id(const render::GlName& texture) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): Dear ImGui takes a texture's name as a pointer.
  return reinterpret_cast<ImTextureID>(static_cast<std::uintptr_t>(texture.get()));
}

render::GlName upload_texture(int width, int height, const void* pixels) {
  render::GlName texture = render::make_texture(GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  return texture;
}

void TileImage::draw(ImDrawList& list, ImVec2 min, ImVec2 max, std::uint32_t flips,
                     ImU32 tint) const {
  if (texture == nullptr) return list.AddRectFilled(min, max, mean);
  // Clockwise from the top left.
  std::array<ImVec2, 4> corners{from, {to.x, from.y}, to, {from.x, to.y}};
  if ((flips & tiled::kFlippedDiagonally) != 0) std::swap(corners[1], corners[3]);
  if ((flips & tiled::kFlippedAcross) != 0) {
    corners = {corners[1], corners[0], corners[3], corners[2]};
  }
  if ((flips & tiled::kFlippedDown) != 0) std::ranges::reverse(corners);
  list.AddImageQuad(texture, min, {max.x, min.y}, max, {min.x, max.y}, corners[0], corners[1],
                    corners[2], corners[3], tint);
}

TileImage TileImages::of(const tiled::Tileset& tileset, std::uint32_t id) {
  const edit::TilePicture picture = edit::picture_of(tileset, id);
  const Sheet& source = sheet(picture.image, tileset.image.clear_colour);
  if (source.bitmap.pixels.empty()) return {.size = tileset.tile_size};

  const Point whole{static_cast<double>(source.bitmap.width),
                    static_cast<double>(source.bitmap.height)};
  const Point size = picture.size.x > 0 ? picture.size : whole;
  const auto share = [whole](Point pixel) {
    return ImVec2{static_cast<float>(pixel.x / whole.x), static_cast<float>(pixel.y / whole.y)};
  };
  constexpr Point kInset{0.3, 0.3};  // keeps its neighbours from showing at its edges
  return {texture_id(source.texture), share(picture.corner + kInset),
          share(picture.corner + size - kInset), size,
          mean_of(source.bitmap, picture.corner, size)};
}

const TileImage& TileImages::of(const edit::TileRef& tile) {
  const std::string key = key_of(tile);
  const std::uint32_t id = tile.id & tiled::kGidBits;
  const auto [image, is_new] = tiles_.try_emplace({key, id});
  if (!is_new) return image->second;
  std::shared_ptr<const tiled::Tileset>& tileset = tilesets_[key];
  if (!tileset) tileset = edit::open_tileset(tile).value_or(nullptr);
  if (tileset) image->second = of(*tileset, id);
  return image->second;
}

void TileImages::learn(const edit::TileRef& tile, std::shared_ptr<const tiled::Tileset> tileset) {
  const std::string key = key_of(tile);
  tilesets_[key] = std::move(tileset);
  std::erase_if(tiles_, [&](const auto& entry) { return entry.first.first == key; });
}

const TileImages::Sheet& TileImages::sheet(const std::filesystem::path& file,
                                           std::optional<std::uint32_t> clear_colour) {
  const auto [entry, is_new] = sheets_.try_emplace(file.string());
  Sheet& made = entry->second;
  if (!is_new || file.empty()) return made;
  auto bitmap =
      os::read_file(tiled::in_stored_case(file), kMaxImageBytes).and_then([&](const Bytes& bytes) {
        return render::decode_image(bytes, clear_colour);
      });
  if (!bitmap) return made;
  made.bitmap = std::move(*bitmap);
  undo_premultiplying(made.bitmap.pixels);
  made.texture = upload_texture(made.bitmap.width, made.bitmap.height, made.bitmap.pixels.data());
  return made;
}

}  // namespace handfast::editor
