#include "client/render/murals/decode.hpp"

#include <cstddef>

#include "client/render/murals/readers.hpp"
#include "common/level/media.hpp"

namespace handfast::render {

Result<Bitmap> decode_image(ByteView file, std::optional<std::uint32_t> clear_colour) {
  const auto header = read_media_header(file);
  if (!header) return fail(header.error());
  Bitmap bitmap = blank_in_place_of(file);
  const bool is_read = (header->kind == MediaKind::Png && read_png(file, bitmap)) ||
                       (header->kind == MediaKind::Jpeg && read_jpeg(file, bitmap));
  if (!is_read) return fail("the image is damaged");
  for (std::size_t at = 0; at < bitmap.pixels.size(); at += kBitmapChannels) {
    std::uint8_t* pixel = &bitmap.pixels[at];
    const std::uint32_t colour =
        std::uint32_t{pixel[0]} << 16U | std::uint32_t{pixel[1]} << 8U | pixel[2];
    if (colour == clear_colour) pixel[3] = 0;
    for (int channel = 0; channel < 3; ++channel) {
      pixel[channel] = static_cast<std::uint8_t>((pixel[channel] * pixel[3] + 127) / 255);
    }
  }
  return bitmap;
}

Bitmap blank_in_place_of(ByteView file) {
  const MediaHeader header = read_media_header(file).value_or(MediaHeader{});
  return {header.width, header.height,
          Bytes(static_cast<std::size_t>(header.width) * header.height * kBitmapChannels)};
}

}  // namespace handfast::render
