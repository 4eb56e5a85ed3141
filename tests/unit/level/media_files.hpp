#pragma once

#include <cstdint>
#include <string>

// Only as much of each kind of file as a world's checks read.

namespace handfast::test {

inline std::string big_endian(std::uint32_t number, unsigned bytes) {
  std::string text;
  while (bytes-- > 0) text += static_cast<char>(number >> (8 * bytes));
  return text;
}

inline std::string png_header(std::uint32_t width, std::uint32_t height) {
  return "\x89PNG\r\n\x1A\n" + big_endian(13, 4) + "IHDR" + big_endian(width, 4) +
         big_endian(height, 4);
}

inline std::string jpeg_header(std::uint32_t width, std::uint32_t height) {
  return "\xFF\xD8\xFF\xFE" + big_endian(6, 2) + "note\xFF\xFF\xC2" + big_endian(17, 2) + "\x08" +
         big_endian(height, 2) + big_endian(width, 2);
}

inline std::string vorbis_header(const std::string& rest) {
  return "OggS" + std::string(22, '\0') + "\x01\x1E\x01vorbis" + rest;
}

}  // namespace handfast::test
