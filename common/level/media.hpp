#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "common/base/bytes.hpp"
#include "common/base/result.hpp"
#include "common/level/art.hpp"
#include "common/level/world.hpp"

// The images and tunes that a world brings. Only their headers are read here, so that a server
// needs no decoder, and a client knows what decoding will cost before it starts.

namespace handfast {

constexpr std::size_t kMaxMediaFiles = 1'024;
constexpr int kMaxImageSide = 4'096;                                 // pixels
constexpr std::uint64_t kMaxWorldPixels = std::uint64_t{64} << 20U;  // 256 MiB once decoded
constexpr std::size_t kMaxDecalsPerStreet = 400'000;
constexpr std::size_t kMaxWorldDecals = 2'000'000;
// These bound a street's mesh, which is cut at every tile to follow a bend, and its overdraw.
constexpr std::size_t kMaxDecalColumns = 1'000'000;
constexpr int kMaxDecalLayers = 64;

enum class MediaKind : std::uint8_t { Png, Jpeg, Vorbis };

struct MediaHeader {
  MediaKind kind = MediaKind::Png;
  int width = 0;  // both 0 for a tune
  int height = 0;
};

// Goes by the content, and refuses what is past a limit. Safe on any bytes.
[[nodiscard]] Result<MediaHeader> read_media_header(ByteView bytes);

// The hash in hexadecimal, and ".png", ".jpg" or ".ogg".
std::string media_name(ByteView bytes, MediaKind kind);

// Whether a File property's text names one of the game's own pieces: it has no folder or extension.
bool is_bare_name(std::string_view text);

[[nodiscard]] Result<> check_decals(std::span<const Decal> decals, Vec2 street_size);

// Every file is within the limits, and all that the streets name is there.
[[nodiscard]] Result<> check_media(std::span<const Street> streets, const Media& media);

}  // namespace handfast
