#include <png.h>

#include <algorithm>
#include <csetjmp>
#include <cstddef>

#include "client/render/murals/readers.hpp"

namespace handfast::render {
namespace {

// After the last row libpng inflates whatever is left, which may grow a thousandfold.
constexpr std::size_t kMostBytesAfterRows = 2048;
constexpr std::size_t kBytesAtOnce = 1024;

struct Source {
  ByteView rest;
  png_uint_32 rows = 0;
  std::size_t after_rows = 0;
};

void supply(png_struct* png, png_byte* to, std::size_t count) {
  auto& source = *static_cast<Source*>(png_get_io_ptr(png));
  if (png_get_current_row_number(png) >= source.rows ||
      png_get_current_pass_number(png) >= PNG_INTERLACE_ADAM7_PASSES) {
    source.after_rows += count;
  }
  if (count > source.rest.size() || source.after_rows > kMostBytesAfterRows) png_error(png, "");
  std::copy_n(source.rest.begin(), count, to);
  source.rest = source.rest.subspan(count);
}

// libpng leaves by longjmp, so nothing here may have a destructor.
bool read_rows(png_struct* png, png_info* info, Bitmap& bitmap) {
  if (setjmp(png_jmpbuf(png)) != 0) return false;
  // Text, profiles and gamma are not even read. The pack's hash stands in for the checksums.
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
  png_set_crc_action(png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
#ifdef PNG_IGNORE_ADLER32  // not every build of libpng has it
  png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
  // Some optimisers understate zlib's window.
  png_set_option(png, PNG_MAXIMUM_INFLATE_WINDOW, PNG_OPTION_ON);
  png_set_compression_buffer_size(png, kBytesAtOnce);
  png_read_info(png, info);

  png_set_expand(png);
  png_set_strip_16(png);
  png_set_gray_to_rgb(png);
  png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
  const int passes = png_set_interlace_handling(png);
  png_read_update_info(png, info);
  const std::size_t pitch = png_get_rowbytes(png, info);
  if (pitch != static_cast<std::size_t>(bitmap.width) * kBitmapChannels ||
      pitch * png_get_image_height(png, info) != bitmap.pixels.size()) {
    return false;
  }
  for (int pass = 0; pass < passes; ++pass) {
    for (std::size_t at = 0; at < bitmap.pixels.size(); at += pitch) {
      png_read_row(png, &bitmap.pixels[at], nullptr);
    }
  }
  return true;
}

}  // namespace

bool read_png(ByteView file, Bitmap& bitmap) {
  const auto on_error = [](png_struct* png, const char* /*why*/) { png_longjmp(png, 1); };
  const auto on_warning = [](png_struct* /*png*/, const char* /*why*/) {};
  png_struct* png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, on_error, on_warning);
  png_info* info = png_create_info_struct(png);
  Source source{file, static_cast<png_uint_32>(bitmap.height)};
  png_set_read_fn(png, &source, supply);
  const bool is_read = info != nullptr && read_rows(png, info, bitmap);
  png_destroy_read_struct(&png, &info, nullptr);
  return is_read;
}

}  // namespace handfast::render
