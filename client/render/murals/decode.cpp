#include "client/render/murals/decode.hpp"

#include <cstddef>
#include <cstdlib>
#include <memory>

#include "common/level/media.hpp"

namespace {

// stb inflates a PNG for as long as its data goes on, and gives its allocator no context.
thread_local std::size_t allowance = 0;

void* resize_within_allowance(void* block, std::size_t size) {
  return size > allowance ? nullptr : std::realloc(block, size);
}

}  // namespace

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_MAX_DIMENSIONS 4096
#define STBI_MALLOC(size) resize_within_allowance(nullptr, size)
#define STBI_REALLOC(block, size) resize_within_allowance(block, size)
#define STBI_FREE(block) std::free(block)
#include <stb/stb_image.h>

namespace handfast::render {
namespace {

static_assert(STBI_MAX_DIMENSIONS == kMaxImageSide);

constexpr int kChannels = 4;

// stb doubles its buffers, both for the packed data and for pixels of 16 bits a channel.
std::size_t allowance_for(const MediaHeader& header, std::size_t file_size) {
  constexpr std::size_t kBytesPerPixel = 16;
  constexpr std::size_t kPadding = 32;  // JPEG rounds each side up to whole blocks
  constexpr std::size_t kTables = 64U << 10U;
  return kBytesPerPixel * (header.width + kPadding) * (header.height + kPadding) + 2 * file_size +
         kTables;
}

}  // namespace

Result<Bitmap> decode_image(ByteView file, std::optional<std::uint32_t> clear_colour) {
  const auto header = read_media_header(file);
  if (!header) return fail(header.error());
  allowance = allowance_for(*header, file.size());
  Bitmap bitmap;
  const std::unique_ptr<stbi_uc, void (*)(void*)> decoded{
      stbi_load_from_memory(file.data(), static_cast<int>(file.size()), &bitmap.width,
                            &bitmap.height, nullptr, kChannels),
      stbi_image_free};
  if (!decoded || bitmap.width != header->width || bitmap.height != header->height) {
    return fail("the image is damaged");
  }
  const std::size_t size = static_cast<std::size_t>(bitmap.width) * bitmap.height * kChannels;
  bitmap.pixels.assign(decoded.get(), decoded.get() + size);
  for (std::size_t at = 0; at < size; at += kChannels) {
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
          Bytes(static_cast<std::size_t>(header.width) * header.height * kChannels)};
}

}  // namespace handfast::render
