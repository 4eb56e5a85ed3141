#include "common/level/media.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <vector>

#include "common/level/crowding.hpp"
#include "common/level/limits.hpp"
#include "common/level/pack.hpp"

namespace handfast {
namespace {

using namespace std::string_view_literals;
using std::to_string;

using Headers = std::map<std::string_view, MediaHeader>;

bool has_at(ByteView bytes, std::size_t offset, std::string_view mark) {
  const auto same = [](std::uint8_t byte, char letter) {
    return byte == static_cast<std::uint8_t>(letter);
  };
  return offset + mark.size() <= bytes.size() &&
         std::ranges::equal(bytes.subspan(offset, mark.size()), mark, same);
}

// Big-endian. 0 past the end.
std::uint32_t number_at(ByteView bytes, std::size_t offset, std::size_t size) {
  if (offset + size > bytes.size()) return 0;
  std::uint32_t number = 0;
  for (const std::uint8_t byte : bytes.subspan(offset, size)) number = number << 8U | byte;
  return number;
}

Result<MediaHeader> image_header(MediaKind kind, std::uint32_t width, std::uint32_t height) {
  if (width == 0 || height == 0) return fail("the image is damaged");
  if (std::max(width, height) > std::uint32_t{kMaxImageSide}) {
    return fail("the image is " + to_string(width) + " by " + to_string(height) +
                " pixels, and the limit is " + to_string(kMaxImageSide) + " a side");
  }
  return MediaHeader{kind, static_cast<int>(width), static_cast<int>(height)};
}

// Steps over the segments that come before the frame's.
Result<MediaHeader> jpeg_header(ByteView bytes) {
  constexpr std::uint32_t kMarker = 0xFF;
  constexpr std::uint32_t kBaselineFrame = 0xC0;
  constexpr std::uint32_t kProgressiveFrame = 0xC2;
  std::size_t at = 2;
  while (number_at(bytes, at, 1) == kMarker) {
    const std::uint32_t segment = number_at(bytes, at + 1, 1);
    if (segment >= kBaselineFrame && segment <= kProgressiveFrame) {
      return image_header(MediaKind::Jpeg, number_at(bytes, at + 7, 2),
                          number_at(bytes, at + 5, 2));
    }
    at += segment == kMarker ? 1 : 2 + number_at(bytes, at + 2, 2);
  }
  return fail("the image is damaged");
}

bool is_vorbis(ByteView bytes) {
  constexpr std::size_t kPageHeaderBytes = 27;  // the last one counts the page's segments
  const std::size_t packet = kPageHeaderBytes + number_at(bytes, kPageHeaderBytes - 1, 1);
  return has_at(bytes, 0, "OggS") && has_at(bytes, packet, "\x01vorbis");
}

// How many tiles a decal takes along one side of its street.
double reach_of(Fixed across, Fixed down, Fixed side) {
  return std::clamp(std::abs(across.to_double()) + std::abs(down.to_double()), 1.0,
                    side.to_double() + 2 * kStreetMargin);
}

auto too_many_files() {
  return fail("the world has more than " + to_string(kMaxMediaFiles) + " images and tunes");
}

Result<Headers> read_headers(const Media& media) {
  if (media.size() > kMaxMediaFiles) return too_many_files();
  Headers headers;
  for (const auto& [name, bytes] : media) {
    const auto header = read_media_header(bytes ? ByteView{*bytes} : ByteView{});
    if (!header) return fail("an image or a tune: " + header.error().message);
    headers.emplace(name, *header);
  }
  return headers;
}

Result<> check_art(const Art& art, Vec2 street_size, const Headers& headers) {
  std::vector<MediaHeader> images;
  for (const ArtImage& image : art.images) {
    const auto found = headers.find(image.name);
    if (found == headers.end() || found->second.kind == MediaKind::Vorbis) {
      return fail("it uses an image that the world does not have");
    }
    images.push_back(found->second);
  }
  for (const Decal& decal : art.decals) {
    const auto [image, x, y, width, height] = decal.cutout;
    if (image >= images.size() || width == 0 || height == 0 || x + width > images[image].width ||
        y + height > images[image].height) {
      return fail("a sprite lies outside its image");
    }
  }
  // The limits count each decal once.
  std::set<std::uint32_t> worn_already;
  for (const WornDecal& worn : art.worn) {
    if (worn.decal >= art.decals.size()) return fail("an object's tile is missing");
    if (!worn_already.insert(worn.decal).second) return fail("two objects wear one sprite");
  }
  return check_decals(art.decals, street_size);
}

// An image is decoded once for each see-through colour that it is used with.
Result<> check_totals(std::span<const Street> streets, const Media& media, const Headers& headers) {
  std::set<ArtImage> images;
  std::size_t decals = 0;
  double columns = 0;
  for (const Street& street : streets) {
    if (!street.art) continue;
    images.insert(street.art->images.begin(), street.art->images.end());
    decals += street.art->decals.size();
    for (const Decal& decal : street.art->decals) {
      columns += reach_of(decal.across.x, decal.down.x, street.size.x);
    }
  }
  std::uint64_t pixels = 0;
  std::uint64_t bytes = 0;
  for (const ArtImage& image : images) {
    const MediaHeader& header = headers.at(image.name);
    pixels += static_cast<std::uint64_t>(header.width) * header.height;
    bytes += media.at(image.name)->size();
  }
  if (images.size() > kMaxMediaFiles) return too_many_files();
  if (pixels > kMaxWorldPixels) {
    return fail("the world's images have " + to_string(pixels) + " pixels, and the limit is " +
                to_string(kMaxWorldPixels));
  }
  if (bytes > kMaxPackBytes) {
    return fail("the world's images, once for each transparent colour, come to more than " +
                to_string(kMaxPackBytes >> 20U) + " MiB");
  }
  if (columns > kMaxWorldDecalColumns) {
    return fail("side by side, the world's images are more than " +
                to_string(kMaxWorldDecalColumns) + " tiles wide");
  }
  if (decals > kMaxWorldDecals) {
    return fail("the world has more than " + to_string(kMaxWorldDecals) +
                " tile images and sprites");
  }
  return {};
}

Result<> check_files(const Object& object, const Media& media) {
  for (const PropertySpec& property : spec_of(object.kind).properties) {
    const std::string_view text = object.text(property.key);
    if (property.type != PropertyType::File || is_bare_name(text) || media.contains(text)) continue;
    return fail("'" + object.name + "' names a file that the world does not have");
  }
  return {};
}

}  // namespace

Result<MediaHeader> read_media_header(ByteView bytes) {
  if (bytes.size() > kMaxBlobBytes) {
    return fail("it is larger than " + to_string(kMaxBlobBytes >> 20U) + " MiB");
  }
  if (has_at(bytes, 0, "\x89PNG\r\n\x1A\n\0\0\0\rIHDR"sv)) {
    return image_header(MediaKind::Png, number_at(bytes, 16, 4), number_at(bytes, 20, 4));
  }
  if (has_at(bytes, 0, "\xFF\xD8\xFF")) return jpeg_header(bytes);
  if (is_vorbis(bytes)) return MediaHeader{MediaKind::Vorbis};
  return fail("it is not a PNG or JPEG image, or an Ogg Vorbis tune");
}

std::string media_name(ByteView bytes, MediaKind kind) {
  constexpr std::array kEndings{".png", ".jpg", ".ogg"};
  return hex_of(hash_blob(bytes)) + kEndings.at(static_cast<std::size_t>(kind));
}

bool is_bare_name(std::string_view text) {
  return text.find_first_of("./\\:") == std::string_view::npos;
}

Result<> check_decals(std::span<const Decal> decals, Vec2 street_size) {
  const double length = street_size.x.to_double() + 2 * kStreetMargin;
  const double height = street_size.y.to_double() + 2 * kStreetMargin;
  double columns = 0;
  double covered = 0;
  for (const Decal& decal : decals) {
    const double width = reach_of(decal.across.x, decal.down.x, street_size.x);
    columns += width;
    covered += width * reach_of(decal.across.y, decal.down.y, street_size.y);
  }
  if (decals.size() > kMaxDecalsPerStreet) {
    return fail("it has more than " + to_string(kMaxDecalsPerStreet) + " tile images and sprites");
  }
  if (columns > kMaxDecalColumns) {
    return fail("side by side, its images are more than " + to_string(kMaxDecalColumns) +
                " tiles wide");
  }
  if (covered > kMaxDecalLayers * length * height) {
    return fail("its images cover it more than " + to_string(kMaxDecalLayers) + " times over");
  }
  return {};
}

Result<> check_media(std::span<const Street> streets, const Media& media) {
  const auto headers = read_headers(media);
  if (!headers) return fail(headers.error());
  for (const Street& street : streets) {
    Result<> sound = street.art ? check_art(*street.art, street.size, *headers) : Result<>{};
    for (const Object& object : street.objects) {
      if (sound) sound = check_files(object, media);
    }
    if (!sound) return fail("street '" + street.name + "': " + sound.error().message);
  }
  return check_totals(streets, media, *headers);
}

}  // namespace handfast
