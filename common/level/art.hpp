#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/math/vec2.hpp"

namespace handfast {

// A rectangle of an image, in pixels from its top left.
struct Cutout {
  std::uint16_t image = 0;  // an index into Art::images
  std::uint16_t x = 0;
  std::uint16_t y = 0;
  std::uint16_t width = 0;
  std::uint16_t height = 0;

  constexpr bool operator==(const Cutout&) const = default;
};

// A cutout pasted on a street, as a parallelogram. Flips and turns are in its two sides.
struct Decal {
  Vec2 corner;  // where the cutout's top left lies
  Vec2 across;  // from there to its top right
  Vec2 down;    // and to its bottom left
  Cutout cutout;
  std::array<std::uint8_t, 4> tint{255, 255, 255, 255};  // red, green, blue and opacity
  bool on_terrain = false;  // it faces what is solid; otherwise it stands behind the runners

  constexpr bool operator==(const Decal&) const = default;
};

struct ArtImage {
  std::string name;                           // in World::media()
  std::optional<std::uint32_t> clear_colour;  // 0xRRGGBB, which is to be see-through

  auto operator<=>(const ArtImage&) const = default;
};

// A decal that is a crate's or a door's own tile. It is given where the map has the object.
struct WornDecal {
  std::uint32_t decal = 0;  // an index into Art::decals
  std::string object;

  bool operator==(const WornDecal&) const = default;
};

// A street's tile images, sprites and image layers. The simulation never reads it.
struct Art {
  std::vector<ArtImage> images;
  std::vector<Decal> decals;  // from back to front
  std::vector<WornDecal> worn;
};

}  // namespace handfast
