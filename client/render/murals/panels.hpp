#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "client/render/murals/album.hpp"
#include "client/render/murals/skins.hpp"
#include "client/render/space.hpp"

namespace handfast::render {

// A street's decals lie just outside its masonry, on one face or the other.
constexpr float kMuralFront = kStreetFront + 0.08F;
constexpr float kMuralBack = kStreetBack - 0.08F;

// The decals on one face of one stretch of a street. No two panels overlap.
struct Panel {
  StreetId street = 0;
  int first_column = 0;
  bool on_terrain = false;
  std::vector<std::uint32_t> decals;  // indices, from back to front
  Bounds bounds;
};

struct MuralVertex {
  vec3 position{};
  vec3 normal{};
  vec3 texel{};   // x and y on a page of the album, and the page
  vec4 cutout{};  // the centres of its first and last texels
  std::array<std::uint8_t, 4> tint{};
};

// The first column that it covers, and the one after its last.
std::pair<int, int> columns_of(const Decal& decal, const Street& street);

// Of all that no object wears.
std::vector<Panel> plan_panels(const World& world);

// Triangles, cut at every tile so that they follow the street's curve as its masonry does.
std::vector<MuralVertex> model_panel(const World& world, const Album& album, const Panel& panel);
void model_skin(std::vector<MuralVertex>& vertices, const Album& album, const Skin& skin);

}  // namespace handfast::render
