#include <csetjmp>
#include <cstddef>
#include <cstdint>
#include <cstdio>

// It needs FILE and size_t first.
#include <jpeglib.h>

#include "client/render/murals/readers.hpp"

namespace handfast::render {
namespace {

// A usual progressive file has ten. Each takes a few bytes, and costs a walk over the whole image.
constexpr int kMostScans = 64;

struct Reader {
  jpeg_decompress_struct jpeg{};
  jpeg_error_mgr errors{};
  jpeg_progress_mgr progress{};
  std::jmp_buf way_out{};
};

[[noreturn]] void leave(jpeg_common_struct* jpeg) {
  std::longjmp(static_cast<Reader*>(jpeg->client_data)->way_out, 1);
}

void count_scans(jpeg_common_struct* jpeg) {
  if (static_cast<Reader*>(jpeg->client_data)->jpeg.input_scan_number > kMostScans) leave(jpeg);
}

// Files hold the inks inverted.
void from_inks(Bytes& pixels) {
  for (std::size_t at = 0; at < pixels.size(); at += kBitmapChannels) {
    std::uint8_t* pixel = &pixels[at];
    for (int channel = 0; channel < 3; ++channel) {
      pixel[channel] = static_cast<std::uint8_t>((pixel[channel] * pixel[3] + 127) / 255);
    }
    pixel[3] = 0xFF;
  }
}

// libjpeg leaves by longjmp, so nothing here may have a destructor.
bool read_rows(Reader& reader, const ByteView& file, Bitmap& bitmap) {
  if (setjmp(reader.way_out) != 0) return false;
  jpeg_decompress_struct& jpeg = reader.jpeg;
  jpeg_create_decompress(&jpeg);
  jpeg.progress = &reader.progress;
  jpeg_mem_src(&jpeg, file.data(), file.size());
  jpeg_read_header(&jpeg, TRUE);
  if (jpeg.image_width != static_cast<JDIMENSION>(bitmap.width) ||
      jpeg.image_height != static_cast<JDIMENSION>(bitmap.height)) {
    return false;
  }
  if (jpeg.out_color_space != JCS_CMYK) jpeg.out_color_space = JCS_EXT_RGBA;
  jpeg_start_decompress(&jpeg);
  const std::size_t pitch = std::size_t{jpeg.output_width} * kBitmapChannels;
  while (jpeg.output_scanline < jpeg.output_height) {
    JSAMPROW row = &bitmap.pixels[jpeg.output_scanline * pitch];
    jpeg_read_scanlines(&jpeg, &row, 1);
  }
  if (jpeg.out_color_space == JCS_CMYK) from_inks(bitmap.pixels);
  return true;
}

}  // namespace

bool read_jpeg(ByteView file, Bitmap& bitmap) {
  Reader reader;
  reader.jpeg.err = jpeg_std_error(&reader.errors);
  reader.jpeg.client_data = &reader;
  reader.errors.error_exit = leave;
  reader.errors.output_message = [](jpeg_common_struct* /*jpeg*/) {};
  reader.progress.progress_monitor = count_scans;
  const bool is_read = read_rows(reader, file, bitmap);
  jpeg_destroy_decompress(&reader.jpeg);
  return is_read;
}

}  // namespace handfast::render
