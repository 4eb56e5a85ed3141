#pragma once

#include <cstdint>
#include <optional>

#include "common/base/bytes.hpp"
#include "common/base/result.hpp"

namespace handfast::render {

struct Bitmap {
  int width = 0;
  int height = 0;
  Bytes pixels;  // red, green, blue and opacity, premultiplied, from the top row down
};

// A PNG or a JPEG, which may come from a stranger's server. It never takes more memory than the
// size in its header calls for. Pixels of `clear_colour`, 0xRRGGBB, become see-through.
[[nodiscard]] Result<Bitmap> decode_image(ByteView file, std::optional<std::uint32_t> clear_colour);

// See-through, and of the size that a sound header gives.
Bitmap blank_in_place_of(ByteView file);

}  // namespace handfast::render
