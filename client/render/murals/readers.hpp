#pragma once

#include "client/render/murals/decode.hpp"

namespace handfast::render {

constexpr int kBitmapChannels = 4;

// Each fills a bitmap that already has its size, without premultiplying. It fails for a file that
// is damaged, or is of another size.
[[nodiscard]] bool read_png(ByteView file, Bitmap& bitmap);
[[nodiscard]] bool read_jpeg(ByteView file, Bitmap& bitmap);

}  // namespace handfast::render
